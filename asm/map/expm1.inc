// expm1(x) = exp(x) - 1, and elu(x), which is that where x is negative and x elsewhere.
//
// With exp(x) = s * exp(r), it is (s - 1) + s * r * series(r), which cancels nothing near 0. FEXPA is
// no help here: s - 1 would expose the rounding of its table.
#pragma once

#include "asm/map/exp.inc"

// t = t * exp(r) - 1. Only SVE can subtract 1 - s, and so keep a -0.
.macro less_one
    series expm1, p, r, q
    each vmul r, r, t
#if WITH_SVE
    each fsubr t.s, every/m, t.s, #1.0
    each fnmls t.s, every/m, r.s, p.s
#else
    recall one
    each vsub t, t, k
    each vfma t, r, p
#endif
.endm

// Positive lanes compute nonsense that is not selected.
.macro op_elu format
    bound fmax, r, x, expm1_lowest
    exp_reduce elu, r, r, p
    each shift_left t, 23
    less_one
    replace_where fcmlt, t, p
.endm

// Takes an n of 128, whose s would be infinite, as 127, and keeps a factor of 1 or 2 in `aside`.
.macro halve_last_power
    each bitwise orr, aside, t, t
    bound fmin, t, t, expm1_last_power
    each vsub aside, aside, t
    recall one
    each vadd aside, aside, k
.endm

// SVE leaves its result in t.
.macro op_expm1 format
    bound fmax, r, x, expm1_lowest
    .if slow
        bound fmin, r, r, exp_highest
    .endif
    exp_reduce exp, r, r, p
    require_under_two p                 // n <= 125
    .if slow
        halve_last_power
    .endif
    each shift_left t, 23
    recall one
    each unpredicated add, f32, t, t, k
    less_one
    .if slow
        each vmul t, t, aside
    .endif
    .if !WITH_SVE
        keep_sign t
    .endif
.endm
