// y = exp(x) in ASIMD.
//
// 2^n times a quintic. Within 87 of 0 the result is normal, and n is simply added to its exponent.
#include "asm/asimd/exp.inc"

    integer_constant two_biases, 254<<23

// Multiplies by 2^n in two halves, so that overflow and gradual underflow come out right.
.macro scale_in_halves
    fetch c, two_biases
    each add t.4s, t.4s, c.4s
    each ushr q.4s, t.4s, #24
    each shl q.4s, q.4s, #23
    each sub t.4s, t.4s, q.4s
    each fmul p.4s, p.4s, q.4s
    each fmul x.4s, p.4s, t.4s
.endm

// Worst error in f32: 1.922 ULP, at -61.9930954.
.macro op_exp format
    .if slow
        clamp x, exp_lowest, exp_highest
        exp_parts exp
        scale_in_halves
    .else
        exp_parts exp
        exp_scale x
    .endif
.endm

    map_kernels exp, streams=6, own="p, q", slow_path=1
