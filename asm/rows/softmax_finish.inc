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

    constant negligible, 1.88079096e-37         // 2^-122: more than clamped entries add up to
    constant root_two, 1.41421356
    integer_constant exponent_field, 0x7f800000
    constant log_two, 0.693147181
    constant atanh_1, 2.0
    constant atanh_3, 0.666666667
    constant atanh_5, 0.4
    constant atanh_7, 0.292                     // 2/7, and a little for the terms that follow

// s = log(1 + s), or 0 if s is negligible or negative. With 1 + s = 2^k * (1 + f) and z = f / (2 + f),
// which is under 0.172 in magnitude, that is k * log(2) + 2 * atanh(z). Overwrites the others.
.macro log_one_plus s, k, z, square, a, b
    load_four_copies \a, negligible
    fcmgt \a\()_v.4s, \a\()_v.4s, \s\()_v.4s
    bic \s\()_v.16b, \s\()_v.16b, \a\()_v.16b
    load_four_copies \k, root_two
    fmla \k\()_v.4s, \k\()_v.4s, \s\()_v.4s
    load_four_copies \a, exponent_field
    load_four_copies \b, unity
    and \k\()_v.16b, \k\()_v.16b, \a\()_v.16b
    sub \k\()_v.4s, \k\()_v.4s, \b\()_v.4s              // k * 2^23
    sub \a\()_v.4s, \b\()_v.4s, \k\()_v.4s              // 2^-k
    fsub \z\()_v.4s, \a\()_v.4s, \b\()_v.4s
    fmla \z\()_v.4s, \a\()_v.4s, \s\()_v.4s             // f
    load_four_copies \s, atanh_1
    fadd \a\()_v.4s, \z\()_v.4s, \s\()_v.4s
    fdiv \z\()_v.4s, \z\()_v.4s, \a\()_v.4s
    scvtf \k\()_v.4s, \k\()_v.4s, #23
    fmul \square\()_v.4s, \z\()_v.4s, \z\()_v.4s
    load_four_copies \a, atanh_7
    load_four_copies \b, atanh_5
    fmla \b\()_v.4s, \a\()_v.4s, \square\()_v.4s
    load_four_copies \a, atanh_3
    fmla \a\()_v.4s, \b\()_v.4s, \square\()_v.4s
    fmla \s\()_v.4s, \a\()_v.4s, \square\()_v.4s
    fmul \s\()_v.4s, \s\()_v.4s, \z\()_v.4s
    load_four_copies \a, log_two
    fmla \s\()_v.4s, \k\()_v.4s, \a\()_v.4s
.endm
