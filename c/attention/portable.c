/* The step of softmax, and attention's products, in portable C. */
#include "c/attention/kernels.h"
#include "c/attention/step.h"

#if A64K_HOSTED
#include <math.h>

void a64k_softmax_step_f32_portable(a64k_softmax_state *state, float *rescale, void *p,
                                    ptrdiff_t row_step, const float *x, size_t rows, size_t cols,
                                    float scale) {
    float *weights = p;
    for (size_t row = 0; row < rows; row++) {
        const float before = state[row].sum == 0 ? -INFINITY : state[row].shift;
        float max = -INFINITY;
        for (size_t i = 0; i < cols; i++)
            max = x[i] > max ? x[i] : max;
        /* asm/attention/step.inc says why a shift that moves again becomes even. */
        float shift = fmaxf(before, max * scale);
        if (shift != before && state[row].sum != 0)
            shift = 2 * ceilf(shift / 2);
        rescale[row] = shift == before ? 1 : expf(before - shift);
        if (shift != before)
            state[row].shift = shift;

        double sum = 0;
        for (size_t i = 0; i < cols; i++) {
            const float logit = x[i] * scale;
            sum += weights[i] = logit == -INFINITY ? 0 : expf(logit - shift);
        }
        state[row].sum = (float)((double)state[row].sum * rescale[row] + sum);
        x += row_step / (ptrdiff_t)sizeof *x;
        weights += row_step / (ptrdiff_t)sizeof *x;
    }
}

static size_t packed_index(size_t rows, size_t i) {
    return i / 4 * 4 * rows + i % 4;
}

static bool pack(void *packed, size_t rows, const float *q, size_t chunks, float factor) {
    for (size_t i = 0; i < chunks * A64K_CHUNK; i++)
        ((float *)packed)[packed_index(rows, i)] = factor * q[i];
    return true;
}

A64K_INLINE void score(a64k_type type, float *scores, const float *packed, size_t rows,
                       const char *k, ptrdiff_t k_step, size_t keys, size_t chunks, float factor) {
    for (size_t key = 0; key < keys; key++) {
        double sum[A64K_BLOCK_ROWS] = {0};
        for (size_t i = 0; i < chunks * A64K_CHUNK; i++) {
            const double element = a64k_load_float(type, k + (ptrdiff_t)key * k_step, i);
            for (size_t row = 0; row < rows; row++)
                sum[row] += packed[packed_index(rows, i) + 4 * row] * element;
        }
        for (size_t row = 0; row < rows; row++)
            scores[row * A64K_SCORE_COLUMNS + key] = (float)(factor * sum[row]);
    }
}

A64K_INLINE void weigh(a64k_type type, float *sums, ptrdiff_t sums_step, size_t rows,
                       const a64k_score_tile *tile, const char *v, ptrdiff_t v_step,
                       size_t chunks) {
    for (size_t i = 0; i < chunks * A64K_CHUNK; i++) {
        float sum[A64K_BLOCK_ROWS] = {0};
        for (const a64k_key_run *run = tile->runs; run->count != 0; run++)
            for (int key = run->first; key < run->first + run->count; key++) {
                const float element = a64k_load_float(type, v + key * v_step, i);
                for (size_t row = 0; row < rows; row++)
                    sum[row] += tile->scores[row * A64K_SCORE_COLUMNS + (size_t)key] * element;
            }
        for (size_t row = 0; row < rows; row++) {
            float *total = &sums[row * ((size_t)sums_step / sizeof *sums) + i];
            *total = *total * tile->rescale[row] + sum[row];
        }
    }
}

static bool has_nan(const float *x, size_t chunks) {
    for (size_t i = 0; i < chunks * A64K_CHUNK; i++)
        if (__builtin_isnan(x[i]))
            return true;
    return false;
}

#define PORTABLE_PRODUCTS(type, TYPE)                                                              \
    static void scores_##type(float *scores, const void *packed, size_t rows, const char *k,       \
                              ptrdiff_t k_step, size_t keys, size_t chunks, ptrdiff_t ahead,       \
                              float factor) {                                                      \
        (void)ahead;                                                                               \
        score(TYPE, scores, packed, rows, k, k_step, keys, chunks, factor);                        \
    }                                                                                              \
    static void values_##type(float *sums, ptrdiff_t sums_step, size_t rows,                       \
                              const a64k_score_tile *tile, const char *v, ptrdiff_t v_step,        \
                              size_t chunks, ptrdiff_t ahead) {                                    \
        (void)ahead;                                                                               \
        weigh(TYPE, sums, sums_step, rows, tile, v, v_step, chunks);                               \
    }
PORTABLE_PRODUCTS(f32, A64K_F32)
PORTABLE_PRODUCTS(f16, A64K_F16)
PORTABLE_PRODUCTS(bf16, A64K_BF16)

const a64k_products a64k_products_portable[] = {
    {pack, scores_f32, values_f32, has_nan, A64K_F32},
    {pack, scores_f16, values_f16, has_nan, A64K_F32},
    {pack, scores_bf16, values_bf16, has_nan, A64K_F32}};
#endif
