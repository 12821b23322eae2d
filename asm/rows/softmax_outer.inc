// Softmax's passes along an outer axis, in f32. Here the batch's columns are contiguous, and the
// passes read its column steps. A vector's lanes are rows, as they are in the row statistics, and no
// lane meets another. The streams are four columns, swept together so that each cache line is used
// at once.
#pragma once

#include "asm/rows/softmax_statistics.inc"

    cursor .req x6
    from_at .req x7
    to_at .req x14
    stats_at .req x17

.macro open_columns masked=0
    ldp rows, columns, [batch, #BATCH_ROWS]
    ldr from, [batch, #BATCH_FROM]
    ldr from_step, [batch, #(BATCH_FROM + PANEL_COLUMN_STEP)]
    ldr to, [batch, #BATCH_TO]
    ldr to_step, [batch, #(BATCH_TO + PANEL_COLUMN_STEP)]
    address_of pool, pool
    divide_line f32, rows, vectors, \masked
.endm

// Issues `body` for every vector of every column, and returns.
.macro walk_columns body
    subs columns, columns, #4
    jump b.lo, tail
label four_columns
    sweep_columns 2, "\body"
    subs columns, columns, #4
    jump b.hs, four_columns
label tail
    jump tbz, last_column, columns, #1
    sweep_columns 1, "\body"
label last_column
    jump tbz, done, columns, #0
    sweep_columns 0, "\body"
label done
    ret
.endm

.macro sweep_columns count_log2, body
    use_streams 0, (1 << \count_log2)
    mov from_at, from
    mov to_at, to
    mov stats_at, stats
    add from, from, from_step, lsl #\count_log2
    add to, to, to_step, lsl #\count_log2
    mov countdown, vectors
    cbz vectors, L(rest\@)
L(vector\@):
    .if \count_log2 == 2
        landmark hot_loop
    .endif
    \body
    advance f32, from_at, 1
    advance f32, to_at, 1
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
.macro move_column move, reg, at, step
    .if stream == 0
        \move f32, \reg, \at
    .elseif stream == 1
        add cursor, \at, \step
        \move f32, \reg, cursor
    .else
        add cursor, cursor, \step
        \move f32, \reg, cursor
    .endif
.endm

.macro move_statistic move, reg, offset
    add cursor, stats_at, #\offset
    \move f32, \reg, cursor
.endm

.macro read_columns
    each move_column load_one, x, from_at, from_step
.endm

.macro write_columns reg
    each move_column store_one, \reg, to_at, to_step
.endm

// Raises `max` to the maximum of `from`.
.macro define_outer_max name
begin_pass softmax_\name
    registers 4, "x", "max"
    open_columns
    walk_columns take_outer_max
end_pass
.endm

.macro take_outer_max
    read_columns
    move_statistic load_one, max, STATS_MAX
    max_of_streams x
    vmax max, x_0
    move_statistic store_one, max, STATS_MAX
.endm

// Adds the terms of from - shift to `sum`, with no Kahan step, so give it at most 32 columns. It
// stores them in `to`; or, for `log`, leaves the maxima out and counts the other entries in `note`.
.macro define_outer_terms name, log
begin_pass softmax_\name
    term_registers 4, sum, shift, count
    open_columns masked=\log
    open_shifted_terms f32
    walk_columns "add_outer_terms \log"
end_pass
.endm

.macro add_outer_terms log
    read_columns
    move_statistic load_one, shift, STATS_SHIFT
    move_statistic load_one, sum, STATS_SUM
    load_magic
    each vsub x, x, shift
    .if \log
        move_statistic load_one, count, STATS_NOTE
        count_negative count
        move_statistic store_one, count, STATS_NOTE
        compute_sum_of_terms f32, smin
        vadd sum, sum, BLOCK_SUM
    .else
        compute_terms f32
        write_columns term
        sum_of_streams term, term
        vadd sum, sum, term_0
    .endif
    move_statistic store_one, sum, STATS_SUM
.endm

// to = to * factor, or for `log` (from - shift) - factor.
.macro define_outer_result name, log
begin_pass softmax_\name
    registers 4, "x", "shift, factor"
    open_columns
    .if !\log
        mov from, to
        mov from_step, to_step
    .endif
    walk_columns "write_outer_results \log"
end_pass
.endm

.macro write_outer_results log
    read_columns
    move_statistic load_one, factor, STATS_FACTOR
    .if \log
        move_statistic load_one, shift, STATS_SHIFT
        each vsub x, x, shift
        each vsub x, x, factor
    .else
        each vmul x, x, factor
    .endif
    write_columns x
.endm
