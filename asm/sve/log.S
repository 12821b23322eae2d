// log in SVE.
#include "asm/sve/map.inc"

#include "asm/map/log.inc"

.macro take_root_of_far_lanes
    recall log_usual_start
    each sub aside.s, x.s, k.s
    recall log_usual_count
    cmphs chosen.s, every/z, aside.s, k.s
    each fsqrt x.s, chosen/m, x.s
    each mov aside.d, x.d
.endm

.macro finish_far_lanes
    each fadd t.s, chosen/m, t.s, t.s
    fcmeq chosen.s, every/z, aside.s, #0.0
    each mov t.s, chosen/m, minus_infinity.s
    recall infinity
    fcmeq chosen.s, every/z, aside.s, k.s
    each mov t.s, chosen/m, k.s
.endm

    map_kernels log, halves=elsewhere, streams=6, own="p, q", held=minus_infinity, result=t, \
        slow_path=vectors
