// Division without FDIV, which is slower and shares one pipe with the conversions.
#pragma once

#include "asm/sve/map.inc"

// result = 1 / d, for d from 2^-126 to 2^126. Overwrites d and c. With e an estimate and
// h = 1 - d * e, 1 / d is e * (1 + h + h^2) to within h^3, which is under 2^-25.
.macro reciprocal result, d
    each frecpe \result\().s, \d\().s
    fetch c, one
    each fmsb \d\().s, every/m, \result\().s, c.s
    .if precise
        each fmla \d\().s, every/m, \d\().s, \d\().s
    .endif
    each fmla \result\().s, every/m, \result\().s, \d\().s
.endm
