/* Softmax along contiguous rows: the order of the passes, for any type and instruction set. */
#ifndef A64K_SOFTMAX_ROWS_H
#define A64K_SOFTMAX_ROWS_H

#include "c/rows/passes.h"

/* The most short rows in a batch. */
#define A64K_SHORT_BATCH 64

/* Takes one batch of short f32 rows through `tile`, which `to` and `from` may be. */
typedef void a64k_short_batch(size_t rows, size_t length, a64k_lines to, a64k_lines from,
                              a64k_flat_terms *terms, float *tile);

/* The passes that make up one function on one instruction set. */
typedef struct {
    a64k_pass *max;
    a64k_stats_step *prepare;
    a64k_pass *terms[2];         /* by whether prepare shifted any row */
    a64k_pass *overlapped_terms; /* optional: terms[0] and the batch before's `result` in one */
    a64k_stats_step *finish;
    void (*logarithm)(float *y, const float *x, size_t n); /* log-softmax only */
    a64k_pass *result;

    size_t longest_short_row;
    a64k_short_batch *short_batch;
    a64k_flat_terms *flat_terms;
    void (*widen)(float *y, const uint16_t *x, size_t n); /* half types only */
    void (*narrow)(uint16_t *y, const float *x, size_t n);
} a64k_row_method;

A64K_HIDDEN a64k_short_batch a64k_softmax_short_batch, a64k_log_softmax_short_batch;

A64K_INLINE bool a64k_rows_are_short(const a64k_row_method *method, size_t length) {
    return length <= method->longest_short_row;
}

/* Log-softmax keeps both logits and terms in the tile, and one more of each. */
A64K_INLINE size_t a64k_room_in_tile(const a64k_row_method *method, size_t tile_floats) {
    return method->logarithm ? tile_floats / 2 - 1 : tile_floats;
}

A64K_INLINE bool a64k_short_rows_fit(const a64k_row_method *method, size_t rows, size_t length,
                                     size_t tile_floats) {
    return rows <= A64K_SHORT_BATCH && rows * length <= a64k_room_in_tile(method, tile_floats);
}

/* How many of the short rows a tile takes: all, or whole groups of four if there is room for one.
 */
A64K_INLINE size_t a64k_short_rows_per_tile(const a64k_row_method *method, size_t rows,
                                            size_t length, size_t tile_floats) {
    if (a64k_short_rows_fit(method, rows, length, tile_floats))
        return rows;
    const uint32_t room = (uint32_t)a64k_room_in_tile(method, tile_floats);
    const size_t fit = a64k_min(room / (uint32_t)length, A64K_SHORT_BATCH);
    return fit < 4 ? fit : fit & ~(size_t)3;
}

/* A batch's last pass waits for the next batch, so that the two can overlap. */
typedef struct {
    _Alignas(16) a64k_row_stats stats;
    a64k_block waiting; /* no lines if none is */
} a64k_row_pipeline;

/* How many rows that are not short make a batch. */
A64K_HIDDEN size_t a64k_rows_per_batch(size_t rows, size_t length);

/* Takes over a batch once stats.max holds its maxima. a64k_drain_rows completes the last one. */
A64K_HIDDEN void a64k_feed_rows(const a64k_row_method *method, a64k_row_pipeline *pipeline,
                                a64k_block *batch);

A64K_INLINE void a64k_drain_rows(const a64k_row_method *method, a64k_row_pipeline *pipeline) {
    if (pipeline->waiting.lines)
        method->result(&pipeline->waiting, &pipeline->stats);
    pipeline->waiting.lines = 0;
}

A64K_HIDDEN void a64k_long_rows(size_t rows, size_t length, a64k_lines y, a64k_lines x,
                                const a64k_row_method *method);

A64K_HIDDEN void a64k_short_rows(size_t rows, size_t length, a64k_lines y, a64k_lines x,
                                 const a64k_row_method *method);

/* For rows that follow each other directly. */
A64K_HIDDEN void a64k_short_half_rows(size_t rows, size_t length, uint16_t *y, const uint16_t *x,
                                      const a64k_row_method *method);

/* A whole softmax with no options. Short rows of a half type must follow each other directly. */
A64K_INLINE void a64k_softmax_rows(const a64k_row_method *method, bool halves, a64k_lines y,
                                   a64k_lines x, size_t rows, size_t length) {
    if (!a64k_rows_are_short(method, length))
        a64k_long_rows(rows, length, y, x, method);
    else if (halves)
        a64k_short_half_rows(rows, length, (uint16_t *)y.data, (const uint16_t *)x.data, method);
    else
        a64k_short_rows(rows, length, y, x, method);
}

#endif
