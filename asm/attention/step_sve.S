// The step of softmax in SVE, at any vector length.
#include "asm/sve/softmax_term.inc"

// With this magic the term of 0 is (centre^2 + parabola_offset) / 4, which the pivot makes up for.
// At the reach, -125 ln 2, FEXPA's exponent and index are both 0, and so is the term.
    constant unit_magic, 131197.0
    constant log_of_unit_term, 0.0362711737
    constant unit_reach, -86.6433976

.macro scale_exponents scale
    fmul log2e_s, log2e_s, \scale\()_s
    splat_first_lane log2e
.endm

#include "asm/attention/step.inc"
