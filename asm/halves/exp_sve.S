// y = exp(x) for f16, in SVE.
#include "asm/halves/sve.inc"

#include "asm/halves/exp.inc"

    pattern nine, f16=0x4880

.macro require_within_nine
    require_at_most x, nine_f16
.endm

.macro exp_parts
    reduce
    each fetch t, exp_term_3_f16
    fetch c, exp_term_4_f16
    each fmla t.h, every/m, x.h, c.h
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
        held="exp_scale, exp_spread, exp_step, least_normal, exp_term_0, exp_term_1, exp_term_2"
