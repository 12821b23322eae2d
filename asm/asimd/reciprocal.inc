// Division without FDIV, which is slower and shares one pipe with the conversions.
#pragma once

#include "asm/asimd/map.inc"

// result = 1 / d, for d from 2^-126 to 2^126. Overwrites d and `spare`. With e an estimate and
// h = 1 - d * e, 1 / d is e * (1 + h + h^2) to within h^3, which is under 2^-25.
.macro reciprocal result, d, spare
    each frecpe \result\().4s, \d\().4s
    .if precise
        each fetch \spare, one
        each fmls \spare\().4s, \d\().4s, \result\().4s
        each fmla \spare\().4s, \spare\().4s, \spare\().4s
        each fmla \result\().4s, \result\().4s, \spare\().4s
    .else
        each frecps \d\().4s, \d\().4s, \result\().4s
        each fmul \result\().4s, \result\().4s, \d\().4s
    .endif
.endm
