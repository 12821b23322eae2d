// Turns an elementwise operation into kernels. asm/asimd/loop.inc and asm/sve/loop.inc include this
// and supply the loops; docs/adding-an-operation.md is the guide.
//
// An operation is a macro, op_NAME, that replaces each stream's x with its result. Its argument is
// the format of the lanes: f32, unless it asks for halves to stay as they are. It may use t, the
// per-stream registers in `own`, the shared scratch register c, and the constants in `held`, which
// stay in registers of the same names. It can test two symbols:
//
//     precise    1 for an f32 result; 0 for a 16-bit one, which allows shorter polynomials
//     careful    0 in the hot loop, which a `require` macro may leave. The loop then repeats those
//                elements with careful set to 1, and the macro must handle every input, giving the
//                same bits in the lanes that met the requirement
#pragma once

#include "asm/map/constants.inc"
#include "asm/common/registers.inc"

// The loops change these, the count, x10 to x13, p0 to p2 and p15. A unary operation may use x3 to
// x7 and x14 to x17.
output .req x0
first .req x1
second .req x2
pool .req x8
remaining .req x9

// d8 to d15 are callee-saved, so a kernel saves those that it names.
.macro for_saved_pairs action
    .if registers_used > 24
        \action d8, d9, 0
    .endif
    .if registers_used > 26
        \action d10, d11, 16
    .endif
    .if registers_used > 28
        \action d12, d13, 32
    .endif
    .if registers_used > 30
        \action d14, d15, 48
    .endif
.endm

.macro begin_kernel name, format, streams, own, held
    function \name
    .ifb \own
        registers \streams, "x, t", "c"
    .else
        registers \streams, "x, t, \own", "c"
    .endif
    for_names allocate_register, \held
    .set streams, \streams
    .if registers_used > 24
        reserve_stack 64
    .endif
    for_saved_pairs save_pair
    prepare_kernel \format
.endm

.macro end_kernel held:vararg
    for_saved_pairs restore_pair
    .if registers_used > 24
        release_stack 64
    .endif
    ret
    for_names forget_register, \held
    end_registers
    end_function
.endm

.macro hold_constants format, names:vararg
    .ifnb \names
        .irp name, \names
            hold_constant \format, \name
        .endr
    .endif
.endm

.macro hold_constant format, name
    .ifc \format, f32
        fetch \name, \name
    .else
        fetch \name, \name\()_\format
    .endif
.endm

// Defines a64k_NAME(y, x, n). `y` and `x` are types from types.inc, `op` is the operation's macro
// with its arguments, and `format` is what the lanes hold while it runs.
.macro unary_kernel name, op, y, x, format=f32, streams=4, own, held
    begin_kernel \name, \format, \streams, "\own", "\held"
    address_of pool, pool
    hold_constants \format, \held
    measure_type \y
    .set precise, element_shift - 1
    map_elements "\op", x2, \y, \x
    end_kernel \held
.endm

// Defines a64k_NAME(y, a, b, n) for op_OP of arithmetic.inc, in any mix of types, or with all
// three `half` and the format f16. `scalar` is a or b if that operand is one element.
.macro binary_kernel name, op, y, a, b, scalar, format=f32, streams=4
    begin_kernel \name, \format, \streams
    combine_elements "op_\op \format,", x3, \y, \a, \b, \scalar
    end_kernel
.endm

.macro combine_elements op, count, y, a, b, scalar
    .ifb \scalar
        map_elements "\op x, t", \count, \y, \a, \b
    .endif
    .ifnb \scalar
        cbz \count, L(done\@)
    .endif
    .ifc \scalar, a
        load_scalar \a, c, first
        mov first, second
        map_elements "\op c, x", \count, \y, \b
    .endif
    .ifc \scalar, b
        load_scalar \b, c, second
        map_elements "\op x, c", \count, \y, \a
    .endif
L(done\@):
.endm

// Defines a64k_NAME as another name for a64k_OTHER, where an extension has nothing to add. Every
// function thus has the same variants, and one rule of dispatch serves them all.
.macro same_kernel name, other
    function \name
    branch_to b, \other
    end_function
.endm

// Defines all the kernels of op_OP for one instruction set. `halves` says how 16-bit types run:
//
//     widened    in f32 lanes
//     fp16       in 16-bit lanes for f16, where the CPU can
//     bits       in 16-bit lanes on every CPU
//
// `bf16` is bf16_even if results can be ties that must round correctly. `held` is for f32 lanes and
// `held_in_halves` for 16-bit ones.
.macro unary_kernels op, halves=widened, bf16=bf16_away, streams=4, own, held, held_in_halves
    .macro variant name, y, x, format
        .ifc \format, f32
            unary_kernel \name, "op_\op f32", \y, \x, f32, \streams, "\own", "\held"
        .else
            unary_kernel \name, "op_\op \format", \y, \x, \format, \streams, "\own", \
                "\held_in_halves"
        .endif
    .endm
    define_variants \op, \halves, \bf16
    .purgem variant
.endm

.macro binary_kernels op, streams=4
    binary_form \op, \op, \streams
    binary_form \op\()_scalar, \op, \streams, b
    binary_form scalar_\op, \op, \streams, a
.endm

.macro binary_form form, op, streams, scalar
    .macro variant name, y, x, format
        binary_kernel \name, \op, \y, \x, \x, \scalar, \format, \streams
    .endm
    define_variants \form, fp16, bf16_even
    .purgem variant
.endm
