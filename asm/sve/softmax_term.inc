// Softmax's exponential in SVE: term = C * 2^(x * log2(e) + magic - rounder), for x >= low.
//
// Softmax divides by the sum, so the constant C is free. z = magic + x * log2(e) rounds to a
// multiple of 1/64, which FEXPA raises. With r the rounding error and a = 92/64, t = a + r, and
// t^2 + 2a / ln 2 - a^2 is 2^r times a constant, to within 2^-23, because a is close to 1 / ln 2.
// For the same reason t alone is, to within 4e-5, which is enough for the half types.
// scripts/fit/softmax.sollya derives the constant and both bounds.
//
// The macros are those of asm/asimd/softmax_term.inc, which says what each does.
#pragma once

#include "asm/sve/vector.inc"

#include "asm/coefficients/softmax.inc"
#include "asm/rows/pass.inc"
#include "asm/rows/softmax.h"

    magic_at .req x16
    scratch_word .req w15

.macro term_registers streams, shared:vararg
    registers \streams, "x, z, term", "log2e, parabola, low, centred_magic, block_sum, \shared"
.endm

// The sum takes a Kahan step after this many blocks of four vectors.
#define BLOCKS_PER_CARRY 16

// The rounder, 2^17, plus the biased exponent of the largest term.
    constant plain_magic_f32, 131263.0
    constant plain_magic_bf16, 131263.0
    constant plain_magic_f16, 131199.0
    constant plain_magic_bounded, 131191.0
    constant centre, 1.4375

.macro open_terms
    fetch log2e, softmax_log2e
    fetch parabola, parabola_offset
.endm

// The magic that set_magic is given came from magic_at, so there is nothing to do.
.macro open_magic
.endm

.macro set_magic reg
.endm

.macro close_magic
.endm

// FMLA overwrites its addend, and a load takes no vector pipe as a copy would.
.macro load_magic
    each ld1rw z.s, every/z, [magic_at]
.endm

// From x, and the magic in z, to two factors of the term, in `term` and z.
.macro compute_factors precision, clamp
    .ifnc \clamp, none
        each \clamp x.s, every/m, x.s, low.s
    .endif
    each fmla z.s, every/m, x.s, log2e.s
    each fsub term.s, centred_magic.s, z.s
    each fmla term.s, every/m, x.s, log2e.s
    each fexpa z.s, z.s
    .ifc \precision, f32
        each fmad term.s, every/m, term.s, parabola.s
    .endif
.endm

.macro compute_terms precision, meanwhile, clamp=fmax
    compute_factors \precision, \clamp
    .ifnb \meanwhile
        \meanwhile x
    .endif
    each fmul term.s, term.s, z.s
.endm

.macro compute_sum_of_terms precision, clamp=fmax
    compute_factors \precision, \clamp
    fmul block_sum.s, term_0.s, z_0.s
    use_streams 1, (stream_count - 1)
    each fmla block_sum.s, every/m, term.s, z.s
    use_streams 0, (stream_count + 1)
    zero_invalid block_sum
.endm
#define BLOCK_SUM block_sum

// x has survived, so this finds the maximum there.
.macro add_terms_below_limit
    splat block_sum, stats, STATS_MAX
    mov scratch, #0
    .if partial
        add_unless_max last_lanes, x_0, term_0, z_0
    .else
        each add_unless_max every, x, term, z
    .endif
    str scratch_word, [stats, #STATS_NOTE]
.endm

.macro add_unless_max lanes, logit, factor, other_factor
    fcmeq chosen.s, \lanes/z, \logit\().s, block_sum.s
    decp scratch, chosen.s
    not chosen.b, \lanes/z, chosen.b
    fmla sum.s, chosen/m, \factor\().s, \other_factor\().s
.endm

#define IF_ALL_UNDER b.eq
#define IF_ANY_REACHES b.ne

.macro load_limit base, offset
    splat limit, \base, \offset
.endm

.macro compare_lanes reg, spare
    cmphs chosen.s, every/z, \reg\().s, limit.s
.endm

    integer_constant byte_ones, 0x01010101

// Four streams' top bytes fit in one vector. Overwrites `term`.
.macro count_negative count
    .if stream_count == 4
        trn2 term_0.h, x_0.h, x_1.h
        trn2 term_2.h, x_2.h, x_3.h
        trn2 term_0.b, term_0.b, term_2.b
        lsr term_0.b, term_0.b, #7
        fetch term_1, byte_ones
        udot \count\().s, term_0.b, term_1.b
    .else
        each lsr term.s, x.s, #31
        each add \count\().s, \count\().s, term.s
    .endif
.endm
