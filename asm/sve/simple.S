// The unary operations that round correctly, and reglu, in SVE.
//
// FMAX and FMIN hand NaN on, so it needs no more care.
#include "asm/sve/map.inc"

#include "asm/map/simple.inc"

.macro op_relu format
    .ifc \format, f32
        each fmax x.s, every/m, x.s, #0.0
    .endif
    .ifc \format, f16
        each fmax x.h, every/m, x.h, #0.0
    .endif
    .ifc \format, bf16
        each zero_negative_halves
    .endif
.endm

// As integers, only negative numbers are at or below -inf.
.macro zero_negative_halves
    cmpge chosen.h, every/z, minus_infinity.h, x.h
    mov x.h, chosen/m, #0
.endm

// FSCALE takes everything but 0 to 1 or beyond.
.macro saturate format, lowest
    each predicated fscale, \format, x, x, huge_power
    each predicated fmax, \format, x, x, \lowest
    each predicated fmin, \format, x, x, one
.endm

.macro op_step format
    saturate \format, zero
.endm

.macro op_sgn format
    saturate \format, minus_one
.endm

    map_kernels relu, halves=bits, held_in_halves=minus_infinity, narrow_sve=asimd
    map_kernels reglu, mul, inputs=2, gate=relu, halves=fp16, bf16=bf16_even
    map_kernels step, halves=fp16, held="huge_power, zero, one", \
        held_in_halves="huge_power, zero, one"
    map_kernels sgn, halves=fp16, held="huge_power, minus_one, one", \
        held_in_halves="huge_power, minus_one, one"
