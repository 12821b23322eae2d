// y = exp(x) for f16 in 16-bit lanes: 2^n times a quartic, from scripts/fit/exp_f16.c. FEXPA's
// entries are too coarse to help, so both instruction sets do the same, and give the same bits.
//
// Within 9 of 0 the result is normal, and n is simply added to its exponent. The slow path
// takes a few instructions more.
//
// The including file gives require_within_nine, exp_normal and exp_any.
#pragma once

#include "asm/coefficients/exp_f16.inc"

    pattern least_normal, f16=0x0400    // as an integer, 1 in the exponent field

// Puts n in the low bits of `power`, n * spread in t, and the remainder in x.
.macro reduce
    each fetch power, exp_rounder_f16
    each vfma power, x, exp_scale, f16
    each fetch t, exp_offset_f16
    each vfma t, power, exp_spread, f16
    each predicated fmls, f16, x, t, exp_step
.endm

.macro op_exp format
    .if slow
        fetch c, exp_lowest_f16
        each vmax x, c, f16
        fetch c, exp_highest_f16
        each vmin x, c, f16
        exp_any
    .else
        require_within_nine
        exp_normal
    .endif
.endm
