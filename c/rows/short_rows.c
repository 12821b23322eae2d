/* Softmax of short rows: the order of the passes in asm/asimd/softmax_short.S. */
#include "c/rows/rows.h"

#if A64K_WITH_ASM
enum { TILE_FLOATS = 512 };

A64K_INLINE a64k_lines dense_lines(float *data, size_t length) {
    return (a64k_lines){(char *)data, (ptrdiff_t)(length * sizeof *data)};
}

/* The distance from `logits` to the rows that follow these, for the terms' pass to prefetch. */
A64K_INLINE ptrdiff_t next_rows(size_t rows, a64k_lines from, const float *logits) {
    return (ptrdiff_t)((uintptr_t)from.data + rows * (size_t)from.step - (uintptr_t)logits);
}

void a64k_softmax_short_batch(size_t rows, size_t length, a64k_lines to, a64k_lines from,
                              a64k_flat_terms *terms, float *tile) {
    _Alignas(16) float per_row[A64K_SHORT_BATCH];
    const a64k_lines work = dense_lines(tile, length);
    a64k_softmax_short_max_asimd(rows, length, from, per_row);
    a64k_softmax_short_subtract_asimd(rows, length, from, per_row, work);
    terms(rows * length, next_rows(rows, from, tile), tile, tile);
    a64k_softmax_short_reciprocal_asimd(rows, length, work, per_row);
    a64k_softmax_short_scale_asimd(rows, length, work, per_row, to);
}

/* The tile holds the shifted logits and a 0, and after them the terms of both. */
void a64k_log_softmax_short_batch(size_t rows, size_t length, a64k_lines to, a64k_lines from,
                                  a64k_flat_terms *terms, float *tile) {
    _Alignas(16) float per_row[A64K_SHORT_BATCH];
    const size_t count = rows * length;
    const a64k_lines logits = dense_lines(tile, length);
    float *raised = tile + count + 1;
    tile[count] = 0;
    a64k_softmax_short_max_asimd(rows, length, from, per_row);
    a64k_softmax_short_subtract_asimd(rows, length, from, per_row, logits);
    terms(count + 1, next_rows(rows, from, tile), raised, tile);
    a64k_softmax_short_ratio_asimd(rows, length, dense_lines(raised, length), per_row,
                                   &raised[count]);
    a64k_log_f32(per_row, per_row, (rows + 3) & ~(size_t)3);
    a64k_softmax_short_subtract_asimd(rows, length, logits, per_row, to);
}

/* Apart from its caller, so that a call of one batch does not save this loop's registers. */
__attribute__((noinline)) static void many_batches(size_t rows, size_t length, a64k_lines y,
                                                   a64k_lines x, const a64k_row_method *method,
                                                   float *tile) {
    const size_t per_batch = a64k_short_rows_per_tile(method, rows, length, TILE_FLOATS);
    for (size_t row = 0; row < rows; row += per_batch)
        method->short_batch(a64k_min(per_batch, rows - row), length, a64k_lines_from(y, row),
                            a64k_lines_from(x, row), method->flat_terms, tile);
}

void a64k_short_rows(size_t rows, size_t length, a64k_lines y, a64k_lines x,
                     const a64k_row_method *method) {
    _Alignas(16) float tile[TILE_FLOATS];
    if (a64k_short_rows_fit(method, rows, length, TILE_FLOATS))
        method->short_batch(rows, length, y, x, method->flat_terms, tile);
    else
        many_batches(rows, length, y, x, method, tile);
}

void a64k_short_half_rows(size_t rows, size_t length, uint16_t *y, const uint16_t *x,
                          const a64k_row_method *method) {
    _Alignas(16) float tile[TILE_FLOATS];
    const a64k_lines work = dense_lines(tile, length);
    const size_t per_batch = a64k_short_rows_per_tile(method, rows, length, TILE_FLOATS);
    for (size_t row = 0; row < rows; row += per_batch) {
        const size_t count = a64k_min(per_batch, rows - row);
        method->widen(tile, x + row * length, count * length);
        method->short_batch(count, length, work, work, method->flat_terms, tile);
        method->narrow(y + row * length, tile, count * length);
    }
}
#endif
