/* Which passes make up each dense function on each instruction set. */
#include "c/rows/methods.h"

#if A64K_WITH_ASM
/* Beyond these widths, taking one row at a time is faster. */
#define LONGEST_SHORT_ROW_asimd 63
#define LONGEST_SHORT_ROW_sve 32

#define SHORT_ROWS(isa, function)                                                                  \
    .longest_short_row = LONGEST_SHORT_ROW_##isa, .short_batch = a64k_##function##_short_batch,    \
    .flat_terms = A64K_PASS(flat_terms, isa)

#define F32_METHODS(isa, reciprocal)                                                               \
    const a64k_row_method a64k_softmax_f32_method_##isa = {                                        \
        .max = A64K_PASS(max_f32, isa),                                                            \
        .prepare = A64K_PASS(prepare_folded, isa),                                                 \
        .terms = {A64K_PASS(terms_folded, isa), A64K_PASS(terms_f32, isa)},                        \
        .overlapped_terms = A64K_PASS(terms_overlapped, isa),                                      \
        .finish = A64K_PASS(reciprocal, isa),                                                      \
        .result = A64K_PASS(scale_f32, isa),                                                       \
        SHORT_ROWS(isa, softmax),                                                                  \
    };                                                                                             \
    const a64k_row_method a64k_log_softmax_f32_method_##isa = {                                    \
        .max = A64K_PASS(max_f32, isa),                                                            \
        .prepare = A64K_PASS(prepare_folded, isa),                                                 \
        .terms = {A64K_PASS(sum_folded, isa), A64K_PASS(sum_f32, isa)},                            \
        .finish = A64K_PASS(ratio_f32, isa),                                                       \
        .logarithm = a64k_log_f32,                                                                 \
        .result = A64K_PASS(subtract_f32, isa),                                                    \
        SHORT_ROWS(isa, log_softmax),                                                              \
    };

#define HALF_COMMON(isa, type, max_form)                                                           \
    .max = A64K_PASS(max_##max_form, isa), .prepare = A64K_PASS(prepare_##type, isa),              \
    .widen = a64k_##type##_to_f32, .narrow = a64k_f32_to_##type

/* Terms wait in y, rounded to its type. Each `form` is the type, or native_ and the type. */
#define HALF_METHODS(variant, isa, type, max_form, terms_form, result_form)                        \
    const a64k_row_method a64k_softmax_##type##_method_##variant = {                               \
        HALF_COMMON(isa, type, max_form),                                                          \
        .terms = {NULL, A64K_PASS(terms_##terms_form, isa)},                                       \
        .finish = A64K_PASS(reciprocal_##type, isa),                                               \
        .result = A64K_PASS(scale_##result_form, isa),                                             \
        SHORT_ROWS(isa, softmax),                                                                  \
    };                                                                                             \
    const a64k_row_method a64k_log_softmax_##type##_method_##variant = {                           \
        HALF_COMMON(isa, type, max_form),                                                          \
        .terms = {NULL, A64K_PASS(sum_##type, isa)},                                               \
        .finish = A64K_PASS(ratio_##type, isa),                                                    \
        .logarithm = a64k_log_f32,                                                                 \
        .result = A64K_PASS(subtract_##result_form, isa),                                          \
        SHORT_ROWS(isa, log_softmax),                                                              \
    };

/* With the maximum folded, the largest term can have any significand; in SVE it stays near 1.04. */
F32_METHODS(asimd, reciprocal_checked)
HALF_METHODS(asimd, asimd, f16, f16, f16, f16)
HALF_METHODS(asimd_fp16, asimd, f16, native_f16, f16, native_f16)
HALF_METHODS(asimd, asimd, bf16, bf16, bf16, bf16)

#if A64K_WITH_SVE
F32_METHODS(sve, reciprocal_f32)
HALF_METHODS(sve, sve, f16, native_f16, f16, native_f16)
HALF_METHODS(sve, sve, bf16, bf16, bf16, bf16)
HALF_METHODS(sve_bf16, sve, bf16, bf16, native_bf16, native_bf16)
#endif
#endif
