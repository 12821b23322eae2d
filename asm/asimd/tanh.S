// y = tanh(x) in ASIMD.
//
// With exp(-2x) = s * exp(-2r) and w = r coth r - r, exp(-2r) is w / (w + 2r). So tanh x is
// N / (N + s * w), where N = r - w * (s - 1) / 2: one division, and no cancellation near 0.
#include "asm/asimd/exp.inc"
#include "asm/asimd/reciprocal.inc"

// Worst error in f32: 3.200 ULP, at -2.80359483.
.macro op_tanh format
    clamp x, tanh_lowest, tanh_highest
    exp_reduce tanh, x, t, q                        // t = s
    series tanh, p, x, q                            // p = w
    fetch c, one_half
    multiply_add q, t, c, minus_half
    each fmls x.4s, p.4s, q.4s                      // N
    each fmul p.4s, p.4s, t.4s
    each fadd p.4s, p.4s, x.4s
    reciprocal t, p, q
    each fmul x.4s, x.4s, t.4s
.endm

    map_kernels tanh, streams=6, own="p, q"
