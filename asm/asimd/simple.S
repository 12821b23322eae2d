// The unary operations that round correctly, and reglu, in ASIMD.
//
// FMAX and FMIN hand NaN on, and a comparison with NaN selects nothing, so NaN needs no more care.
#include "asm/asimd/map.inc"

#include "asm/map/simple.inc"

.macro op_relu format
    .ifc \format, f32
        each fmax x.4s, x.4s, zero.4s
    .else
        // As integers, NaNs and positive numbers are above -inf, and negative numbers are not.
        each cmgt t.8h, x.8h, minus_infinity.8h
        each and x.16b, x.16b, t.16b
    .endif
.endm

.macro op_step format
    each predicated fcmgt, \format, t, x, zero
    each predicated fmax, \format, x, x, zero
    each bit x.16b, one.16b, t.16b
.endm

// FMAX comes first because under flush-to-zero it turns subnormals into 0.
.macro op_sgn format
    each predicated fmax, \format, x, x, x
    each predicated facgt, \format, t, x, zero
    each bic t.16b, t.16b, sign_bit.16b
    each bit x.16b, one.16b, t.16b
.endm

    map_kernels relu, halves=bits, held=zero, held_in_halves=minus_infinity
    map_kernels reglu, mul, inputs=2, gate=relu, halves=fp16, bf16=bf16_even, held=zero, \
        held_in_halves=minus_infinity
    map_kernels step, halves=fp16, held="zero, one", held_in_halves="zero, one"
    map_kernels sgn, halves=fp16, held="zero, one, sign_bit", held_in_halves="zero, one, sign_bit"
