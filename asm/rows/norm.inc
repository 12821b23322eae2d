// The row passes of RMS norm and layer norm, for either instruction set. c/rows/norm.c puts them in
// order. Each is, for a64k_norm_NAME_TYPE_VARIANT,
//
//     void pass(const a64k_norm_batch *batch, a64k_moments *moments)
//
//     squares            sets `squares`
//     moments            sets `sum` and `squares`, with a centre of 0
//     central_moments    likewise, about the centre that is there
//     scale              to = from * (factor * weight)
//     standardise        to = (from - centre) * (factor * weight)
//     standardise_bias   that, plus the bias
//
// The factor goes into the weight first, so that nothing underflows before the result does.
#pragma once

#include "asm/rows/norm.h"
#include "asm/rows/pass.inc"

    bias .req x16

// ---- Reducing

// `add` is the macro that adds vectors to the accumulators, and `eight` one that takes twice as
// many. `prepare` may set the registers `held` and `zero` for them, here and in define_rewrite.
// After `period` of either comes a Kahan step. That is 16 additions to a lane, which bounds a
// sum's relative error by 22 * 2^-24 at any length.
//
// Without `with_sum`, `sum` holds more squares: on a core with three load pipes, four accumulators
// would wait on themselves.
.macro define_moments name, type, with_sum, add, eight, period=16, central=0, prepare
begin_pass \name
    registers 4, "x, t, squares, sum", \
        "square_total, square_rest, sum_total, sum_rest, centre, held, zero, valid"
    open_batch \type, masked=\central
    open_operand from, BATCH_FROM, \type
    \prepare
label row
    clear_accumulators
    vzero square_total
    vzero square_rest
    .if \with_sum
        vzero sum_total
        vzero sum_rest
    .endif
    .if \central
        splat centre, stats, MOMENTS_CENTRE
    .endif
    walk_row "\add", "carry_moments \with_sum", \period, "\eight"
    collect_accumulators \with_sum
    store_total square, MOMENTS_SQUARES
    .if \with_sum
        store_total sum, MOMENTS_SUM
    .endif
    .if \with_sum && !\central
        str wzr, [stats, #MOMENTS_CENTRE]
    .endif
    add stats, stats, #4
    next_row row, from
    ret
end_pass
.endm

.macro clear_accumulators
    each vzero squares
    each vzero sum
.endm

.macro collect_accumulators with_sum
    .if \with_sum
        add_streams sum_rest, sum, sum
    .else
        each vadd squares, squares, sum
    .endif
    add_streams square_rest, squares, squares
.endm

.macro carry_moments with_sum
    collect_accumulators \with_sum
    carry_into square_total, square_rest, t_0
    .if \with_sum
        carry_into sum_total, sum_rest, t_0
    .endif
    clear_accumulators
.endm

.macro store_total name, offset
    vadd t_0, \name\()_total, \name\()_rest
    sum_of_lanes t_0
    str t_0_s, [stats, #\offset]
.endm

.macro add_squares type
    read_as_f32 \type, x, from
    each vfma squares, x, x
.endm

.macro add_eight_squares type
    load_streams \type, x, from
    widen_streams \type, x
    each vfma squares, x, x
    load_streams \type, x, from, skip=4
    .if element_shift_\type == lane_shift_\type
        advance \type, from, 8
    .else                               // too far for one ADDPL
        advance \type, from, 4
        advance \type, from, 4
    .endif
    widen_streams \type, x
    each vfma sum, x, x
.endm

.macro add_moments type, central=0
    read_as_f32 \type, x, from
    .if \central && partial
        vsub t_0, x_0, centre
        vzero x_0
        add_valid x_0, t_0
    .elseif \central
        each vsub x, x, centre
    .endif
    each vadd sum, sum, x
    each vfma squares, x, x
.endm

// ---- Rewriting

// `rewrite` is the macro that does vectors. Where there are no weights, `unweighted` first sets the
// registers that it would have made of them.
.macro define_rewrite name, type, centred, biased, rewrite, prepare, unweighted=gain_by_factor
begin_pass \name
    registers 4, "x, gain, t, u, v", "centre, factor, held, zero"
    open_batch \type
    open_operand from, BATCH_FROM, \type
    open_operand to, BATCH_TO, \type
    \prepare
label row
    ldr other, [batch, #BATCH_OTHER]
    .if \biased
        ldr bias, [batch, #NORM_BIAS]
    .endif
    .if \centred
        splat centre, stats, MOMENTS_CENTRE
    .endif
    splat factor, stats, MOMENTS_FACTOR
    jump cbnz, weighted, other
    \unweighted
label weighted
    walk_row "\rewrite \centred, \biased"
    add stats, stats, #4
    next_row row, from, to
    ret
end_pass
.endm

.macro gain_by_factor
    each bitwise orr, gain, factor, factor
.endm

.macro rewrite_streams type, centred, biased
    read_as_f32 \type, x, from
    cbz other, L(unweighted\@)
    read_as_f32 \type, gain, other
    each vmul gain, gain, factor
L(unweighted\@):
    .if \centred
        each vsub x, x, centre
    .endif
    .if \biased
        read_as_f32 \type, t, bias
        each vfma t, x, gain
    .else
        each vmul t, x, gain
    .endif
    write_from_f32 \type, t, x, to
.endm

.macro define_widened_passes type
    define_moments norm_squares_\type, \type, 0, "add_squares \type", "add_eight_squares \type"
    define_moments norm_moments_\type, \type, 1, "add_moments \type"
    define_rewrite norm_scale_\type, \type, 0, 0, "rewrite_streams \type,"
    define_rewrite norm_standardise_\type, \type, 1, 0, "rewrite_streams \type,"
    define_rewrite norm_standardise_bias_\type, \type, 1, 1, "rewrite_streams \type,"
.endm

    define_widened_passes f32
    define_widened_passes f16
    .irp type, f32, f16, bf16
        define_moments norm_central_moments_\type, \type, 1, "add_moments \type, 1", central=1
    .endr

// ---- bf16, in whole vectors. Their even and odd elements become f32 by TRN1 and TRN2, which any
// pipe can run; the shifts that keep elements in order would have one or two pipes to themselves.

    integer_constant half_bf16_step, 0x8000

.macro hold_bf16_constants
    vzero zero
    fetch held, half_bf16_step
.endm

.macro read_bf16 even, odd, pointer
    read_halves \even, \pointer
    each unpredicated trn2, bf16, \odd, zero, \even
    each unpredicated trn1, bf16, \even, zero, \even
.endm

// Rounds to nearest, with ties away from zero.
.macro write_bf16 even, odd, pointer
    each unpredicated add, f32, \even, \even, held
    each unpredicated add, f32, \odd, \odd, held
    each unpredicated trn2, bf16, \even, \even, \odd
    write_from_f32 half, \even, \even, \pointer
.endm

.macro add_bf16_squares
    read_bf16 x, t, from
    each vfma squares, x, x
    each vfma sum, t, t
.endm

.macro add_bf16_moments
    read_bf16 x, t, from
    each vfma squares, x, x
    each vadd x, x, t
    each vfma squares, t, t
    each vadd sum, sum, x
.endm

.macro gain_both_by_factor
    gain_by_factor
    each bitwise orr, u, factor, factor
.endm

.macro rewrite_bf16 centred, biased
    read_bf16 x, t, from
    cbz other, L(unweighted\@)
    read_bf16 gain, u, other
    each vmul gain, gain, factor
    each vmul u, u, factor
L(unweighted\@):
    .if \centred
        each vsub x, x, centre
        each vsub t, t, centre
    .endif
    .if \biased
        load_streams half, v, bias
        each unpredicated trn1, bf16, v, zero, v
        each vfma v, x, gain
        read_halves x, bias
        each unpredicated trn2, bf16, x, zero, x
        each vfma x, t, u
        write_bf16 v, x, to
    .else
        each vmul x, x, gain
        each vmul t, t, u
        write_bf16 x, t, to
    .endif
.endm

.macro define_bf16_rewrite name, centred, biased
    define_rewrite \name, half, \centred, \biased, rewrite_bf16, hold_bf16_constants, \
        gain_both_by_factor
.endm

    define_moments norm_squares_bf16, half, 0, add_bf16_squares, prepare="vzero zero"
    define_moments norm_moments_bf16, half, 1, add_bf16_moments, period=8, prepare="vzero zero"
    define_bf16_rewrite norm_scale_bf16, 0, 0
    define_bf16_rewrite norm_standardise_bf16, 1, 0
    define_bf16_rewrite norm_standardise_bias_bf16, 1, 1
