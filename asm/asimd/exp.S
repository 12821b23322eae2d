// y = exp(x) in ASIMD.
//
// 2^n times a quintic. Within 87 of 0 the result is normal, and n is simply added to its exponent.
#include "asm/asimd/map.inc"

#include "asm/map/exp.inc"

    integer_constant two_biases, 254<<23

// Multiplies by 2^n in two halves, so that overflow and gradual underflow come out right.
.macro scale_in_halves
    recall two_biases
    each add t.4s, t.4s, k.4s
    each ushr q.4s, t.4s, #24
    each shift_left q, 23
    each sub t.4s, t.4s, q.4s
    each fmul p.4s, p.4s, q.4s
    each fmul x.4s, p.4s, t.4s
.endm

.macro op_exp format
    .if slow
        clamp x, exp_lowest, exp_highest
    .endif
    exp_reduce exp, x, x, q
    each shift_left t, 23
    require_under_two q                 // |n| <= 125
    series exp, p, x, q
    .if slow
        scale_in_halves
    .else
        each add x.4s, p.4s, t.4s
    .endif
.endm

    map_kernels exp, halves=elsewhere, streams=6, own="p, q"
