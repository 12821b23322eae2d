// y = sin(x) and y = cos(x) in ASIMD.
//
// x = n pi + r, with pi in three parts and n an integer (sin) or an integer and a half (cos). Then
// y = +-r * series(r^2). The hot loop takes angles up to 2^16 pi, about 205,887, and
// asm/map/angle.inc reduces those from 2^18 on.
#include "asm/asimd/map.inc"

#include "asm/map/angle.inc"

// Finishes either function from t, whose bit `parity` says whether to negate.
.macro sine_of_remainder function, parity
    fetch c, sin_spread
    multiply_add q, t, c, \function\()_offset
    require_under_two q
    .if slow
        reserve_stack angle_stack
        each str x_q, [sp, #16 * stream]
    .endif
    fetch c, pi_high
    each fmls x.4s, q.4s, c.4s
    each shl t.4s, t.4s, #(31 - \parity)
    fetch c, pi_middle
    each fmls x.4s, q.4s, c.4s
    .if precise
        fetch c, pi_low
        each fmls x.4s, q.4s, c.4s
    .endif
    each eor x.16b, x.16b, t.16b
    .if slow
        each str x_q, [sp, #reduced_angles + 16 * stream]
        mov lane, #16 * stream_count
        reduce_huge_angles \function
        each ldr x_q, [sp, #reduced_angles + 16 * stream]
        release_stack angle_stack
    .endif
    each fmul t.4s, x.4s, x.4s
    series sin, p, t, q
    each fmul x.4s, x.4s, p.4s
.endm

// Worst error in f32: 2.615 ULP, at 4.68217473e32.
.macro op_sin format
    multiply_add t, x, inverse_pi, sin_rounder
    sine_of_remainder sin, parity=0
.endm

// Worst error in f32: 2.678 ULP, at -0.00609201193.
.macro op_cos format
    multiply_add t, x, inverse_pi, cos_rounder
    each bic t.4s, #31
    sine_of_remainder cos, parity=5
.endm

    map_kernels sin, streams=6, own="p, q", held=inverse_pi, slow_path=1
    map_kernels cos, streams=6, own="p, q", held=inverse_pi, slow_path=1
