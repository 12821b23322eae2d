// What row passes share, for any row operation and either instruction set: include a vector.inc
// first. A row pass reduces or rewrites each row of a batch (asm/rows/pass.h):
//
//     void a64k_<name>_<instruction set>(const a64k_batch *batch, statistics *stats);
//
//     begin_pass sum_f32
//         registers 4, "x", "sum, valid"
//         open_batch f32, masked=1
//         open_operand from, BATCH_FROM, f32
//     label row
//         vzero sum
//         walk_row add_up                 a macro: read_as_f32 f32, x, from, then add_streams
//         sum_of_lanes sum
//         str sum_s, [stats], #4
//         next_row row, from
//         ret
//     end_pass
//
// `to` may be exactly `from`. x16 and x17 are free, and so are x0 and x9 once the operands are open.
#pragma once

#include "asm/rows/pass.h"

    batch .req x0
    stats .req x1
    to .req x2
    to_step .req x3
    from .req x4
    from_step .req x5
    other .req x6
    other_step .req x7
    rows .req x8
    columns .req x9
    vectors .req x10                    // whole vectors in a row
    countdown .req x12
    ahead .req x14

.macro begin_pass name
    function VARIANT(\name)
.endm

.macro end_pass
    end_registers
    end_function
.endm

// `type` sets how many elements make a vector. A pass that reduces a row is `masked`.
.macro open_batch type, masked=0
    ldp rows, columns, [batch, #BATCH_ROWS]
    address_of pool, pool
    divide_line \type, columns, vectors, \masked
    sub columns, columns, rest
.endm

// Loads the pointer of the panel at `offset`, and into POINTER_step what is left of its row step
// after the whole vectors. A row step of 0 gives every row the same elements.
.macro open_operand pointer, offset, type
    ldp \pointer, \pointer\()_step, [batch, #\offset]
    sub \pointer\()_step, \pointer\()_step, columns, lsl #element_shift_\type
.endm

// Issues `body` for one row: four vectors at a time, then two, one and the rest. If there is an
// `interlude`, it runs between bodies so that no more than `period` of them, a power of two, go
// without it. `eight` is an optional body that takes twice as many.
.macro walk_row body, interlude, period, eight
    use_streams 0, 4
    .ifnb \eight
        lsr countdown, vectors, #3
        cbz countdown, L(four\@)
L(eight\@):
        landmark hot_loop
        \eight
        repeat_until_done L(eight\@), L(four\@), "\interlude", \period
L(four\@):
        landmark tail
        tbz vectors, #2, L(two\@)
        \body
L(two\@):
    .else
        lsr countdown, vectors, #2
        cbz countdown, L(two\@)
L(four\@):
        landmark hot_loop
        \body
        repeat_until_done L(four\@), L(two\@), "\interlude", \period
L(two\@):
        landmark tail
    .endif
    walk_tail "\body"
.endm

// What follows a row's last four vectors.
.macro walk_tail body
    tbz vectors, #1, L(one\@)
    use_streams 0, 2
    \body
L(one\@):
    tbz vectors, #0, L(rest\@)
    use_streams 0, 1
    \body
L(rest\@):
    cbz rest, L(done\@)
    .set partial, 1
    \body
    .set partial, 0
L(done\@):
    use_streams 0, 4
.endm

.macro repeat_until_done again, done, interlude, period
    .ifb \interlude
        subs countdown, countdown, #1
        b.ne \again
    .else
        sub countdown, countdown, #1
        tst countdown, #(\period - 1)
        b.ne \again
        cbz countdown, \done
        \interlude
        b \again
    .endif
.endm

// Moves the given operands on to the next row, and jumps to `place` if there is one.
.macro next_row place, pointers:vararg
    for_names skip_gap, \pointers
    subs rows, rows, #1
    jump b.ne, \place
.endm

.macro skip_gap pointer
    add \pointer, \pointer, \pointer\()_step
.endm

// In a body, once `ahead` is loaded from BATCH_AHEAD.
.macro prefetch_ahead
    .if stream_count == 4
        prefetch_streams from, ahead
    .endif
.endm

// Combines the streams of `reg` into its stream 0, as a tree.
.macro max_of_streams reg, format=f32
    .if stream_count > 1
        vmax \reg\()_0, \reg\()_1, \format
    .endif
    .if stream_count > 2
        vmax \reg\()_2, \reg\()_3, \format
        vmax \reg\()_0, \reg\()_2, \format
    .endif
.endm

// spare_0 = the sum of the streams of `reg`, as a tree. `spare` may be `reg`, and must be for one.
.macro sum_of_streams reg, spare
    .if stream_count > 1
        vadd \spare\()_0, \reg\()_0, \reg\()_1
    .endif
    .if stream_count > 2
        vadd \spare\()_2, \reg\()_2, \reg\()_3
        vadd \spare\()_0, \spare\()_0, \spare\()_2
    .endif
.endm

// Adds the streams of `reg` to `sum`, by way of those of `spare`, which may be `reg`.
.macro add_streams sum, reg, spare
    .if stream_count == 1
        add_valid \sum, \reg\()_0
    .else
        sum_of_streams \reg, \spare
        vadd \sum, \sum, \spare\()_0
    .endif
.endm

// Moves as much of `sum` as fits into `total`, and leaves the rounding error in `sum` (Kahan). As
// an interlude, it keeps the error of a row's sum from growing with its length.
.macro carry_into total, sum, spare
    vadd \spare, \total, \sum
    vsub \spare, \spare, \total
    vadd \total, \total, \spare
    vsub \sum, \sum, \spare
.endm

// A constant in the low four lanes, for steps that take four rows' statistics at a time.
.macro load_four_copies reg, name
    pooled \name, 4
    ldr \reg\()_q, [pool, #AT(\name, 4)]
.endm
