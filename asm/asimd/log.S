// y = log(x) in ASIMD.
//
// x = 2^n * (1 + r) with |r| <= 1/3, and y = n ln 2 + r + r^2 * series(r). Two integer instructions
// make 2^-n, and its exponent becomes a float without a conversion. Inputs outside 2^-123 to 2^123
// take 2 * log(sqrt(x)), which also turns negative ones into NaN.
#include "asm/asimd/map.inc"
#include "asm/coefficients/log.inc"

// Sets q in the lanes whose input is outside 2^-123 to 2^123.
.macro find_far_lanes
    recall log_usual_start
    each sub q.4s, input.4s, k.4s
    recall log_usual_count
    each cmhs q.4s, q.4s, k.4s
.endm

.macro take_root_of_far_lanes
    each mov input.16b, x.16b
    find_far_lanes
    each fsqrt p.4s, x.4s
    each bit x.16b, p.16b, q.16b
.endm

.macro finish_far_lanes
    find_far_lanes
    each and q.16b, q.16b, t.16b
    each fadd t.4s, t.4s, q.4s
    each fcmeq q.4s, input.4s, #0.0
    each bit t.16b, minus_infinity.16b, q.16b
    recall infinity
    each fcmeq q.4s, input.4s, k.4s
    each bit t.16b, k.16b, q.16b
.endm

.macro op_log format
    .if slow
        take_root_of_far_lanes
    .endif
    recall log_pivot
    each sub p.4s, k.4s, x.4s
    each and p.16b, p.16b, minus_infinity.16b       // 2^-n: the sign and exponent fields
    recall log_carrier
    each trn2 q.8h, p.8h, k.8h                      // 2^16 + 127 - n
    multiply_add t, x, p, minus_one                 // r
    recall log_spread
    multiply_add x, q, k, log_offset                // n * spread
    require_under_two x
    series log, p, t, q
    each fmul q.4s, t.4s, t.4s
    recall log_step
    each fmla t.4s, x.4s, k.4s
    each fmla t.4s, p.4s, q.4s
    .if slow
        finish_far_lanes
    .endif
.endm

    map_kernels log, streams=5, own="p, q, input", held=minus_infinity, result=t
