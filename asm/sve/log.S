// y = log(x) in SVE, by the method of asm/asimd/log.S.
#include "asm/sve/map.inc"

#include "asm/coefficients/log.inc"

.macro take_root_of_far_lanes
    recall log_usual_start
    each sub aside.s, x.s, k.s
    recall log_usual_count
    cmphs chosen.s, every/z, aside.s, k.s
    each fsqrt x.s, chosen/m, x.s
    each mov aside.d, x.d
.endm

.macro finish_far_lanes
    each fadd x.s, chosen/m, x.s, x.s
    fcmeq chosen.s, every/z, aside.s, #0.0
    recall minus_infinity
    each mov x.s, chosen/m, k.s
    recall infinity
    fcmeq chosen.s, every/z, aside.s, k.s
    each mov x.s, chosen/m, k.s
.endm

.macro op_log format
    .if slow
        take_root_of_far_lanes
    .endif
    recall log_pivot
    each sub p.s, k.s, x.s
    each and p.s, p.s, #0xff800000                  // 2^-n
    recall log_carrier
    each trn2 t.h, p.h, k.h                         // 2^16 + 127 - n
    recall minus_one
    each fmad x.s, every/m, p.s, k.s                // r
    recall log_offset
    each fmad t.s, every/m, log_spread.s, k.s       // n * spread
    require_under_two t
    series log, p, x
    each fmul q.s, x.s, x.s
    recall log_step
    each fmla x.s, every/m, t.s, k.s
    each fmla x.s, every/m, p.s, q.s
    .if slow
        finish_far_lanes
    .endif
.endm

    map_kernels log, streams=6, own="p, q", held=log_spread, slow_path=vectors
