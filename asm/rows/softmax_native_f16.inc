// Passes along rows that stay in f16 arithmetic, where conversions would be most of their cost.
// Each has the effect of its namesake in asm/rows/softmax_rows.inc.
#pragma once

#include "asm/rows/softmax_rows.inc"

    integer_constant f16_minus_infinity, 0xfc00fc00
    integer_constant exponent_field, 0x7f800000

.macro splat_as_f16 reg
    fcvt \reg\()_h, \reg\()_s
    splat_first_lane \reg, f16
.endm

// Takes whole rows: it ignores what `max` held.
.macro define_native_max name
begin_pass softmax_\name
    registers 4, "x", "max, valid"
    open_batch half, masked=1
    open_operand from, BATCH_FROM, half
label row
    fetch max, f16_minus_infinity
    walk_row take_native_max
    max_of_lanes max, f16
    fcvt max_s, max_h
    str max_s, [stats, #STATS_MAX]
    next_stats_row row, from
    ret
end_pass
.endm

.macro take_native_max
    read_halves x, from
    max_of_streams x, f16
    max_of_valid max, x_0, f16
.endm

// The factor, rounded to f16, would take the error to 2 ULP and beyond. Split as (1 + excess) *
// power, with excess in [-0.5, 0) and power a power of two, it keeps the error under 1.9 ULP.
.macro define_native_scale name
begin_pass softmax_\name
    registers 4, "x", "excess, power, exponent, one"
    open_batch half
    open_operand to, BATCH_TO, half
    load_four_copies exponent, exponent_field
    fmov one_s, #1.0
label row
    ldr excess_s, [stats, #STATS_FACTOR]
    and power_v.8b, excess_v.8b, exponent_v.8b
    fadd power_s, power_s, power_s
    fdiv excess_s, excess_s, power_s
    fsub excess_s, excess_s, one_s
    splat_as_f16 power
    splat_as_f16 excess
    walk_row native_scale_streams
    next_stats_row row, to
    ret
end_pass
.endm

.macro native_scale_streams
    load_streams half, x, to
    each vfma x, x, excess, f16
    each vmul x, x, power, f16
    write_from_f32 half, x, x, to
.endm

// Both differences and the rounded logarithm are no larger than the result, so it errs by 1.5 ULP.
.macro define_native_subtract name
begin_pass softmax_\name
    registers 4, "x", "shift, factor"
    open_batch half
    open_operand from, BATCH_FROM, half
    open_operand to, BATCH_TO, half
label row
    ldr shift_s, [stats, #STATS_SHIFT]
    ldr factor_s, [stats, #STATS_FACTOR]
    splat_as_f16 shift
    splat_as_f16 factor
    walk_row native_subtract_streams
    next_stats_row row, from, to
    ret
end_pass
.endm

.macro native_subtract_streams
    read_halves x, from
    each vsub x, x, shift, f16
    each vsub x, x, factor, f16
    write_from_f32 half, x, x, to
.endm
