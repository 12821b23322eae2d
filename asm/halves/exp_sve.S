// y = exp(x) for f16, in SVE.
#include "asm/sve/map.inc"

#include "asm/halves/exp.inc"

    pattern nine, f16=0x4880

.macro start_exp
    mov gone_wide, #0
.endm

// Each comparison is governed by the last, so they need no combining.
.macro require_under_nine
    facgt ordinary.h, every/z, nine.h, x_0.h
    .if stream_count > 1
        use_streams 1, streams - 1
        each facgt ordinary.h, ordinary/z, nine.h, x.h
        use_streams 0, streams
    .endif
    nots ordinary.b, every/z, ordinary.b
    leave_if ne
.endm

.macro exp_parts
    reduce
    each fetch t, exp_term_3_f16
    each fmla t.h, every/m, x.h, exp_term_4.h
    each fmad t.h, every/m, x.h, exp_term_2.h
    each fmad t.h, every/m, x.h, exp_term_1.h
    each fmad x.h, every/m, t.h, exp_term_0.h
.endm

.macro exp_normal
    exp_parts
    each mla x.h, every/m, power.h, least_normal.h
.endm

.macro exp_any
    exp_parts
    fetch c, exp_rounder_f16
    each sub power.h, power.h, c.h
    each fscale x.h, every/m, x.h, power.h
.endm

    map_kernel exp_f16_sve, exp, half, half, format=f16, streams=7, own=power, \
        held="exp_scale, exp_spread, exp_step, exp_term_0, exp_term_1, exp_term_2, exp_term_4, least_normal, nine", \
        prepare=start_exp
