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

    magic_at .req x16
    scratch_word .req w15

.macro term_registers streams, shared:vararg
    registers \streams, "x, z, term", "log2e, parabola, low, centred_magic, \shared"
.endm

// The sum takes a Kahan step after this many blocks of four vectors.
#define BLOCKS_PER_CARRY 16

// The rounder, 2^17, plus the biased exponent of the largest term.
    constant plain_magic_f32, 131263.0
    constant plain_magic_bf16, 131263.0
    constant plain_magic_f16, 131199.0
    constant plain_magic_bounded, 131191.0
    constant centre, 1.4375

    constant least_peak_f32, 7.37869763e19      // 2^66
    constant least_peak_f16, 2.30584301e19      // 1.25 * 2^64
    constant least_peak_bf16, 2.30584301e19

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
    recover_terms
.endm

.macro compute_sum_of_terms precision, clamp=fmax
    compute_factors \precision, \clamp
    fmul x_0.s, term_0.s, z_0.s
    use_streams 1, (stream_count - 1)
    each fmla x_0.s, every/m, term.s, z.s
    use_streams 0, (stream_count + 1)
.endm

.macro recover_terms
    each fmul term.s, term.s, z.s
.endm

#define IF_ALL_UNDER b.eq
#define IF_ANY_REACHES b.ne

.macro open_limit name
    fetch limit, \name
.endm

.macro compare_lanes reg, spare
    cmphs chosen.s, every/z, \reg\().s, limit.s
.endm

.macro take_from_limit taken, reg
    each keep_from_limit \taken, \reg
    each eor \reg\().d, \reg\().d, \taken\().d
.endm

.macro keep_from_limit taken, reg
    fcmge chosen.s, every/z, \reg\().s, limit.s
    fetch \taken, no_term
    sel \taken\().s, chosen, \reg\().s, \taken\().s
.endm

    constant no_term, 0

.macro count_negative count, reg, spare
    lsr \spare\().s, \reg\().s, #31
    add \count\().s, \count\().s, \spare\().s
.endm
