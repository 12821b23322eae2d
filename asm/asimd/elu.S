// y = elu(x) in ASIMD: x where that is positive, and exp(x) - 1 elsewhere.
//
// With exp(x) = s * exp(r), that is (s - 1) + s * r * series(r), which cancels nothing near 0.
// Positive lanes compute nonsense that is not selected.
#include "asm/asimd/exp.inc"

// Worst error in f32: 1.325 ULP, at -0.285587192.
.macro op_elu format
    fetch c, elu_lowest
    each fmax r.4s, x.4s, c.4s
    exp_reduce expm1, r, t, q, spread=0             // t = s
    series expm1, p, r, q
    each fmul r.4s, r.4s, t.4s
    fetch c, one
    each fsub t.4s, t.4s, c.4s
    each fmla t.4s, r.4s, p.4s
    each fcmlt q.4s, x.4s, #0.0
    each bit x.16b, t.16b, q.16b
.endm

    map_kernels elu, streams=6, own="r, p, q"
