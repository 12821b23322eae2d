// Named constants. `constant` only defines one; the first `fetch` in a file puts it in that file's
// table, so an object holds just the constants that it uses.
//
//     constant log2e, 1.44269502
//     polynomial exp_series, 1, 0.5, 0.166666672
//     pattern sign_bit, f32=0x80000000, f16=0x8000, bf16=0x8000
#pragma once

#include "asm/common/function.inc"

    .set pool_bytes, 0

// Each definition is a macro emit_NAME that lays out `copies` copies of each of its values.
.macro constant name, values:vararg
    .macro emit_\name copies
        repeat_each .float, \copies, \values
    .endm
.endm

.macro integer_constant name, value
    .macro emit_\name copies
        repeat_each .long, \copies, \value
    .endm
.endm

.macro repeat_each directive, copies, values:vararg
    .irp value, \values
        .rept \copies
            \directive \value
            .set pool_bytes, pool_bytes + 4
        .endr
    .endr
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

// Coefficients from the constant term up. Also sets NAME_degree.
.macro polynomial name, coefficients:vararg
    constant \name, \coefficients
    .set \name\()_degree, -1
    .irp value, \coefficients
        .set \name\()_degree, \name\()_degree + 1
    .endr
.endm

.macro enter_pool
#ifdef __APPLE__
    .pushsection __TEXT, __const
#else
    .pushsection .rodata.a64k_pool, "a", %progbits
#endif
.endm

// Sets pool_offset to where `copies` copies of the constant lie in the table.
.macro find_in_pool name, copies
    .ifndef L(offset_of_\name)
        .set L(offset_of_\name), pool_bytes
        enter_pool
        emit_\name \copies
        .popsection
    .endif
    .set pool_offset, L(offset_of_\name)
.endm

// Finds the polynomial NAME_series, or NAME_series_rough unless `precise` is set, and sets `power`
// to its degree.
.macro find_series name, copies
    .if precise
        find_in_pool \name\()_series, \copies
        .set power, \name\()_series_degree
    .else
        find_in_pool \name\()_series_rough, \copies
        .set power, \name\()_series_rough_degree
    .endif
.endm

// `address_of REGISTER, pool` finds the table. Each object has its own.
    enter_pool
    .p2align 4
SYMBOL(a64k_pool):
    .popsection
