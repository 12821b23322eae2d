// The step of softmax in SVE, at any vector length.
#include "asm/sve/softmax_term.inc"

.macro scale_exponents scale
    fmul log2e_s, log2e_s, \scale\()_s
    splat_first_lane log2e
.endm

#include "asm/attention/step.inc"
