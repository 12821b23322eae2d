/* A byte lies at most 255 steps below its row's maximum, so a call has only 256 exponentials, which
 * are powers of the first. A row is then looked up in their table twice: for its sum, and for its
 * results. Signed bytes have their top bit flipped, which makes them unsigned and keeps their
 * order. */
#include "c/rows/bytes.h"

#include "c/dispatch.h"
#include "c/types.h"

enum { LEVELS = 256, DIGIT = 16, LEAST_LONG_ROW = 24 };

/* asm/rows/bytes.S has the contract. */
A64K_HIDDEN void a64k_softmax_byte_row_asimd(uint8_t *y, const uint8_t *x, size_t columns,
                                             const float terms[LEVELS], uint8_t y_flip,
                                             uint8_t x_flip);

/* exp(-step), as the 256th power of a short series. From the limit on, it is too small to count. */
static double decay(double step) {
    const double limit = 64;
    const double u = (step < limit ? step : limit) / -256;
    double result = 1 + u + u * u * (1.0 / 2 + u * (1.0 / 6) + u * u * (1.0 / 24));
    for (int i = 0; i < 8; i++)
        result *= result;
    return result;
}

/* Lists base^15 down to base^0, and returns base^16. */
static double list_powers(float powers[DIGIT], double base) {
    double even = 1;
    for (int i = DIGIT - 1; i > 0; i -= 2) {
        powers[i] = (float)even;
        powers[i - 1] = (float)(even * base);
        even *= base * base;
    }
    return even;
}

/* terms[255 - d] = exp(-scale * d) */
static void list_terms(float terms[LEVELS], float scale) {
    float low[DIGIT];
    float high[DIGIT];
    list_powers(high, list_powers(low, decay(scale)));
    for (int i = 0; i < DIGIT; i++) {
#pragma GCC unroll 4
        for (int j = 0; j < DIGIT; j++)
            terms[DIGIT * i + j] = high[i] * low[j];
    }
}

A64K_INLINE void softmax_row(uint8_t *y, const uint8_t *x, size_t columns, const float *terms,
                             unsigned y_flip, unsigned x_flip) {
    unsigned max = 0;
    for (size_t i = 0; i < columns; i++)
        max = (x[i] ^ x_flip) > max ? x[i] ^ x_flip : max;
    const float *term = terms + (LEVELS - 1 - max);
    double sum = 0;
    for (size_t i = 0; i < columns; i++)
        sum += term[x[i] ^ x_flip];
    const float factor = LEVELS / (float)sum;
    for (size_t i = 0; i < columns; i++) {
        /* The sum rounds to an integer, in its low bits. Only 256 itself needs saturating. */
        const uint32_t steps = a64k_to_bits(term[x[i] ^ x_flip] * factor + 0x1p23F);
        y[i] = (uint8_t)((steps - (steps >> 8 & 1)) ^ y_flip);
    }
}

void a64k_softmax_bytes(const a64k_panel *y, const a64k_panel *x, size_t rows, size_t columns,
                        float scale) {
    _Alignas(16) float terms[LEVELS];
    list_terms(terms, scale);
    const uint8_t y_flip = y->type == A64K_S8 ? 0x80 : 0;
    const uint8_t x_flip = x->type == A64K_S8 ? 0x80 : 0;
    for (size_t row = 0; row < rows; row++) {
        uint8_t *to = (uint8_t *)a64k_panel_at(y, row, 0).data;
        const uint8_t *from = (const uint8_t *)a64k_panel_at(x, row, 0).data;
#if A64K_WITH_ASM
        if (columns >= LEAST_LONG_ROW && a64k_cpu_has(A64K_CPU_ASIMD)) {
            a64k_softmax_byte_row_asimd(to, from, columns, terms, y_flip, x_flip);
            continue;
        }
#endif
        softmax_row(to, from, columns, terms, y_flip, x_flip);
    }
}

A64K_INLINE void dense(void *y, const void *x, size_t rows, size_t columns, float scale,
                       a64k_type type) {
    const a64k_panel to = a64k_packed_panel(y, type, columns);
    const a64k_panel from = a64k_packed_panel((char *)x, type, columns);
    if (rows && columns)
        a64k_softmax_bytes(&to, &from, rows, columns, scale);
}

void a64k_softmax_s8(int8_t *y, const int8_t *x, size_t rows, size_t cols, float scale) {
    dense(y, x, rows, cols, scale, A64K_S8);
}

void a64k_softmax_u8(uint8_t *y, const uint8_t *x, size_t rows, size_t cols, float scale) {
    dense(y, x, rows, cols, scale, A64K_U8);
}
