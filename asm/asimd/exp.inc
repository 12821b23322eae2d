// exp in ASIMD, in steps that the functions built on it can share. Each NAME is a family of
// constants from scripts/fit/exp.sollya, which explains the reduction.
#pragma once

#include "asm/asimd/map.inc"
#include "asm/coefficients/exp.inc"

// Splits exp(rate * from) into 2^n * exp(rate * r), with r replacing `from`. n is left in the
// exponent field of `power`, with any bias that the rounder has, and in `n`, times any spread.
.macro exp_reduce name, from, power, n, spread=1
    fetch c, \name\()_scale
    multiply_add \power, \from, c, \name\()_rounder
    .if \spread
        fetch c, \name\()_spread
        multiply_add \n, \power, c, \name\()_offset
    .else
        fetch c, \name\()_rounder
        each fsub \n\().4s, \power\().4s, c.4s
    .endif
    fetch c, \name\()_step
    each fmls \from\().4s, \n\().4s, c.4s
    each shl \power\().4s, \power\().4s, #23
.endm

// exp(x), or exp(-x) for the name `decay`, as p * 2^n with n in t's exponent field. Overwrites x
// and q, and leaves the hot loop unless |n| <= 125.
.macro exp_parts name
    exp_reduce \name, x, t, q
    require_under_two q
    series \name, p, x, q
.endm

// result = p * 2^n, where that is normal. NaN is lost.
.macro exp_scale result
    each add \result\().4s, p.4s, t.4s
.endm
