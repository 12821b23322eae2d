// Named constants. `constant` only defines one. `pooled` puts it in the file's table, so an object
// holds just those that it uses, and AT names its offset there. `fetch` in vector.inc does both.
//
//     constant log2e, 1.44269502
//     polynomial exp_series, 1, 0.5, 0.166666672
//     pattern sign_bit, f32=0x80000000, f16=0x8000, bf16=0x8000
//
//     address_of pool, pool
//     pooled log2e, 4                      four copies of each of its values: whole vectors
//     ldr q0, [pool, #AT(log2e, 4)]
#pragma once

#include "asm/common/function.inc"

#define AT(name, copies) L(at_##copies##_##name)

    .set pool_bytes, 0

// Values that must lie side by side are one constant. `directive` lays out a value of `bytes`.
.macro define_constant name, directive, bytes, values:vararg
    .set L(has_\name), 1
    .macro emit_\name copies
        .irp value, \values
            .rept \copies
                \directive \value
                .set pool_bytes, pool_bytes + \bytes
            .endr
        .endr
    .endm
.endm

.macro constant name, values:vararg
    define_constant \name, .float, 4, \values
.endm

.macro integer_constant name, values:vararg
    define_constant \name, .long, 4, \values
.endm

// Bits that differ with the format of the lanes: defines NAME for f32, NAME_f16 and NAME_bf16, of
// those that are given.
.macro pattern name, f32, f16, bf16
    .ifnb \f32
        integer_constant \name, \f32
    .endif
    .ifnb \f16
        integer_constant \name\()_f16, (\f16*0x10001)
    .endif
    .ifnb \bf16
        integer_constant \name\()_bf16, (\bf16*0x10001)
    .endif
.endm

// Coefficients from the constant term up. Also defines NAME_degree.
.macro polynomial name, coefficients:vararg
    constant \name, \coefficients
    .set \name\()_degree, -1
    .irp value, \coefficients
        .set \name\()_degree, \name\()_degree + 1
    .endr
.endm

.macro enter_pool
#ifdef __APPLE__
    .pushsection __TEXT, __a64k_pool
#else
    .pushsection .rodata.a64k_pool, "a", %progbits
#endif
.endm

// Several copies start on a 16-byte boundary, and so does one that is `aligned`.
.macro pooled name, copies, aligned=0
    .ifndef L(has_\name)
        fail "there is no constant named \name"
    .endif
    .ifndef L(at_\copies\()_\name)
        enter_pool
        .if \copies > 1 || \aligned
            .p2align 4
            .set pool_bytes, (pool_bytes + 15) & ~15
        .endif
        .set L(at_\copies\()_\name), pool_bytes
        emit_\name \copies
        .popsection
    .endif
.endm

// Each object has its own table.
    enter_pool
    .p2align 4
SYMBOL(a64k_pool):
    .popsection
