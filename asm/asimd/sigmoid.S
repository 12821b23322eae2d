// y = sigmoid(x) = 1 / (1 + exp(-x)), and y = silu(x) = x * sigmoid(x), in ASIMD.
//
// The formula is used as it stands. From -87 down, where exp(-x) would soon overflow, x is lifted
// by 32 and the result is multiplied by exp(-32).
#include "asm/asimd/exp.inc"
#include "asm/asimd/reciprocal.inc"

// Brings x within the limits of exp_parts, and sets `factor` to what makes up for that. Overwrites
// t and q.
.macro lift_far_lanes factor
    fetch c, minus_exp_limit
    each fcmge t.4s, c.4s, x.4s
    fetch c, sigmoid_lift
    each and q.16b, t.16b, c.16b
    each fadd x.4s, x.4s, q.4s
    clamp x, minus_exp_limit, exp_limit
    fetch c, exp_minus_32
    each fetch \factor, one
    each bit \factor\().16b, c.16b, t.16b
.endm

// x = sigmoid(x)
.macro logistic
    exp_parts decay
    .if slow
        each fcmeq q.4s, x.4s, x.4s
        each and t.16b, t.16b, q.16b                // leaves NaN unscaled
    .endif
    exp_scale p
    fetch c, one
    each fadd p.4s, p.4s, c.4s
    reciprocal x, p, q
.endm

// Worst error in f32: 3.361 ULP, at -1.95011699.
.macro op_sigmoid format
    .if slow
        lift_far_lanes factor
    .endif
    logistic
    .if slow
        each fmul x.4s, x.4s, factor.4s
    .endif
.endm

// Worst error in f32: 3.884 ULP, at -5.93758678.
.macro op_silu format
    .if slow
        fetch c, sigmoid_lowest
        each fmax factor.4s, x.4s, c.4s
        lift_far_lanes p
        each fmul factor.4s, factor.4s, p.4s
    .else
        each mov factor.16b, x.16b
    .endif
    logistic
    each fmul x.4s, x.4s, factor.4s
.endm

    map_kernels sigmoid, streams=6, own="p, q, factor", slow_path=1
    map_kernels silu, streams=6, own="p, q, factor", slow_path=1
