// The steps between softmax's passes. They take a pass's arguments, and work on the row statistics
// alone, four rows to a vector:
//
//     after         max        shift    magic    sum, total    factor
//     start         -inf                         0
//     max pass      m
//     prepare       m - shift  0 or m   set                    for log, the largest term
//     term pass                                  add up
//     finish                                                   1 / sum
//     log finish               m                               log(sum / largest term)
//
// The max and term passes merge a piece of a row into what is there. `note` starts as 0. In softmax
// it marks a bounded row; in log-softmax it counts the maxima that the sum leaves out.
//
// Terms are scaled so that the largest is near 2^64, and x is clamped to 110 below the maximum. A
// clamped entry then vanishes from the sum, and dividing by the sum underflows it to exactly 0.
// Terms that are to be stored as f16 are instead near 1, and vanish in that conversion.
//
// A maximum of NaN or +inf leaves NaN in `max`, and so in the results. One of -inf counts as 0.
#pragma once

#include "asm/rows/softmax.h"
#include "asm/rows/softmax_finish.inc"

    constant minus_infinity, -inf
    constant reach_f32, -110.0
    constant reach_bf16, -110.0
    constant reach_f16, -87.0
    constant foldable, 32768.0          // beyond this, magic would leave its binade in SVE

// Readies compute_terms for a magic that is the same in every row.
.macro use_plain_magic name
    pooled plain_magic_\name, 8
    add magic_at, pool, #AT(plain_magic_\name, 8)
    splat z_0, magic_at
    fetch x_0, centre
    vadd centred_magic, z_0, x_0
.endm

// The same, with the clamp, for rows that have had their maximum subtracted.
.macro open_shifted_terms type
    open_terms
    use_plain_magic \type
    fetch low, reach_\type
.endm

.macro begin_step name
    begin_pass softmax_\name
    ldr rows, [batch, #BATCH_ROWS]
    address_of pool, pool
.endm

.macro next_four_rows
    add stats, stats, #16
    subs rows, rows, #4
    jump b.gt, four_rows
.endm

.macro define_start name
begin_step \name
    registers 1, "zero", "nothing"
    load_four_copies nothing, minus_infinity
    vzero zero_0
label four_rows
    str nothing_q, [stats, #STATS_MAX]
    str zero_0_q, [stats, #STATS_SUM]
    str zero_0_q, [stats, #STATS_NOTE]
    next_four_rows
    ret
end_pass
.endm

.macro open_step_terms
    open_all_lanes
    open_terms
    load_four_copies centre, centre
.endm

// term_0 = the term of each row's x_0, with the bits that a pass gives it.
.macro compute_step_terms precision, clamp
    ldr z_0_q, [stats, #STATS_MAGIC]
    fadd centred_magic_v.4s, z_0_v.4s, centre_v.4s
    compute_terms \precision, clamp=\clamp
.endm

// `type` is that of the stored terms. If `folded`, a moderate maximum goes into the rounding
// constant, which saves a subtraction for every element. Log-softmax gives the `precision` of its terms.
.macro define_prepare name, type, folded=0, precision
begin_step \name
    term_registers 1, shift, rate, origin, centre, limit, nothing, zero
    load_four_copies origin, plain_magic_\type
    load_four_copies nothing, minus_infinity
    vzero zero
    .ifnb \precision
        open_step_terms
        .if !\folded                    // the largest term is then that of 0, in every row
            use_plain_magic \type
            vzero x_0
            compute_terms \precision, clamp=none
        .endif
    .endif
    .if \folded
        load_four_copies rate, softmax_log2e
        load_four_copies limit, foldable
        load_four_copies centre, centre
        fadd origin_v.4s, origin_v.4s, centre_v.4s
    .endif
label four_rows
    ldr shift_q, [stats, #STATS_MAX]
    fcmeq x_0_v.4s, shift_v.4s, nothing_v.4s
    bic x_0_v.16b, shift_v.16b, x_0_v.16b
    .if \folded
        facgt shift_v.4s, limit_v.4s, x_0_v.4s
        bic shift_v.16b, x_0_v.16b, shift_v.16b
        fsub x_0_v.4s, x_0_v.4s, shift_v.4s
        // Rounding the centred magic, not the plain one, keeps their difference exact.
        mov centred_magic_v.16b, origin_v.16b
        fmls centred_magic_v.4s, x_0_v.4s, rate_v.4s
        fsub z_0_v.4s, centred_magic_v.4s, centre_v.4s
        str shift_q, [stats, #STATS_SHIFT]
        str z_0_q, [stats, #STATS_MAGIC]
    .else
        str x_0_q, [stats, #STATS_SHIFT]
        str origin_q, [stats, #STATS_MAGIC]
        fsub x_0_v.4s, x_0_v.4s, x_0_v.4s
        .ifc \type, bf16
            bic x_0_v.4s, #0x80, lsl #8         // or rounding could carry out of a NaN's payload
        .endif
    .endif
    str x_0_q, [stats, #STATS_MAX]
    str zero_q, [stats, #STATS_TOTAL]
    .ifnb \precision
        .if \folded
            compute_terms \precision, clamp=none
        .endif
        str term_0_q, [stats, #STATS_FACTOR]
    .endif
    next_four_rows
    ret
end_pass
.endm

// Follows `prepare`, and replaces the logit in `sum` with its term.
.macro define_sinks name, type
begin_step \name
    term_registers 1, centre, reach, shift
    open_step_terms
    load_four_copies reach, reach_\type
label four_rows
    ldr x_0_q, [stats, #STATS_SUM]
    ldr shift_q, [stats, #STATS_SHIFT]
    ldr low_q, [stats, #STATS_MAX]
    fsub x_0_v.4s, x_0_v.4s, shift_v.4s
    fadd low_v.4s, low_v.4s, reach_v.4s
    compute_step_terms \type, fmax
    str term_0_q, [stats, #STATS_SUM]
    next_four_rows
    ret
end_pass
.endm

// The Kahan step between the term passes over a row's pieces.
.macro define_carry name
begin_step \name
    registers 1, "sum", "total, spare"
label four_rows
    ldr sum_0_q, [stats, #STATS_SUM]
    ldr total_q, [stats, #STATS_TOTAL]
    carry_into total, sum_0, spare
    str sum_0_q, [stats, #STATS_SUM]
    str total_q, [stats, #STATS_TOTAL]
    next_four_rows
    ret
end_pass
.endm

.macro read_sum
    ldr sum_q, [stats, #STATS_SUM]
    ldr total_q, [stats, #STATS_TOTAL]
    fadd sum_v.4s, sum_v.4s, total_v.4s
.endm

// sum = the whole sum, but at least `floor`, which lifts that of an empty row; or NaN if `max` is.
.macro read_lifted_sum floor
    ldr spare_q, [stats, #STATS_MAX]
    fsub spare_v.4s, spare_v.4s, spare_v.4s
    fadd spare_v.4s, spare_v.4s, \floor\()_v.4s
    read_sum
    fmax sum_v.4s, spare_v.4s, sum_v.4s
.endm

// For a largest term whose significand is under 1.5: that of any row that is not folded, and in SVE
// of those that are. Every finish returns whether a row needs the scale pass's cap.
.macro define_plain_finish name, type, may_be_bounded=0
begin_step \name
    registers 1, "floor", "sum, total, spare, one, unbounded"
    load_four_copies one, unity
label four_rows
    load_four_copies floor_0, below_any_sum_\type
    .if \may_be_bounded
        ldr unbounded_q, [stats, #STATS_NOTE]
        mvn unbounded_v.16b, unbounded_v.16b
        and floor_0_v.16b, floor_0_v.16b, unbounded_v.16b
        read_lifted_sum floor_0
        invert_sum total, sum, one, spare, where=unbounded
    .else
        read_lifted_sum floor_0
        invert_sum total, sum, one, spare
    .endif
    str total_q, [stats, #STATS_FACTOR]
    next_four_rows
    mov w0, #0
    ret
end_pass
.endm

// Here the largest term may have any significand. For a few of them no factor gives 1, only
// 1 + 2^-23. Where such a term is the whole sum, `total` is left non-zero to ask for the cap.
.macro define_checked_finish name
begin_step \name
    term_registers 1, centre, sum, total, spare, one, lone, any_cap
    open_step_terms
    load_four_copies one, unity
    vzero any_cap
label four_rows
    ldr x_0_q, [stats, #STATS_MAX]
    ldr lone_q, [stats, #STATS_NOTE]
    compute_step_terms f32, none
    bic term_0_v.16b, term_0_v.16b, lone_v.16b  // a bounded row's largest term is not known
    read_lifted_sum term_0
    fcmeq lone_v.4s, sum_v.4s, term_0_v.4s
    invert_sum total, sum, one, spare, where=lone
    str total_q, [stats, #STATS_FACTOR]
    fmul total_v.4s, total_v.4s, term_0_v.4s
    fcmgt total_v.4s, total_v.4s, one_v.4s
    str total_q, [stats, #STATS_TOTAL]
    orr any_cap_v.16b, any_cap_v.16b, total_v.16b
    next_four_rows
    umaxv any_cap_s, any_cap_v.4s
    fmov w0, any_cap_s
    and w0, w0, #1
    ret
end_pass
.endm

// A confident row's logarithm is as small as its other terms, so it is log(1 + s), with s made
// without the largest. `note` is minus the number of maxima that the sum left out, and with
// `plus_columns`, the row's length has been added to that.
.macro define_log_finish name, plus_columns=0
begin_step \name
    registers 1, "max", "sum, total, note, largest, offset"
    add to, stats, #STATS_FACTOR
    .if \plus_columns
        ldr columns, [batch, #(BATCH_ROWS + 8)]
        sub scratch, columns, #1
        dup offset_v.4s, scratch_word
    .else
        movi offset_v.16b, #0xff
    .endif
label four_rows
    ldr max_0_q, [stats, #STATS_MAX]
    ldr total_q, [stats, #STATS_SHIFT]
    fadd max_0_v.4s, max_0_v.4s, total_v.4s
    str max_0_q, [stats, #STATS_SHIFT]
    ldr largest_q, [stats, #STATS_FACTOR]
    ldr note_q, [stats, #STATS_NOTE]
    sub note_v.4s, offset_v.4s, note_v.4s
    scvtf note_v.4s, note_v.4s
    read_sum
    fmla sum_v.4s, note_v.4s, largest_v.4s
    fdiv sum_v.4s, sum_v.4s, largest_v.4s
    str sum_q, [stats, #STATS_FACTOR]
    next_four_rows
    mov stats, to
    branch_to b, softmax_logarithms_asimd
end_pass
.endm
