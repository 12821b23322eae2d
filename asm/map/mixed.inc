// Binary operations on a mix of f32 and one half type, computed in f32 and rounded once.
//
//     void a64k_OP_Y_A_B_ISA(Y *y, const A *a, const B *b, size_t n)
//
// The conversions bound these loops. In one kernel the arithmetic runs beside them, in other pipes;
// with a tile converted beforehand it would come on top.
#pragma once

.macro mixed_kernel op, y, a, b, stored_as, isa
    binary_kernel \op\()_\y\()_\a\()_\b\()_\isa, \op, \stored_as, \a, \b
.endm

// An array of halves with an f32 scalar is common enough for forms of its own, named as the dense
// ones are.
.macro scalar_kernels op, half, stored_as, isa
    binary_kernel \op\()_scalar_\half\()_f32_\isa, \op, \stored_as, \half, f32, b
    binary_kernel scalar_\op\()_\half\()_f32_\isa, \op, \stored_as, f32, \half, a
.endm

// The kernels whose output is `y`. `stored_as` is the type of types.inc that rounds it.
.macro mixes_to y, other, stored_as, isa
    .irp op, add, sub, mul, div
        mixed_kernel \op, \y, \y, \other, \stored_as, \isa
        mixed_kernel \op, \y, \other, \y, \stored_as, \isa
        mixed_kernel \op, \y, \other, \other, \stored_as, \isa
        .ifc \other, f32
            scalar_kernels \op, \y, \stored_as, \isa
        .endif
    .endr
.endm
