// Softmax's passes across rows, for an outer axis. Each line of the block is one column of up to
// A64K_BATCH rows, so a vector's lanes are rows, as they are in a64k_row_stats, and no lane meets
// another. The streams are four columns, swept together so that each cache line is used at once.
#pragma once

#include "asm/rows/statistics.inc"

    cursor .req x6
    from_at .req x7
    to_at .req x14
    stats_at .req x17

// Issues `body` for every vector of every line.
.macro walk_columns type, body
    open_block \type, masked=1
    ldp from, from_step, [block, #BLOCK_FROM]
    ldp to, to_step, [block, #BLOCK_TO]
    cmp lines, #4
    b.lo L(two\@)
L(four\@):
    sweep_columns 2, \type, "\body"
    sub lines, lines, #4
    cmp lines, #4
    b.hs L(four\@)
L(two\@):
    tbz lines, #1, L(one\@)
    sweep_columns 1, \type, "\body"
L(one\@):
    tbz lines, #0, L(done\@)
    sweep_columns 0, \type, "\body"
L(done\@):
.endm

.macro sweep_columns count_log2, type, body
    use_streams 0, (1 << \count_log2)
    mov from_at, from
    mov to_at, to
    mov stats_at, stats
    add from, from, from_step, lsl #\count_log2
    add to, to, to_step, lsl #\count_log2
    mov countdown, vectors
    cbz vectors, L(rest\@)
L(vector\@):
    \body
    advance \type, from_at, 1
    advance \type, to_at, 1
    advance f32, stats_at, 1
    subs countdown, countdown, #1
    b.ne L(vector\@)
L(rest\@):
    cbz rest, L(swept\@)
    .set partial, 1
    \body
    .set partial, 0
L(swept\@):
.endm

// `move` is load_one or store_one.
.macro move_column move, type, reg, at, step
    .if stream == 0
        \move \type, \reg, \at
    .elseif stream == 1
        add cursor, \at, \step
        \move \type, \reg, cursor
    .else
        add cursor, cursor, \step
        \move \type, \reg, cursor
    .endif
.endm

.macro move_statistic move, reg, offset
    add cursor, stats_at, #\offset
    \move f32, \reg, cursor
.endm

.macro read_columns type
    each move_column load_one, \type, x, from_at, from_step
    widen_streams \type, x
.endm

.macro write_columns type, reg
    narrow_streams \type, \reg, x
    each move_column store_one, \type, \reg, to_at, to_step
.endm

// Raises `max` to the maximum of `from`.
.macro define_max_across name, type
begin_pass \name
    registers 4, "x", "max, valid"
    walk_columns \type, "take_max_across \type"
    ret
end_pass
.endm

.macro take_max_across type
    read_columns \type
    move_statistic load_one, max, STATS_MAX
    max_of_streams x, f32
    vmax max, x_0
    move_statistic store_one, max, STATS_MAX
.endm

// Adds the terms of from - shift to `sum`, with no Kahan step, so give it at most 32 lines. Stores
// them in `to` if they have a `stored` type.
.macro define_terms_across name, type, stored
begin_pass \name
    term_registers 4, sum, shift
    address_of pool, pool
    open_all_lanes
    open_terms_for_shifted_rows \type
    walk_columns \type, "add_terms_across \type, \stored"
    close_magic
    ret
end_pass
.endm

.macro add_terms_across type, stored
    read_columns \type
    move_statistic load_one, shift, STATS_SHIFT
    move_statistic load_one, sum, STATS_SUM
    load_magic
    each vsub x, x, shift
    .ifb \stored
        compute_sum_of_terms \type
    .else
        compute_terms \type
        add_streams sum, term, x
        write_columns \stored, term
    .endif
    move_statistic store_one, sum, STATS_SUM
.endm

// to = from * factor, or for `log` (from - shift) - factor.
.macro define_result_across name, type, stored, log=0
begin_pass \name
    registers 4, "x", "shift, factor, valid"
    walk_columns \type, "result_across \type, \stored, \log"
    ret
end_pass
.endm

.macro result_across type, stored, log
    read_columns \type
    move_statistic load_one, factor, STATS_FACTOR
    .if \log
        move_statistic load_one, shift, STATS_SHIFT
        each vsub x, x, shift
        each vsub x, x, factor
    .else
        each vmul x, x, factor
    .endif
    write_columns \stored, x
.endm
