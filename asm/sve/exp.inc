// exp in SVE, in steps that the functions built on it can share. Each NAME is a family of constants
// from scripts/fit/exp.sollya, which explains the reduction.
#pragma once

#include "asm/sve/map.inc"

#include "asm/coefficients/exp.inc"

// Splits exp(rate * x) into 2^n * exp(rate * r), keeping x. n is left in the low bits of `power`.
.macro exp_reduce name, power, r, spread=1
    fetch c, \name\()_scale
    multiply_add \power, x, c, \name\()_rounder
    .if \spread
        fetch c, \name\()_spread
        multiply_add \r, \power, c, \name\()_offset
    .else
        fetch c, \name\()_rounder
        each fsub \r\().s, \power\().s, c.s
    .endif
    fetch c, \name\()_step
    each fmsb \r\().s, every/m, c.s, x.s
.endm

// Reduces for FEXPA, which looks 2^n up from t in steps of 1/64, and leaves in p the series of
// NAME, or just r for a 16-bit result. Overwrites r, and leaves the hot loop unless |x| < 87.
.macro exp_parts name
    require_under x, exp_limit
    .if precise
        exp_reduce \name, t, r
        series \name, p, r
    .else
        exp_reduce \name\()_rough, t, p, spread=0
    .endif
.endm
