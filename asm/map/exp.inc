// The argument reduction of exp, for the functions that are built on it. Each NAME is a family of
// constants from scripts/fit/exp.sollya, which explains it.
#pragma once

#include "asm/coefficients/exp.inc"

// Splits exp(rate * from) into 2^n * exp(rate * r). n is left in the low bits of t, with any bias
// that the rounder has, and in `n`, times any spread. r is `from`, or in SVE may be `n`.
.macro exp_reduce name, r, from, n, rate=positive
    recall \name\()_scale
    multiply_add t, \from, k, \name\()_rounder
    .ifdef L(has_\name\()_spread)
        recall \name\()_spread
        multiply_add \n, t, k, \name\()_offset
    .else
        recall \name\()_rounder
        .ifc \rate, positive
            each vsub \n, t, k
        .else
            each vsub \n, k, t
        .endif
    .endif
    recall \name\()_step
    .ifc \r, \from
        each vfms \r, \n, k
    .else
        each fmsb \r\().s, every/m, k.s, \from\().s
    .endif
.endm

// power_of_two turns a biased n into 2^n: a whole n in ASIMD, and one in 64ths in SVE. FINE names
// the family that suits it.
#if WITH_SVE
#define FINE(name) name##64
.macro power_of_two reg
    fexpa \reg\().s, \reg\().s
.endm
#else
#define FINE(name) name
.macro power_of_two reg
    shift_left \reg, 23
.endm
#endif
