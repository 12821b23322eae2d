// log in ASIMD.
#include "asm/asimd/map.inc"

#include "asm/map/log.inc"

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

    map_kernels log, halves=elsewhere, streams=5, own="p, q, input", held=minus_infinity, result=t
