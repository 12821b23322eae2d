// y = sin(x) and y = cos(x) in SVE, by the method of asm/asimd/sin.S. The hot loop takes angles
// under 2^18, and asm/map/angle.inc reduces the rest.
#include "asm/sve/map.inc"

#include "asm/map/angle.inc"

// Finishes either function from t, whose bit `parity` says whether to negate.
.macro sine_of_remainder function, parity
    require_under x, huge_angle
    .if slow
        reserve_stack angle_stack
        each str x, [sp]
    .endif
    fetch c, sin_spread
    multiply_add p, t, c, \function\()_offset
    fetch c, pi_high
    each fmls x.s, every/m, p.s, c.s
    each lsl t.s, t.s, #(31 - \parity)
    fetch c, pi_middle
    each fmls x.s, every/m, p.s, c.s
    .if precise
        fetch c, pi_low
        each fmls x.s, every/m, p.s, c.s
    .endif
    each eor x.d, x.d, t.d
    .if slow
        add words, sp, #reduced_angles
        each str x, [words]
        cntb lane
        reduce_huge_angles \function
        add words, sp, #reduced_angles
        each ldr x, [words]
        release_stack angle_stack
    .endif
    each fmul t.s, x.s, x.s
    series sin, p, t
    each fmul x.s, x.s, p.s
.endm

// Worst error in f32: 2.615 ULP, at 4.68217473e32.
.macro op_sin format
    multiply_add t, x, inverse_pi, sin_rounder
    sine_of_remainder sin, parity=0
.endm

// Worst error in f32: 2.678 ULP, at -0.00609201193.
.macro op_cos format
    multiply_add t, x, inverse_pi, cos_rounder
    each and t.s, t.s, #~31
    sine_of_remainder cos, parity=5
.endm

    map_kernels sin, streams=6, own=p, held=inverse_pi, slow_path=1
    map_kernels cos, streams=6, own=p, held=inverse_pi, slow_path=1
