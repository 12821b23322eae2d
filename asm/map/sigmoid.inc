// sigmoid(x) = 1 / (1 + exp(-x)), and the functions that are x / (1 + exp(-u)): silu, where u is x;
// gelu_quick, where it is 1.702 x; and gelu, where it is a cubic.
//
// The formula is used as it stands, so small results keep their digits. The lower limit on x is
// just where 2^n becomes infinite, which gives 0 with no slow path. The divider works beside the
// pipes.
#pragma once

#include "asm/map/exp.inc"

// result = 1 + 2^n * series(r), with n in t. Overwrites p, and in ASIMD `spare`.
.macro denominator name, result, r, spare=q
    each power_of_two t
    series \name, p, \r, \spare
    multiply_add \result, p, t, one
.endm

// x = 1 / (1 + exp(-u)) or x / (1 + exp(-u)), for the u of a family.
.macro logistic name
    clamp x, \name\()_lowest, \name\()_highest
    exp_reduce \name, x, x, p, rate=negative
    denominator \name, x, x
    recall one
    each vdiv x, k, x
.endm

.macro times_logistic name
    bound fmax, x, x, \name\()_lowest
    bound fmin, r, x, \name\()_highest
    exp_reduce \name, r, r, p, rate=negative
    denominator \name, r, r
    each vdiv x, x, r
.endm

#if WITH_SVE
#include "asm/sve/reciprocal.inc"
#endif

// In f32, SVE is done sooner without the divider.
.macro op_sigmoid format
    .if WITH_SVE && !to_half
        logistic_by_reciprocal decay64, one
    .else
        logistic FINE(decay)
    .endif
.endm

.macro op_silu format
    .if WITH_SVE && !to_half
        logistic_by_reciprocal decay64, x, or_divider=1
    .else
        times_logistic FINE(decay)
    .endif
.endm

.macro op_gelu_quick format
    .if WITH_SVE && !to_half
        logistic_by_reciprocal quick64, x
    .else
        times_logistic FINE(quick)
    .endif
.endm

// Splits r * p, without rounding it, into n in t and the rest in q.
.macro reduce_product name
    multiply_add t, r, p, \name\()_rounder
    recall \name\()_rounder
    each vsub q, k, t
    each vfma q, r, p
.endm

.macro op_gelu format
    bound fmax, x, x, gelu_lowest
    bound fmin, r, x, gelu_highest
    each vmul t, r, r
    horner gelu_slope, p, t, q          // -u / ln 2 is x * p
    reduce_product FINE(gelu)
    denominator FINE(gelu), r, q, spare=r
    each vdiv x, x, r
.endm
