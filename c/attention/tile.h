/* One block of a pass's rows against one tile of keys: scores, softmax step and weighted values. */
#ifndef A64K_ATTENTION_TILE_H
#define A64K_ATTENTION_TILE_H

#include "c/attention/pass.h"

/* A tile's keys, or its values. */
typedef struct {
    const char *data;
    ptrdiff_t step;
    ptrdiff_t ahead; /* to the tile that is worth prefetching, or 0 */
    size_t channels;
} a64k_kv_tile;

/* Where depth or width is not whole chunks, the rest is padded to one here. */
typedef struct {
    float chunk[A64K_TILE_KEYS * A64K_CHUNK];
    float scores[A64K_BLOCK_ROWS * A64K_SCORE_COLUMNS];
} a64k_padding_area;

typedef struct {
    const a64k_attention_call *call;
    const a64k_attention_method *method;
    size_t first_key;
    a64k_kv_tile k, v;
    a64k_padding_area *padding;
    a64k_score_tile work;
} a64k_attention_tile;

typedef struct {
    size_t count;
    const a64k_attention_row *rows;
    const char *packed_queries;
    float *sums; /* of weighted values */
    a64k_softmax_state *state;
} a64k_attention_block;

/* Returns the rows that have multiplied the value of a key hidden from them by 0. */
A64K_HIDDEN a64k_row_set a64k_attend(a64k_attention_tile *tile, const a64k_attention_block *block);

A64K_INLINE size_t a64k_chunks_for(size_t channels) {
    return (channels + A64K_CHUNK - 1) / A64K_CHUNK;
}

/* Seems to read what a loop writes, so that clang cannot make the loop a call to memset. */
A64K_INLINE void a64k_keep_loop(const void *written) {
    __asm__ volatile("" : : "r"(written) : "memory");
}

A64K_INLINE void a64k_clear_chunks(float *x, size_t chunks) {
    for (; chunks > 0; chunks--, x += A64K_CHUNK) {
        a64k_keep_loop(x);
        x[0] = x[1] = x[2] = x[3] = x[4] = x[5] = x[6] = x[7] = 0;
    }
}

#endif
