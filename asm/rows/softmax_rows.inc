// Softmax's passes along contiguous rows, or pieces of them. Each row has the lane of the row
// statistics with its index.
#pragma once

#include "asm/rows/softmax_statistics.inc"

.macro next_stats_row place, pointers:vararg
    add stats, stats, #4
    next_row \place, \pointers
.endm

// ---- The first pass

// Raises `max` to the maximum of `from`.
.macro define_max name, type
begin_pass softmax_\name
    registers 4, "x, next", "max, valid"
    open_batch \type, masked=1
    open_operand from, BATCH_FROM, \type
label row
    max_of_row \type
    next_stats_row row, from
    ret
end_pass
.endm

.macro max_of_row type
    splat max, stats, STATS_MAX
    walk_row "take_max \type", eight="take_max_of_eight \type"
    max_of_lanes max
    str max_s, [stats, #STATS_MAX]
.endm

.macro read_eight type
    load_streams \type, x, from
    load_streams \type, next, from, skip=4
    advance \type, from, 8
    widen_streams \type, x
    widen_streams \type, next
.endm

// With four vectors a step, `max` would wait on itself on cores with three load pipes.
.macro take_max_of_eight type
    read_eight \type
    each vmax x, next
    max_of_streams x
    vmax max, x_0
.endm

.macro take_max type
    read_as_f32 \type, x, from
    max_of_streams x
    max_of_valid max, x_0
.endm

    row_start .req x6
    last_element .req x7                // its offset in a row
    end_word .req w9
    small_word .req w16

    constant no_squares, 0
    constant bound_squared, 3600.0
#define SMALL_LOGIT 0x41800000          // 16
#define BODIES_PER_CHECK 16

// Takes whole rows of f32. One whose logits are all within 60 of 0 is bounded: its terms need
// neither a maximum nor a clamp. Sums of squares prove that in one instruction a vector. Any other
// row gets its maximum, and masked or large ones mostly show themselves by their two ends.
.macro define_survey name
begin_pass softmax_\name
    survey_registers
    open_batch f32, masked=1
    open_operand from, BATCH_FROM, f32
    add last_element, columns, rest
    sub last_element, last_element, #1
    open_survey
label row
    survey_row
    mov end_word, #-1
    str end_word, [stats, #STATS_NOTE]
    next_stats_row row, from
    ret
label start_again
    mov from, row_start
label unbounded
    max_of_row f32
    next_stats_row row, from
    ret
end_pass
.endm

.macro survey_registers
    registers 4, "x, next, squares, more_squares", "max, limit, valid"
.endm

.macro open_survey
    pooled bound_squared, 1
    load_limit pool, AT(bound_squared, 1)
    mov small_word, #(SMALL_LOGIT << 1)
.endm

// Unless the row is bounded, jumps to the function's `unbounded`, or once `from` has moved, to its
// `start_again`.
.macro survey_row
    ldr end_word, [from, last_element, lsl #2]
    cmp small_word, end_word, lsl #1
    jump b.ls, unbounded
    ldr end_word, [from]
    cmp small_word, end_word, lsl #1
    jump b.ls, unbounded
    mov row_start, from
    clear_squares
    walk_row add_squares, check_and_clear_squares, BODIES_PER_CHECK, eight=add_eight_squares
    check_squares
.endm

.macro clear_squares
    each fetch squares, no_squares
    each fetch more_squares, no_squares
.endm

.macro add_squares
    read_as_f32 f32, x, from
    each vfma squares, x, x
.endm

.macro add_eight_squares
    read_eight f32
    each vfma squares, x, x
    each vfma more_squares, next, next
.endm

.macro check_squares
    each vmax squares, more_squares
    max_of_streams squares
    compare_lanes squares_0, x_0
    jump IF_ANY_REACHES, start_again
.endm

.macro check_and_clear_squares
    check_squares
    clear_squares
.endm

// ---- The second pass

    left_out .req w6                    // not 0 once a row's sum has left its maximum out

// Adds the terms of `from` to `sum`. What else it does is its `work`:
//
//     store       stores the terms in `to`, as type `stored`
//     overlap     that, and multiplies `other`, an earlier batch's terms, by `factor`: the loads
//                 and stores of scaling then hide behind this batch's arithmetic
//     sum         for log-softmax: stores none, and leaves the largest out
//
// A pass that is `folded` follows the prepare that is, and gives each row the cheapest loop that it
// allows. `type` sets the terms' precision, and is that of `from` too unless `input` is given.
.macro define_terms name, type, work, folded=0, stored=f32, input
    .ifb \input
        define_terms \name, \type, \work, \folded, \stored, \type
        .exitm
    .endif
begin_pass softmax_\name
    open_term_operands \type, \work, \input
    .if \folded
        open_terms
        open_magic
    .else
        open_shifted_terms \type
    .endif
    vzero total
label row
    ldr sum_s, [stats, #STATS_SUM]
    .if \folded
        folded_row \type, \work
    .else
        splat shift, stats, STATS_SHIFT
        walk_terms \type, \work, \stored, \input, shifted=1
    .endif
label row_done
    cmp vectors, #(4 * BLOCKS_PER_CARRY)
    jump b.ls, no_carries
    vadd sum, sum, total
    vzero total
label no_carries
    sum_of_lanes sum
    str sum_s, [stats, #STATS_SUM]
    .ifc \work, sum
        next_stats_row row, from
    .endif
    .ifc \work, store
        next_stats_row row, from, to
    .endif
    .ifc \work, overlap
        next_stats_row row, from, to, other
    .endif
    .if \folded
        close_magic
    .endif
    ret
end_pass
.endm

.macro open_term_operands type, work, input
    .ifc \work, sum
        term_registers 4, sum, total, shift, limit
    .else
        term_registers 4, sum, total, shift, factor
    .endif
    open_batch \type, masked=1
    open_operand from, BATCH_FROM, \input
    ldr ahead, [batch, #BATCH_AHEAD]
    .ifnc \work, sum
        open_operand to, BATCH_TO, \type
    .endif
    .ifc \work, overlap
        open_operand other, BATCH_OTHER, f32
    .endif
.endm

.macro folded_row type, work
    .ifc \work, overlap
        splat factor, stats, STATS_FACTOR
    .endif
    .ifc \work, sum
        ldr left_out, [stats, #STATS_NOTE]
        load_limit stats, STATS_FACTOR
    .else
        ldr scratch_word, [stats, #STATS_NOTE]
        jump cbz, unbounded, scratch_word
        use_plain_magic bounded
        walk_terms \type, \work, f32, \type, shifted=0, clamp=none
        jump b, row_done
label unbounded
    .endif
    add magic_at, stats, #STATS_MAGIC
    splat z_0, magic_at
    splat low, stats, STATS_MAX
    set_magic z_0
    fetch x_0, centre
    fetch x_1, reach_f32
    vadd centred_magic, z_0, x_0
    vadd low, low, x_1
    ldr scratch_word, [stats, #STATS_SHIFT]
    jump cbz, unshifted, scratch_word
    landmark slow_path
    splat shift, stats, STATS_SHIFT
    walk_terms \type, \work, f32, \type, shifted=1
    jump b, row_done
label unshifted
    walk_terms \type, \work, f32, \type, shifted=0
.endm

.macro walk_terms type, work, stored, input, shifted, clamp=fmax
    walk_row "add_terms \type, \work, \stored, \input, \shifted, \clamp", \
        "carry_into total, sum, x_0", BLOCKS_PER_CARRY
.endm

.macro add_terms type, work, stored, input, shifted, clamp
    prefetch_ahead
    read_as_f32 \input, x, from
    load_magic
    .if \shifted
        each vsub x, x, shift
    .endif
    .ifc \work, sum
        add_terms_but_largest \type
        .exitm
    .endif
    .ifc \work, overlap
        compute_terms \type, "scale_streams f32, f32, other,", \clamp
    .else
        compute_terms \type, clamp=\clamp
    .endif
    .ifc \type, f32
        write_from_f32 f32, term, x, to
        add_streams sum, term, x
    .else
        add_streams sum, term, x        // first, because narrowing overwrites the terms
        write_from_f32 \stored, term, x, to
    .endif
.endm

// Only the first vectors whose terms add up to the largest, in some lane, are searched for it. Either
// it is among them, or the other terms come to as much and nothing is lost beside it.
.macro add_terms_but_largest precision
    compute_sum_of_terms \precision
    cbnz left_out, L(plain\@)
    compare_lanes BLOCK_SUM, x_1
    IF_ALL_UNDER L(plain\@)
    add_terms_below_limit
    mov left_out, #1
    b L(added\@)
L(plain\@):
    vadd sum, sum, BLOCK_SUM
L(added\@):
.endm

// The terms of a batch of short rows, as one run, between the passes of asm/asimd/softmax_short.S.
// They replace the shifted logits in `other`. For `log`, those are in `to`, and the clamp is SMIN,
// which does what FMAX does and also takes the maxima, which are +0, down to `low`. The term of 0
// then follows the others.
.macro define_flat_terms name, log
begin_pass softmax_\name
    term_registers 4, sum
    ldp rows, columns, [batch, #BATCH_ROWS]
    ldr to, [batch, #BATCH_OTHER]
    .if \log
        ldr from, [batch, #BATCH_TO]
    .else
        mov from, to
    .endif
    ldr scratch, [batch, #BATCH_FROM]
    ldr ahead, [batch, #BATCH_AHEAD]
    add ahead, ahead, scratch
    sub ahead, ahead, from
    mul columns, columns, rows
    address_of pool, pool
    divide_line f32, columns, vectors
    open_shifted_terms f32
    .if \log
        use_streams 0, 1
        vzero x_0
        compute_terms f32, clamp=none
        str term_0_s, [to, columns, lsl #2]
        walk_row "store_terms smin"
    .else
        walk_row "store_terms fmax"
    .endif
    ret
end_pass
.endm

.macro store_terms clamp
    prefetch_ahead
    read_as_f32 f32, x, from
    load_magic
    compute_terms f32, clamp=\clamp
    write_from_f32 f32, term, x, to
.endm

// ---- The last pass

// Multiplies `to` by `factor`, in place. If `capped`, a row whose `total` is not 0 stops at 1.
.macro define_scale name, type, stored, capped=0
begin_pass softmax_\name
    registers 4, "x", "factor, cap"
    open_batch \type
    open_operand to, BATCH_TO, \type
label row
    splat factor, stats, STATS_FACTOR
    .if \capped
        ldr scratch_word, [stats, #STATS_TOTAL]
        jump cbnz, slow_path, scratch_word
    .endif
    walk_row "scale_streams \type, \stored, to, x"
    next_stats_row row, to
    ret
    .if \capped
label slow_path
        fetch cap, unity
        walk_row "scale_streams f32, f32, to, x, cap"
        next_stats_row row, to
        ret
    .endif
end_pass
.endm

.macro scale_streams type, stored, pointer, reg, cap
    load_streams \type, \reg, \pointer
    widen_streams \type, \reg
    each vmul \reg, \reg, factor
    .ifnb \cap
        each vmin \reg, \cap
    .endif
    write_from_f32 \stored, \reg, \reg, \pointer
.endm

// to = (from - shift) - factor, which is log-softmax.
.macro define_subtract name, type, stored
begin_pass softmax_\name
    registers 4, "x", "shift, factor"
    open_batch \type
    open_operand from, BATCH_FROM, \type
    open_operand to, BATCH_TO, \type
label row
    splat shift, stats, STATS_SHIFT
    splat factor, stats, STATS_FACTOR
    walk_row "subtract_streams \type, \stored"
    next_stats_row row, from, to
    ret
end_pass
.endm

.macro subtract_streams type, stored
    read_as_f32 \type, x, from
    each vsub x, x, shift
    each vsub x, x, factor
    write_from_f32 \stored, x, x, to
.endm
