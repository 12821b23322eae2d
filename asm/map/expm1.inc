// expm1(x) = exp(x) - 1, and elu(x), which is that where x is negative and x elsewhere.
//
// With exp(x) = s * exp(r), it is (s - 1) + s * r * series(r), which cancels nothing near 0. FEXPA
// is no help here: s - 1 would expose the rounding of its table.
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

// Takes an n of 128, whose s would be infinite, as 127, and leaves a factor of 1 or 2 in `factor`.
.macro halve_last_power factor
    recall expm1_last_power_but_one
    each vsub \factor, t, k
    bound fmax, \factor, \factor, one
    bound fmin, t, t, expm1_last_power
.endm

// r, and s in t. An f16 overflows long before s can, and needs no slow path.
.macro reduce_for_expm1 factor
    bound fmax, r, x, expm1_lowest
    .if rough
        bound fmin, r, r, exp_limit
    .elseif slow
        bound fmin, r, r, exp_highest
    .endif
    exp_reduce exp, r, r, p
    .if slow
        halve_last_power \factor
    .elseif !rough
        require_under_two p             // n <= 125
    .endif
    each shift_left t, 23
    recall one
    each unpredicated add, f32, t, t, k
.endm

#if WITH_SVE
// Leaves its result in t.
.macro op_expm1 format
    reduce_for_expm1 factor=x
    less_one
    .if slow
        each vmul t, t, x
    .endif
.endm
#else
.macro op_expm1 format
    reduce_for_expm1 factor=p
    .if slow
        keep_sign p
        less_one
        each magnitude t, t
        each vmul x, x, t
    .else
        less_one
        keep_sign t
    .endif
.endm
#endif
