// Softmax's exponential in ASIMD: term = C * 2^(x * log2(e) + magic - rounder), for x >= low.
//
// Softmax divides by the sum, so the constant C is free, which allows a cheaper
// method than exp's. z = magic + x * log2(e) rounds to an integer whose low bits are the term's
// exponent. With r the rounding error, t = 4 + r, and a quartic in t^2 that takes four FMAs gives
// 2^(16.5 + r). That lies in [2^16, 2^17) for every t, so SLI can write z over its exponent.
// scripts/fit/softmax.sollya fits it, and checks both ends. The relative error, roundings
// included, is within 6.6 * 2^-23. A NaN does not survive SLI: the row's maximum carries it.
#pragma once

#include "asm/asimd/vector.inc"

#include "asm/coefficients/softmax.inc"
#include "asm/rows/pass.inc"
#include "asm/rows/softmax.h"

    magic_at .req x16                   // where load_magic reads
    limit_bits .req x17
    limit_word .req w17
    scratch_word .req w15

.macro term_registers streams, shared:vararg
    registers \streams, "x, z, t, term", "multipliers, low, centred_magic, valid, \shared"
.endm

// The sum takes a Kahan step after this many blocks of four vectors.
#define BLOCKS_PER_CARRY 8

// The rounder, 1.5 * 2^23, plus the biased exponent of the largest term.
    constant plain_magic_f32, 12583103.0
    constant plain_magic_bf16, 12583103.0
    constant plain_magic_f16, 12583039.0
    constant plain_magic_bounded, 12583031.0
    constant centre, 4.0

.macro open_terms
    pooled term_multipliers, 1, aligned=1
    ldr multipliers_d, [pool, #AT(term_multipliers, 1)]
.endm

// FMLA overwrites its addend, and a load takes no vector pipe as a copy would.
.macro fresh_constant reg, name
    pooled \name, 8
    .if stream_count == 1
        ldr \reg\()_0_q, [pool, #AT(\name, 8)]
    .else
        ldp \reg\()_0_q, \reg\()_1_q, [pool, #AT(\name, 8)]
    .endif
    .if stream_count == 4
        ldp \reg\()_2_q, \reg\()_3_q, [pool, #AT(\name, 8)]
    .endif
.endm

// set_magic makes the magic in `reg` the one that load_magic gives, by way of the stack.
.macro open_magic
    reserve_stack 32
.endm

.macro set_magic reg
    stp \reg\()_q, \reg\()_q, [sp]
    mov magic_at, sp
.endm

.macro close_magic
    release_stack 32
.endm

.macro load_magic
    .if stream_count == 1
        ldr z_0_q, [magic_at]
    .else
        ldp z_0_q, z_1_q, [magic_at]
    .endif
    .if stream_count == 4
        ldp z_2_q, z_3_q, [magic_at]
    .endif
.endm

// From x, and the magic in z, to `term`. One polynomial serves every `precision`.
// `meanwhile` is other work, which is given a free register and put where the pipes have room.
// `clamp` is the instruction that keeps x from falling below `low`, or `none`.
.macro compute_terms precision, meanwhile, clamp=fmax
    .ifnc \clamp, none
        each \clamp x.4s, x.4s, low.4s
    .endif
    each fmla z.4s, x.4s, multipliers.s[0]
    each fsub t.4s, centred_magic.4s, z.4s
    each fmla t.4s, x.4s, multipliers.s[0]
    fresh_constant x, quartic_0
    each fmla x.4s, t.4s, t.4s          // u = t^2 + c0
    fresh_constant t, quartic_1
    each fmla t.4s, x.4s, x.4s          // v = u^2 + c1
    .ifnb \meanwhile
        \meanwhile term
    .endif
    each fmla x.4s, t.4s, multipliers.s[1]
    fresh_constant term, quartic_3
    each fmla term.4s, x.4s, t.4s       // (c2 v + u) v + c3
    each sli term.4s, z.4s, #23
.endm

// For terms that are only added up: BLOCK_SUM = their sum, without the lanes past the end of a row.
.macro compute_sum_of_terms precision, clamp=fmax
    compute_terms \precision, clamp=\clamp
    .if stream_count > 1
        sum_of_streams term, x
    .elseif partial
        and x_0.16b, term_0.16b, valid.16b
    .else
        mov x_0.16b, term_0.16b
    .endif
.endm
#define BLOCK_SUM x_0

// After that, adds the same terms to `sum`, but not those of the row's maximum, whose term is
// `limit`. Stores minus their number in the row's `note`.
.macro add_terms_below_limit
    zero_invalid term_0
    each fcmge z.4s, term.4s, limit.4s
    each bic term.16b, term.16b, z.16b
    sum_of_streams term, term
    vadd sum, sum, term_0
    .if stream_count > 1
        add z_0.4s, z_0.4s, z_1.4s
    .endif
    .if stream_count > 2
        add z_2.4s, z_2.4s, z_3.4s
        add z_0.4s, z_0.4s, z_2.4s
    .endif
    addv z_0_s, z_0.4s
    str z_0_s, [stats, #STATS_NOTE]
.endm

// compare_lanes sets the flags for these two, by the lanes of `reg`, which are not negative, and
// the float that load_limit read. NaN reaches any limit.
#define IF_ALL_UNDER b.lo
#define IF_ANY_REACHES b.hs

.macro load_limit base, offset
    splat limit, \base, \offset
    ldr limit_word, [\base, #\offset]
    sub scratch_word, limit_word, #1    // so that an upper half equal to the limit compares above
    orr limit_bits, limit_bits, scratch, lsl #32
.endm

.macro compare_lanes reg, spare
    umaxp \spare\().4s, \reg\().4s, \reg\().4s
    fmov scratch, \spare\()_d
    cmp scratch, limit_bits
    ccmp scratch_word, limit_word, #2, lo
.endm

// Adds to each integer of `count` the number of streams in which x has its sign bit set.
.macro count_negative count
    each usra \count\().4s, x.4s, #31
.endm
