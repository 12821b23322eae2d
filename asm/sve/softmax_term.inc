// Softmax's exponential in SVE: term = C * 2^(x * log2(e) + magic - rounder), for x >= low.
//
// Softmax divides by the sum, so the constant C is free. z = magic + x * log2(e) rounds to a
// multiple of 1/64, which FEXPA raises. With r the rounding error and a = 92/64, t = a + r, and
// t^2 + 2a / ln 2 - a^2 is 2^r times a constant, to within 2^-23, because a is close to 1 / ln 2.
// For the same reason t alone is, to within 4e-5, which is enough for the half types.
// scripts/fit/softmax.sollya derives the constant and both bounds.
#pragma once

#include "asm/sve/vector.inc"

#include "asm/rows/lines.inc"

#include "asm/coefficients/softmax.inc"

.macro term_registers streams, shared:vararg
    registers \streams, "x, z, term", "log2e, parabola, low, centred_magic, \shared"
.endm

// The sum takes a Kahan step after this many blocks of four vectors.
#define BLOCKS_PER_CARRY 16

// The rounder, 2^17, plus the biased exponent of the largest term.
    constant plain_magic_f32, 131263.0
    constant plain_magic_bf16, 131263.0
    constant plain_magic_f16, 131199.0
    constant centre, 1.4375

.macro open_terms
    fetch log2e, softmax_log2e
    fetch parabola, parabola_offset
.endm

// Makes the magic in `reg`, which came from magic_at, the one that load_magic gives.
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
.macro compute_factors precision
    each fmax x.s, every/m, x.s, low.s
    each fmla z.s, every/m, x.s, log2e.s
    each fsub term.s, centred_magic.s, z.s
    each fmla term.s, every/m, x.s, log2e.s
    each fexpa z.s, z.s
    .ifc \precision, f32
        each fmad term.s, every/m, term.s, parabola.s
    .endif
.endm

// `meanwhile` is other work, which is given a free register.
.macro compute_terms precision, meanwhile
    compute_factors \precision
    .ifnb \meanwhile
        \meanwhile x
    .endif
    each fmul term.s, term.s, z.s
.endm

// For terms that are only added to `sum`.
.macro compute_sum_of_terms precision
    compute_factors \precision
    fmul term_0.s, term_0.s, z_0.s
    use_streams 1, (stream_count - 1)
    each fmla term_0.s, every/m, term.s, z.s
    use_streams 0, (stream_count + 1)
    add_valid sum, term_0
.endm
