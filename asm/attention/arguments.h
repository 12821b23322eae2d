/* The sizes and the one structure that attention's kernels share with C. */
#ifndef A64K_ATTENTION_ARGUMENTS_H
#define A64K_ATTENTION_ARGUMENTS_H

#define A64K_TILE_KEYS 128 /* keys are taken in tiles that start at multiples of this */
#define A64K_BLOCK_ROWS 8  /* the most rows that a product holds in registers */
#define A64K_CHUNK 8       /* the products take depth and width in chunks of this many elements */
#define A64K_STEP_ROWS 64  /* the most rows in one call of a step kernel */

/* The scores kernel may write up to seven floats past its last key. */
#define A64K_SCORE_COLUMNS (A64K_TILE_KEYS + 8)

#define TILE_ROW_STEP (4 * A64K_SCORE_COLUMNS)
#define TILE_RESCALE (A64K_BLOCK_ROWS * TILE_ROW_STEP)
#define TILE_RUNS (TILE_RESCALE + 4 * A64K_BLOCK_ROWS)

#ifndef __ASSEMBLER__
#include "a64k.h"

/* Consecutive keys of a tile. */
typedef struct {
    uint8_t first, count;
} a64k_key_run;

/* A block of rows against a tile of keys. */
typedef struct {
    _Alignas(16) float scores[A64K_BLOCK_ROWS * A64K_SCORE_COLUMNS]; /* and then their weights */
    float rescale[A64K_BLOCK_ROWS];
    a64k_key_run runs[A64K_TILE_KEYS / 2 + 1]; /* what any row sees; a count of 0 ends the list */
} a64k_score_tile;

_Static_assert(offsetof(a64k_score_tile, scores) == 0 &&
                   offsetof(a64k_score_tile, rescale) == TILE_RESCALE &&
                   offsetof(a64k_score_tile, runs) == TILE_RUNS && sizeof(a64k_key_run) == 2 &&
                   offsetof(a64k_key_run, count) == 1,
               "asm/attention/products.inc reads these");
_Static_assert(sizeof(a64k_softmax_state) == 8 && offsetof(a64k_softmax_state, sum) == 4,
               "asm/attention/step.inc reads these");
#endif

#endif
