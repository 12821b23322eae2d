// y = gelu(x), in its tanh and erf forms, in SVE, by the method of asm/asimd/gelu.S.
#include "asm/sve/map.inc"

#include "asm/coefficients/gelu.inc"

.macro gate_by name
    .if precise
        fetch c, \name\()_series_limit
    .else
        fetch c, \name\()_series_rough_limit
    .endif
    each bic t.d, x.d, sign_bit.d
    each fmin t.s, every/m, t.s, c.s
    series \name, p, t
    each fmax x.s, every/m, x.s, #0.0
    .rept 3
        each fmul p.s, p.s, p.s
    .endr
    each fmls x.s, every/m, t.s, p.s
.endm

// Worst error in f32: 3.767 ULP, at 0.672374845, or 2.17e-7 absolute, at 0.66765964.
.macro op_gelu format
    gate_by gelu
.endm

// Worst error in f32: 2.554 ULP, at 0.814321876, or 1.38e-7 absolute, at 0.653099716.
.macro op_gelu_erf format
    gate_by gelu_erf
.endm

    map_kernels gelu, streams=6, own=p, held=sign_bit
    map_kernels gelu_erf, streams=6, own=p, held=sign_bit
