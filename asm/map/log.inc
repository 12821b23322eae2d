// log(x), which it leaves in t.
//
// x = 2^n * (1 + r) with |r| <= 1/3, and y = n ln 2 + r + r^2 * series(r). Two integer instructions
// make 2^-n, and its exponent becomes a float without a conversion. Inputs outside 2^-123 to 2^123
// take 2 * log(sqrt(x)), which also turns negative ones into NaN. The including file has the two
// macros for those far lanes.
#pragma once

#include "asm/coefficients/log.inc"

.macro op_log format
    .if slow
        take_root_of_far_lanes
    .endif
    recall log_pivot
    each unpredicated sub, f32, p, k, x
    each bitwise and, p, p, minus_infinity          // 2^-n: the sign and exponent fields
    recall log_carrier
    each unpredicated trn2, f16, q, p, k            // 2^16 + 127 - n
    multiply_add t, x, p, minus_one                 // r
    recall log_spread
    multiply_add x, q, k, log_offset                // n * spread
    require_under_two x
    series log, p, t, q
    each vmul q, t, t
    recall log_step
    each vfma t, x, k
    each vfma t, p, q
    .if slow
        finish_far_lanes
    .endif
.endm
