// The unary operations that are one instruction in either instruction set.
#pragma once

// FABS and FNEG would take some bf16 numbers for NaNs, which FPCR.AH has them leave alone.
.macro op_abs format
    each bitwise bic, x, x, sign_bit
.endm

.macro op_neg format
    each bitwise eor, x, x, sign_bit
.endm

.macro op_sqr format
    each vmul x, x, x, \format
.endm

.macro define_by_instruction name, instruction
    .macro op_\name format
        each unary \instruction, \format, x, x
    .endm
.endm

    define_by_instruction sqrt, fsqrt
    define_by_instruction floor, frintm
    define_by_instruction ceil, frintp
    define_by_instruction round, frinta
    define_by_instruction trunc, frintz

    map_kernels abs, halves=bits, held=sign_bit, held_in_halves=sign_bit
    map_kernels neg, halves=bits, held=sign_bit, held_in_halves=sign_bit
    map_kernels sqr, halves=fp16, bf16=bf16_even
    map_kernels sqrt, halves=fp16, narrow_sve=asimd
    map_kernels floor, halves=fp16
    map_kernels ceil, halves=fp16
    map_kernels round, halves=fp16
    map_kernels trunc, halves=fp16
