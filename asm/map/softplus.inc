// softplus(x) = log(1 + exp(x)), as max(x, 0) + log(1 + e) with e = exp(-|x|). One polynomial takes
// that logarithm from 0 to 1, so there is no second reduction and no slow path.
#pragma once

#include "asm/coefficients/log.inc"
#include "asm/map/exp.inc"

// r = exp(-|x|), which is 0 at the family's limit.
.macro decay_of_magnitude name
    bounded_magnitude r, x, \name\()_highest
    exp_reduce \name, r, r, p
    each power_of_two t
    series \name, p, r, q
    each vmul r, p, t
.endm

.macro op_softplus format
    decay_of_magnitude FINE(decay)
    series log1p, p, r, q
    bound fmax, x, x, zero
    each vfma x, r, p
.endm
