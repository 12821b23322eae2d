// The operations that are an instruction or two in either instruction set, and round correctly. f32
// has over twice the digits of either half type, so rounding to it first never changes their sum,
// difference, product or quotient.
#pragma once

// Operands keep their order in every form, because it decides which of two NaNs is handed on.
.macro op_add format, left, right
    each vadd x, \left, \right, \format
.endm

.macro op_sub format, left, right
    each vsub x, \left, \right, \format
.endm

.macro op_div format, left, right
    each vdiv x, \left, \right, \format
.endm

.macro op_min format, left, right
    each vmin x, \right, \format
.endm

.macro op_max format, left, right
    each vmax x, \right, \format
.endm

    map_kernels min, inputs=2, halves=fp16
    map_kernels max, inputs=2, halves=fp16

// In OP_scalar, b is one element; in scalar_OP, a is.
    .irp op, add, sub, mul, div
        map_kernels \op, inputs=2, halves=fp16, bf16=bf16_even
        map_kernels \op\()_scalar, \op, inputs=2, scalar=b, halves=fp16, bf16=bf16_even
        map_kernels scalar_\op, \op, inputs=2, scalar=a, halves=fp16, bf16=bf16_even
    .endr

// ggml's mixes of types: a is of a half type, b is f32, and y is either. The conversions bound
// these loops, and the arithmetic runs beside them; a tile converted beforehand would come on top.
.macro mixed_kernel name, op, y, half, scalar, variant
    .ifc \variant, sve
        map_kernel \name\()_sve, \op, \y, \half, f32, scalar=\scalar, fallback=\name\()_asimd
    .else
        map_kernel \name\()_\variant, \op, \y, \half, f32, scalar=\scalar
    .endif
.endm

.macro mixes_of op, half, stored, variant
    mixed_kernel \op\()_\half\()_f32, \op, \stored, \half, , \variant
    mixed_kernel \op\()_scalar_\half\()_f32, \op, \stored, \half, b, \variant
    .ifnc \variant, asimd_bf16
        mixed_kernel \op\()_\half\()_f32_to_f32, \op, f32, \half, , \variant
    .endif
.endm

.macro mixed_kernels half, stored, variant
    .irp op, add, sub, mul, div
        mixes_of \op, \half, \stored, \variant
    .endr
.endm

// For bf16, ASIMD is as fast as SVE.
#if WITH_SVE
    mixed_kernels f16, f16, sve
#else
    mixed_kernels f16, f16, asimd
    mixed_kernels bf16, bf16, asimd
    use_extensions bf16
    mixed_kernels bf16, bf16_hw, asimd_bf16
    use_extensions
#endif
