// Softmax's passes along contiguous rows: each line of the block is a row, or a piece of one, and
// has the lane of a64k_row_stats with its index.
#pragma once

#include "asm/rows/statistics.inc"

.macro next_row label, pointers:vararg
    add stats, stats, #4
    next_line \label, \pointers
.endm

// Raises `max` to the maximum of `from`.
.macro define_max name, type
begin_pass \name
    registers 4, "x, next", "max, valid"
    open_block \type, masked=1
    open_operand from, BLOCK_FROM, \type
1:  splat max, stats, STATS_MAX
    walk_line "take_max \type", eight="take_max_of_eight \type"
    max_of_lanes max
    str max_s, [stats, #STATS_MAX]
    next_row 1b, from
    ret
end_pass
.endm

// With four vectors a step, `max` would wait on itself on cores with three load pipes.
.macro take_max_of_eight type
    load_streams \type, x, from
    load_streams \type, next, from, skip=4
    advance \type, from, 8
    widen_streams \type, x
    widen_streams \type, next
    each vmax x, next
    max_of_streams x, f32
    vmax max, x_0
.endm

.macro take_max type
    read_as_f32 \type, x, from
    max_of_streams x, f32
    max_of_valid max, x_0
.endm

// Adds the terms of `from` to `sum`. What else it does is its `work`:
//
//     sum         nothing
//     store       stores the terms in `to`, as type `stored`
//     overlap     that, and multiplies `other`, an earlier batch's terms, by `factor`: the loads
//                 and stores of scaling then hide behind this batch's arithmetic
//
// A pass that is not `shifted` is for batches where every shift is 0. `type` sets the terms' range
// and precision, and is that of `from` too unless `input` is given.
.macro define_terms name, type, work, shifted, stored=f32, input
    .ifb \input
        define_terms \name, \type, \work, \shifted, \stored, \type
        .exitm
    .endif
begin_pass \name
    term_registers 4, sum, total, shift, factor
    open_block \type, masked=1
    open_operand from, BLOCK_FROM, \input
    .ifnc \work, sum
        open_operand to, BLOCK_TO, \type
    .endif
    .ifc \work, overlap
        open_operand other, BLOCK_OTHER, f32
    .endif
    ldr ahead, [block, #BLOCK_AHEAD]
    open_terms
    open_magic
    vzero total
1:  add magic_at, stats, #STATS_MAGIC
    splat z_0, magic_at
    splat low, stats, STATS_MAX
    set_magic z_0
    fetch x_0, centre
    fetch x_1, reach_\type
    vadd centred_magic, z_0, x_0
    vadd low, low, x_1
    .if \shifted
        splat shift, stats, STATS_SHIFT
    .endif
    .ifc \work, overlap
        splat factor, stats, STATS_FACTOR
    .endif
    ldr sum_s, [stats, #STATS_SUM]
    walk_line "add_terms \type, \work, \shifted, \stored, \input", \
        "carry_into total, sum, x_0", BLOCKS_PER_CARRY
    cmp vectors, #(4 * BLOCKS_PER_CARRY)
    b.hi 3f
2:  sum_of_lanes sum
    str sum_s, [stats, #STATS_SUM]
    .ifc \work, sum
        next_row 1b, from
    .endif
    .ifc \work, store
        next_row 1b, from, to
    .endif
    .ifc \work, overlap
        next_row 1b, from, to, other
    .endif
    .cfi_remember_state
    close_magic
    ret
    .cfi_restore_state
3:  vadd sum, sum, total                // only lines this long have used it
    vzero total
    b 2b
end_pass
.endm

.macro prefetch_ahead
    .if stream_count == 4
        prefetch_streams from, ahead
    .endif
.endm

.macro add_terms type, work, shifted, stored, input
    prefetch_ahead
    read_as_f32 \input, x, from
    load_magic
    .if \shifted
        each vsub x, x, shift
    .endif
    .ifc \work, sum
        compute_sum_of_terms \type
        .exitm
    .endif
    .ifc \work, overlap
        compute_terms \type, meanwhile="scale_streams f32, f32, other,"
    .else
        compute_terms \type
    .endif
    .ifc \type, f32
        write_from_f32 f32, term, x, to
        add_streams sum, term, x
    .else
        add_streams sum, term, x        // first, because narrowing overwrites the terms
        write_from_f32 \stored, term, x, to
    .endif
.endm

.macro scale_streams type, stored, pointer, reg
    load_streams \type, \reg, \pointer
    widen_streams \type, \reg
    each vmul \reg, \reg, factor
    write_from_f32 \stored, \reg, \reg, \pointer
.endm

// Multiplies `to` by `factor`, in place.
.macro define_scale name, type, stored=f32
begin_pass \name
    registers 4, "x", "factor"
    open_block \type
    open_operand to, BLOCK_TO, \type
1:  splat factor, stats, STATS_FACTOR
    walk_line "scale_streams \type, \stored, to, x"
    next_row 1b, to
    ret
end_pass
.endm

// to = (from - shift) - factor: log-softmax, once `factor` holds the logarithm of the ratio.
.macro define_subtract name, type, stored=f32
begin_pass \name
    registers 4, "x", "shift, factor"
    open_block \type
    open_operand from, BLOCK_FROM, \type
    open_operand to, BLOCK_TO, \type
1:  splat shift, stats, STATS_SHIFT
    splat factor, stats, STATS_FACTOR
    walk_line "subtract_streams \type, \stored"
    next_row 1b, from, to
    ret
end_pass
.endm

.macro subtract_streams type, stored
    read_as_f32 \type, x, from
    each vsub x, x, shift
    each vsub x, x, factor
    write_from_f32 \stored, x, x, to
.endm
