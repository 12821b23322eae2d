// y = hardsigmoid(x) = (x + 3) / 6 within [0, 1], and y = hardswish(x) = x * that, in ASIMD.
//
// In f32 the ramp is one multiply-add. In f16 that would be off by several ULP, so those forms add
// back what rounding took from x / 6, which is still far quicker than widening.
#include "asm/asimd/map.inc"

// floored = max(x, -3), which keeps -inf from being multiplied by 0, and t = min(floored, 3).
.macro clamp_f16
    each fmax floored.8h, x.8h, minus_three.8h
    each fmin t.8h, floored.8h, three.8h
.endm

// Sets quotient to about t / 6, and t to the exact remainder.
.macro divide_f16_by_six sixth
    each fmul quotient.8h, t.8h, \sixth\().8h
    each fmls t.8h, quotient.8h, six.8h
.endm

.macro op_hardsigmoid format
    .ifc \format, f32
        multiply_add t, x, sixth, one_half
        each fmax t.4s, t.4s, zero.4s
        each fmin x.4s, t.4s, one.4s
    .else
        clamp_f16
        divide_f16_by_six sixth
        each fadd x.8h, quotient.8h, one_half.8h
        each fmla x.8h, t.8h, sixth.8h
    .endif
.endm

.macro op_hardswish format
    .ifc \format, f32
        each fmax x.4s, x.4s, minus_three.4s
        multiply_add t, x, ramp_slope, ramp_intercept
        each fmin t.4s, t.4s, one.4s
        each fmul x.4s, x.4s, t.4s
    .else
        clamp_f16
        each fmul weight.8h, t.8h, sixth.8h
        divide_f16_by_six sixth_up                  // with 1/6 rounded down, two inputs pass 1 ULP
        each fmul x.8h, floored.8h, one_half.8h
        each fmla x.8h, floored.8h, quotient.8h
        each fmla x.8h, t.8h, weight.8h
    .endif
.endm

    map_kernels hardsigmoid, halves=fp16, held="zero, one, sixth", own="floored, quotient", \
        held_in_halves="minus_three, three, sixth, six, one_half"
    map_kernels hardswish, halves=fp16, held="one, minus_three, ramp_slope", \
        own="floored, quotient, weight", \
        held_in_halves="minus_three, three, sixth, sixth_up, six, one_half"
