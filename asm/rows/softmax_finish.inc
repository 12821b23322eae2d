// The arithmetic that turns four rows' sums into their factors, in the low lanes of its registers.
#pragma once

#include "asm/rows/pass.inc"

    constant unity, 1.0

// Under the largest term of any row that is not empty, for each type that terms are stored as.
    constant below_any_sum_f32, 9.22337204e18   // 2^63
    constant below_any_sum_bf16, 9.22337204e18
    constant below_any_sum_f16, 1.0

// An unaligned load of these two vectors masks the end of one.
    integer_constant end_mask, 0, -1

// A short row's last vector, of `bytes`, overlaps the one before it. Given the offsets of both, this
// loads a mask of the lanes that only the last has.
.macro load_fresh_lanes view, bytes, last_offset, top_offset
    pooled end_mask, 4
    sub scratch, \last_offset, \top_offset
    add scratch, pool, scratch
    add scratch, scratch, #(AT(end_mask, 4) + 16 - \bytes)
    ldr \view, [scratch]
.endm

// A row with one entry should give exactly 1, but a number times its rounded reciprocal can be
// 1 - 2^-24. Then this takes the next float up, in all lanes or those of `where`. That makes the
// product 1 whenever the significand is under 1.5, as that of the term of 0 is.
.macro invert_sum result, sum, one, spare, where
    fdiv \result\()_v.4s, \one\()_v.4s, \sum\()_v.4s
    fmul \spare\()_v.4s, \result\()_v.4s, \sum\()_v.4s
    fcmgt \spare\()_v.4s, \one\()_v.4s, \spare\()_v.4s
    .ifnb \where
        and \spare\()_v.16b, \spare\()_v.16b, \where\()_v.16b
    .endif
    sub \result\()_v.4s, \result\()_v.4s, \spare\()_v.4s
.endm
