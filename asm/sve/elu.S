// y = elu(x) in SVE, by the method of asm/asimd/elu.S.
//
// FEXPA is no help here: s - 1 would expose the rounding of its table.
#include "asm/sve/exp.inc"

.macro replace_negative_lanes value
    fcmlt chosen.s, every/z, x.s, #0.0
    mov x.s, chosen/m, \value\().s
.endm

// Worst error in f32: 1.325 ULP, at -0.285587192.
.macro op_elu format
    fetch c, elu_lowest
    each fmax x.s, every/m, x.s, c.s
    exp_reduce expm1, t, r, spread=0
    each lsl t.s, t.s, #23                          // s
    series expm1, p, r
    each fmul r.s, r.s, t.s
    each fsub t.s, every/m, t.s, #1.0
    each fmla t.s, every/m, r.s, p.s
    each replace_negative_lanes t
.endm

    map_kernels elu, streams=6, own="r, p"
