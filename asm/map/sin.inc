// sin(x) and cos(x).
//
// x = n pi + r, with pi in three parts and n an integer (sin) or an integer and a half (cos). Then
// y = +-r * series(r^2). The hot loop takes angles up to 2^16 pi, about 205,887, which is beyond
// any f16, and asm/map/angle.inc reduces those from 2^18 on.
#pragma once

#include "asm/map/angle.inc"

// Finishes either function from t, whose bit `parity` says whether to negate.
.macro sine_of_remainder function, parity
    recall sin_spread
    multiply_add p, t, k, \function\()_offset
    .if slow
        each bitwise orr, aside, x, x
    .elseif !rough
        require_under_two p
    .endif
    recall pi_high
    each vfms x, p, k
    each shift_left t, (31-\parity)
    recall pi_middle
    each vfms x, p, k
    .if !rough
        recall pi_low
        each vfms x, p, k
    .endif
    each bitwise eor, x, x, t
    .if slow
        reduce_huge_angles \function
    .endif
    each vmul t, x, x
    series sin, p, t, q
    each vmul x, x, p
.endm

.macro op_sin format
    recall inverse_pi
    multiply_add t, x, k, sin_rounder
    sine_of_remainder sin, parity=0
.endm

.macro op_cos format
    recall inverse_pi
    multiply_add t, x, k, cos_rounder
    recall cos_whole_part
    each bitwise and, t, t, k
    sine_of_remainder cos, parity=5
.endm
