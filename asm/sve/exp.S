// y = exp(x) in SVE.
//
// FEXPA gives s = 2^n for n in 64ths, and y = s + s * p, where a quadratic p stands for exp(r) - 1.
// Its exponent wraps beyond the normal range, so there FSCALE applies n's whole part instead.
#include "asm/sve/map.inc"

#include "asm/map/exp.inc"

// Moves the whole part of n from t to r.
.macro split_power
    recall exp64_rounder
    each sub r.s, t.s, k.s
    each and t.s, t.s, #63
    each asr r.s, r.s, #6
    each orr t.s, t.s, #127 << 6
.endm

.macro op_exp format
    require_under x, exp_limit
    .if slow
        clamp x, exp_lowest, exp_highest
    .endif
    exp_reduce exp64, r, x, r
    series exp64, p, r
    .if slow
        split_power
    .endif
    each fexpa x.s, t.s
    each fmla x.s, every/m, x.s, p.s
    .if slow
        each fscale x.s, every/m, x.s, r.s
    .endif
.endm

    map_kernels exp, halves=elsewhere, streams=6, own="r, p"
