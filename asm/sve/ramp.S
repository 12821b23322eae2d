// y = hardsigmoid(x) and y = hardswish(x) in SVE, by the method of asm/asimd/ramp.S.
#include "asm/sve/map.inc"

// Sets quotient to about `remainder` / 6, and `remainder` to the exact remainder.
.macro divide_f16_by_six remainder, sixth
    each fmul quotient.h, \remainder\().h, \sixth\().h
    each fmls \remainder\().h, every/m, quotient.h, six.h
.endm

.macro op_hardsigmoid format
    .ifc \format, f32
        each fmad x.s, every/m, sixth.s, one_half.s
        each fmax x.s, every/m, x.s, #0.0
        each fmin x.s, every/m, x.s, #1.0
    .else
        each fmax x.h, every/m, x.h, minus_three.h
        each fmin x.h, every/m, x.h, three.h
        divide_f16_by_six x, sixth
        each fadd quotient.h, quotient.h, one_half.h
        each fmad x.h, every/m, sixth.h, quotient.h
    .endif
.endm

.macro op_hardswish format
    each predicated fmax, \format, x, x, minus_three
    .ifc \format, f32
        multiply_add t, x, ramp_slope, ramp_intercept
        each fmin t.s, every/m, t.s, #1.0
        each fmul x.s, x.s, t.s
    .else
        each fmul t.h, x.h, one_half.h
        each mov remainder.d, x.d
        each fmin remainder.h, every/m, remainder.h, three.h
        each fmul weight.h, remainder.h, sixth.h
        divide_f16_by_six remainder, sixth_up
        each fmad x.h, every/m, quotient.h, t.h
        each fmla x.h, every/m, weight.h, remainder.h
    .endif
.endm

    map_kernels hardsigmoid, halves=fp16, held="sixth, one_half", own=quotient, \
        held_in_halves="minus_three, three, sixth, six, one_half"
    map_kernels hardswish, halves=fp16, held="minus_three, ramp_slope", \
        own="remainder, quotient, weight", \
        held_in_halves="minus_three, three, sixth, sixth_up, six, one_half"
