// erf(x) and gelu_erf(x). Both are a polynomial in |x| and three squarings, as
// scripts/fit/erf.sollya explains: no exp, no division and no slow path.
#pragma once

#include "asm/coefficients/erf.inc"

.macro op_erf format
    bounded_magnitude t, x, erf_limit
    series erf, p, t, q
    each vfma t, t, p
    .irp step, 0, 1, 2
        recall erf_bends, \step
        each vmul p, t, k
        each vfms t, t, p
    .endr
    keep_sign t
.endm

// max(x, -0) - |x| * gate(-|x|)
.macro op_gelu_erf format
    bounded_magnitude t, x, gelu_erf_limit
    series gelu_erf, p, t, q
    bound fmax, x, x, sign_bit
    .rept 3
        each vmul p, p, p
    .endr
    each vfms x, t, p
.endm
