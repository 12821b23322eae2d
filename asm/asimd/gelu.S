// y = gelu(x), in its tanh and erf forms, in ASIMD.
//
// Both are max(x, 0) - |x| * gate(-|x|), and the gate is the eighth power of a polynomial (see
// scripts/fit/gelu.sollya): no exp, no division and no slow path.
#include "asm/asimd/map.inc"
#include "asm/coefficients/gelu.inc"

.macro gate_by name
    .if precise
        fetch c, \name\()_series_limit
    .else
        fetch c, \name\()_series_rough_limit
    .endif
    each fabs t.4s, x.4s
    each fmin t.4s, t.4s, c.4s
    series \name, p, t, q
    each fmax x.4s, x.4s, zero.4s
    .rept 3
        each fmul p.4s, p.4s, p.4s
    .endr
    each fmls x.4s, t.4s, p.4s
.endm

// Worst error in f32: 3.767 ULP, at 0.672374845, or 2.17e-7 absolute, at 0.66765964.
.macro op_gelu format
    gate_by gelu
.endm

// Worst error in f32: 2.554 ULP, at 0.814321876, or 1.38e-7 absolute, at 0.653099716.
.macro op_gelu_erf format
    gate_by gelu_erf
.endm

    map_kernels gelu, streams=6, own="p, q", held=zero
    map_kernels gelu_erf, streams=6, own="p, q", held=zero
