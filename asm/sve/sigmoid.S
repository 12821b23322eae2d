// y = sigmoid(x) = 1 / (1 + exp(-x)), and y = silu(x) = x * sigmoid(x), in SVE.
//
// The formula is used as it stands. From -87 down, where exp(-x) would soon overflow, x is lifted
// by 32 and the result is multiplied by exp(-32).
#include "asm/sve/exp.inc"
#include "asm/sve/reciprocal.inc"

// Brings x within the limits of exp_parts, and chooses the lanes that it lifts.
.macro lift_far_lanes
    fetch c, minus_exp_limit
    each fcmge chosen.s, every/z, c.s, x.s
    fetch c, sigmoid_lift
    each fadd x.s, chosen/m, x.s, c.s
    clamp x, minus_exp_limit, exp_limit
.endm

.macro lower_far_lanes
    fetch c, exp_minus_32
    each fmul x.s, chosen/m, x.s, c.s
.endm

// result = sigmoid(x)
.macro logistic result
    exp_parts decay64
    each fexpa t.s, t.s
    .if !precise
        each fsubr p.s, every/m, p.s, #1.0
    .endif
    fetch c, one
    each fmad p.s, every/m, t.s, c.s
    reciprocal \result, p
.endm

// Worst error in f32: 2.929 ULP, at -29.1618652.
.macro op_sigmoid format
    .if slow
        lift_far_lanes
    .endif
    logistic x
    .if slow
        lower_far_lanes
    .endif
.endm

// Worst error in f32: 3.399 ULP, at -8.36713886.
.macro op_silu format
    .if slow
        fetch aside, sigmoid_lowest
        each fmax aside.s, every/m, aside.s, x.s
        lift_far_lanes
        logistic t
        each fmul x.s, aside.s, t.s
        lower_far_lanes
    .else
        logistic t
        each fmul x.s, x.s, t.s
    .endif
.endm

    map_kernels sigmoid, streams=6, own="r, p", slow_path=1
    map_kernels silu, streams=6, own="r, p", slow_path=1
