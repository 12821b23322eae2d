// y = exp(x) in SVE.
//
// FEXPA gives s = 2^n for n in 64ths, and y = s + s * p, where a quadratic p stands for exp(r) - 1.
// Its exponent wraps beyond the normal range, so there FSCALE applies n's whole part instead.
#include "asm/sve/exp.inc"

// Moves the whole part of n from t to `aside`.
.macro split_power
    fetch c, exp64_rounder
    each sub aside.s, t.s, c.s
    each and t.s, t.s, #63
    asr aside.s, aside.s, #6
    each orr t.s, t.s, #127 << 6
.endm

// Worst error in f32: 1.168 ULP, at 85.1192169, and 1.170 ULP beyond 87, at 88.5843811.
.macro op_exp format
    .if slow
        clamp x, exp_lowest, exp_highest
    .endif
    exp_parts exp64
    .if slow
        split_power
    .endif
    each fexpa x.s, t.s
    each fmla x.s, every/m, x.s, p.s
    .if slow
        each fscale x.s, every/m, x.s, aside.s
    .endif
.endm

    map_kernels exp, streams=6, own="r, p", slow_path=1
