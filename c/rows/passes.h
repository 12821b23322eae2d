/* Softmax's assembly passes, a64k_softmax_<name>_<instruction set>. asm/rows/ describes them. */
#ifndef A64K_SOFTMAX_PASSES_H
#define A64K_SOFTMAX_PASSES_H

#include "asm/rows/arguments.h"
#include "c/internal.h"

typedef void a64k_pass(const a64k_block *block, a64k_row_stats *stats);
typedef bool a64k_stats_step(a64k_row_stats *stats, size_t rows);
typedef void a64k_weigh_pass(const a64k_block *block, const a64k_weights *weights);
typedef void a64k_emit_pass(const a64k_block *block, const a64k_output *output);
typedef void a64k_flat_terms(size_t count, ptrdiff_t ahead, float *to, const float *from);

#define A64K_PASS(name, isa) a64k_softmax_##name##_##isa

#define A64K_DECLARE_PASS(kind, name)                                                              \
    A64K_HIDDEN kind a64k_softmax_##name##_asimd, a64k_softmax_##name##_sve;
#define A64K_DECLARE_FLOAT_PASSES(kind, name)                                                      \
    A64K_DECLARE_PASS(kind, name##_f32)                                                            \
    A64K_DECLARE_PASS(kind, name##_f16) A64K_DECLARE_PASS(kind, name##_bf16)
#define A64K_DECLARE_TYPED_PASSES(kind, name)                                                      \
    A64K_DECLARE_FLOAT_PASSES(kind, name)                                                          \
    A64K_DECLARE_PASS(kind, name##_s8) A64K_DECLARE_PASS(kind, name##_u8)

A64K_DECLARE_FLOAT_PASSES(a64k_stats_step, prepare)
A64K_DECLARE_FLOAT_PASSES(a64k_stats_step, reciprocal)
A64K_DECLARE_FLOAT_PASSES(a64k_stats_step, ratio)
A64K_DECLARE_PASS(a64k_stats_step, prepare_folded)
A64K_DECLARE_PASS(a64k_stats_step, reciprocal_checked)
A64K_DECLARE_PASS(a64k_stats_step, carry)

A64K_DECLARE_FLOAT_PASSES(a64k_pass, max)
A64K_DECLARE_FLOAT_PASSES(a64k_pass, sum)
A64K_DECLARE_FLOAT_PASSES(a64k_pass, terms)
A64K_DECLARE_FLOAT_PASSES(a64k_pass, terms_of_logits)
A64K_DECLARE_FLOAT_PASSES(a64k_pass, scale)
A64K_DECLARE_FLOAT_PASSES(a64k_pass, subtract)
A64K_DECLARE_PASS(a64k_pass, sum_folded)
A64K_DECLARE_PASS(a64k_pass, terms_folded)
A64K_DECLARE_PASS(a64k_pass, terms_overlapped)
A64K_DECLARE_PASS(a64k_pass, max_native_f16)
A64K_DECLARE_PASS(a64k_pass, scale_native_f16)
A64K_DECLARE_PASS(a64k_pass, subtract_native_f16)
A64K_DECLARE_PASS(a64k_pass, terms_native_bf16)
A64K_DECLARE_PASS(a64k_pass, scale_native_bf16)
A64K_DECLARE_PASS(a64k_pass, subtract_native_bf16)

A64K_DECLARE_FLOAT_PASSES(a64k_pass, max_across)
A64K_DECLARE_FLOAT_PASSES(a64k_pass, sum_across)
A64K_DECLARE_FLOAT_PASSES(a64k_pass, terms_across)
A64K_DECLARE_FLOAT_PASSES(a64k_pass, scale_across)
A64K_DECLARE_FLOAT_PASSES(a64k_pass, subtract_across)

A64K_DECLARE_TYPED_PASSES(a64k_weigh_pass, weigh)
A64K_DECLARE_FLOAT_PASSES(a64k_weigh_pass, weigh_onto)
A64K_DECLARE_FLOAT_PASSES(a64k_weigh_pass, weigh_pair)
A64K_DECLARE_TYPED_PASSES(a64k_emit_pass, emit)

A64K_DECLARE_PASS(a64k_flat_terms, flat_terms)
#define A64K_SHORT_PARAMETERS size_t rows, size_t length, a64k_lines from, float *per_row
A64K_HIDDEN void a64k_softmax_short_max_asimd(A64K_SHORT_PARAMETERS);
A64K_HIDDEN void a64k_softmax_short_subtract_asimd(A64K_SHORT_PARAMETERS, a64k_lines to);
A64K_HIDDEN void a64k_softmax_short_reciprocal_asimd(A64K_SHORT_PARAMETERS);
A64K_HIDDEN void a64k_softmax_short_ratio_asimd(A64K_SHORT_PARAMETERS, const float *divisor);
A64K_HIDDEN void a64k_softmax_short_scale_asimd(A64K_SHORT_PARAMETERS, a64k_lines to);

A64K_INLINE a64k_lines a64k_lines_from(a64k_lines lines, size_t first) {
    return (a64k_lines){lines.data + (ptrdiff_t)first * lines.step, lines.step};
}

/* Starts a batch. Every lane is set, because the steps work on whole vectors of them. */
A64K_INLINE void a64k_clear_maxima(a64k_row_stats *stats) {
#pragma GCC unroll 32
    for (size_t i = 0; i < A64K_BATCH; i++)
        stats->max[i] = -__builtin_inff();
}

#endif
