// The registers and loops that softmax's passes share. A pass is
//
//     void a64k_softmax_<name>_<instruction set>(const a64k_block *block, a64k_row_stats *stats);
//
// and walks block->lines runs of block->length contiguous elements. It uses no callee-saved
// register, and `to` may be exactly `from`.
#pragma once

#include "asm/rows/arguments.h"

    block .req x0
    stats .req x1
    to .req x2
    to_step .req x3
    from .req x4
    from_step .req x5
    other .req x6
    other_step .req x7
    lines .req x8
    length .req x9
    vectors .req x10                    // whole vectors in a line
    countdown .req x12
    ahead .req x14
    magic_at .req x16                   // where load_magic reads

.macro begin_pass name
    function VARIANT(softmax_\name)
.endm

.macro end_pass
    end_registers
    end_function
.endm

.macro load_four_copies reg, name
    pooled \name, 4
    ldr \reg\()_q, [pool, #AT(\name, 4)]
.endm

// `type` sets how many elements make a vector. A pass that reduces a line is `masked`.
.macro open_block type, masked=0
    ldp lines, length, [block, #BLOCK_LINES]
    address_of pool, pool
    divide_line \type, length, vectors, \masked
    sub length, length, rest
.endm

// Loads an operand's pointer, and in place of its step what is left of it after the whole vectors.
.macro open_operand pointer, offset, type
    ldp \pointer, \pointer\()_step, [block, #\offset]
    sub \pointer\()_step, \pointer\()_step, length, lsl #element_shift_\type
.endm

// Issues `body` for one line: four vectors at a time, then two, one and the rest. If there is an
// `interlude`, it runs between bodies so that no more than `period` of them go without it.
// `eight` is an optional body that takes twice as many.
.macro walk_line body, interlude, period, eight
    use_streams 0, 4
    .ifnb \eight
        lsr countdown, vectors, #3
        cbz countdown, L(four\@)
L(eight\@):
        landmark hot_loop
        \eight
        subs countdown, countdown, #1
        b.ne L(eight\@)
L(four\@):
        tbz vectors, #2, L(two\@)
        \body
    .else
        lsr countdown, vectors, #2
        cbz countdown, L(two\@)
L(four\@):
        landmark hot_loop
        \body
        repeat_until_done L(four\@), L(two\@), "\interlude", \period
    .endif
L(two\@):
    landmark tail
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

// Moves the given operands on to the next line, and branches to `label` if there is one.
.macro next_line label, pointers:vararg
    .irp pointer, \pointers
        skip_gap \pointer
    .endr
    subs lines, lines, #1
    b.ne \label
.endm

.macro skip_gap pointer
    add \pointer, \pointer, \pointer\()_step
.endm

// Combines the streams of `reg` into its stream 0, as a tree.
.macro max_of_streams reg, lanes
    .if stream_count > 1
        vmax \reg\()_0, \reg\()_1, \lanes
    .endif
    .if stream_count > 2
        vmax \reg\()_2, \reg\()_3, \lanes
        vmax \reg\()_0, \reg\()_2, \lanes
    .endif
.endm

// Adds the streams of `reg` to `sum`, as a tree in the streams of `spare`.
.macro add_streams sum, reg, spare
    .if stream_count == 1
        add_valid \sum, \reg\()_0
    .else
        vadd \spare\()_0, \reg\()_0, \reg\()_1
        .if stream_count == 4
            vadd \spare\()_2, \reg\()_2, \reg\()_3
            vadd \spare\()_0, \spare\()_0, \spare\()_2
        .endif
        vadd \sum, \sum, \spare\()_0
    .endif
.endm

// Moves as much of `sum` as fits into `total`, and leaves the rounding error in `sum` (Kahan).
.macro carry_into total, sum, spare
    vadd \spare, \total, \sum
    vsub \spare, \spare, \total
    vadd \total, \total, \spare
    vsub \sum, \sum, \spare
.endm
