// hardsigmoid(x) = (x + 3) / 6 within [0, 1], and hardswish(x) = x * that. Both leave their result
// in t.
//
// In f32 the ramp is one multiply-add. In f16 that would be off by several ULP, so those forms add
// back what rounding took from x / 6, which is still far quicker than widening.
#pragma once

// Sets quotient to about `remainder` / 6, and `remainder` to the exact remainder.
.macro divide_f16_by_six remainder, sixth
    each vmul quotient, \remainder, \sixth, f16
    each vfms \remainder, quotient, six, f16
.endm

.macro op_hardsigmoid format
    .ifc \format, f32
        recall sixth
        multiply_add t, x, k, one_half
        clamp t, zero, one
    .else
        each vmax x, minus_three, f16
        each vmin x, three, f16
        divide_f16_by_six x, sixth
        each vadd t, quotient, one_half, f16
        each vfma t, x, sixth, f16
    .endif
.endm

// The first step keeps -inf from being multiplied by 0.
.macro op_hardswish format
    .ifc \format, f32
        bound fmax, x, x, minus_three
        recall ramp_slope
        multiply_add t, x, k, ramp_intercept
        bound fmin, t, t, one
        each vmul t, x, t
    .else
        each vmax x, minus_three, f16
#if WITH_SVE
        each fetch remainder, three_f16
        each vmin remainder, x, f16
#else
        each fmin remainder.8h, x.8h, three.8h
#endif
        each vmul weight, remainder, sixth, f16
        divide_f16_by_six remainder, sixth_up       // with 1/6 rounded down, two inputs pass 1 ULP
        each vmul t, x, one_half, f16
        each vfma t, x, quotient, f16
        each vfma t, remainder, weight, f16
    .endif
.endm

    map_kernels hardsigmoid, halves=fp16, result=t, own=quotient, \
        held_in_halves="minus_three, three, sixth, six, one_half"
    map_kernels hardswish, halves=fp16, result=t, own="remainder, quotient, weight", \
        held_in_halves="minus_three, three, sixth, sixth_up, six, one_half"
