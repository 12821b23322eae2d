// y = log(x) in SVE, by the method of asm/asimd/log.S.
#include "asm/sve/map.inc"

#include "asm/coefficients/log.inc"

.macro take_root_of_far_lanes
    fetch c, log_usual_start
    each sub aside.s, x.s, c.s
    fetch c, log_usual_count
    cmphs chosen.s, every/z, aside.s, c.s
    each fsqrt x.s, chosen/m, x.s
    each mov aside.d, x.d
.endm

.macro finish_far_lanes
    each fadd x.s, chosen/m, x.s, x.s
    fcmeq chosen.s, every/z, aside.s, #0.0
    fetch c, minus_infinity
    each mov x.s, chosen/m, c.s
    fetch c, infinity
    fcmeq chosen.s, every/z, aside.s, c.s
    each mov x.s, chosen/m, c.s
.endm

// Worst error in f32: 3.638 ULP, at 0.882834136.
.macro op_log format
    .if slow
        take_root_of_far_lanes
    .endif
    fetch c, log_pivot
    each sub p.s, c.s, x.s
    each and p.s, p.s, #0xff800000                  // 2^-n
    fetch c, log_carrier
    each trn2 t.h, p.h, c.h                         // 2^16 + 127 - n
    fetch c, minus_one
    each fmad x.s, every/m, p.s, c.s                // r
    fetch c, log_offset
    each fmad t.s, every/m, log_spread.s, c.s       // n * spread
    require_under t, two
    series log, p, x
    each fmul q.s, x.s, x.s
    fetch c, log_step
    each fmla x.s, every/m, t.s, c.s
    each fmla x.s, every/m, p.s, q.s
    .if slow
        finish_far_lanes
    .endif
.endm

    map_kernels log, streams=6, own="p, q", held=log_spread, slow_path=1
