// The step of softmax in ASIMD.
#include "asm/asimd/softmax_term.inc"

.macro scale_exponents scale
    fmul x_1_s, multipliers_s, \scale\()_s
    mov multipliers.s[0], x_1.s[0]
.endm

#include "asm/attention/step.inc"
