/* The structures that softmax's passes take, for C and for assembly. */
#ifndef A64K_SOFTMAX_ARGUMENTS_H
#define A64K_SOFTMAX_ARGUMENTS_H

/* The most rows that one a64k_row_stats describes. */
#define A64K_BATCH 32

#define BLOCK_TO 0
#define BLOCK_FROM 16
#define BLOCK_OTHER 32
#define BLOCK_LINES 48
#define BLOCK_AHEAD 64

#define STATS_MAX (0 * 4 * A64K_BATCH)
#define STATS_SHIFT (1 * 4 * A64K_BATCH)
#define STATS_MAGIC (2 * 4 * A64K_BATCH)
#define STATS_SUM (3 * 4 * A64K_BATCH)
#define STATS_TOTAL (4 * 4 * A64K_BATCH)
#define STATS_FACTOR (5 * 4 * A64K_BATCH)

#define WEIGHTS_VALUES 0
#define WEIGHTS_MAXIMA 16
#define WEIGHTS_OTHER 32
#define WEIGHTS_LIMITS 36

#define OUTPUT_SCALE 0
#define OUTPUT_ZERO_POINT 4

#ifndef __ASSEMBLER__
#include <stddef.h>
#include <stdint.h>

/* Runs of contiguous elements that start `step` bytes apart. */
typedef struct {
    char *data;
    ptrdiff_t step;
} a64k_lines;

/* What one call of a pass covers. A pass says which of the operands it uses. */
typedef struct {
    a64k_lines to, from, other;
    size_t lines, length; /* neither is 0 */
    ptrdiff_t ahead;      /* how many bytes past `from` to prefetch */
} a64k_block;

/* One lane for each row of a batch. asm/rows/statistics.inc says what each holds, and when. */
typedef struct {
    float max[A64K_BATCH];
    float shift[A64K_BATCH];
    float magic[A64K_BATCH];
    float sum[A64K_BATCH];
    float total[A64K_BATCH];
    float factor[A64K_BATCH];
} a64k_row_stats;

typedef struct {
    uint32_t plain_exponents; /* a positive factor with a biased exponent from 1 to this is safe */
    float ceiling;            /* for the products of any other factor */
} a64k_product_limits;

/* How a `weigh` pass makes logits. A step of 0 gives every line the same float. */
typedef struct {
    a64k_lines values; /* each line's factor for `from` */
    a64k_lines maxima; /* each line's maximum so far */
    float other;       /* the factor for `other`: positive, normal and finite */
    a64k_product_limits limits;
} a64k_weights;

typedef struct {
    float scale;
    int32_t zero_point;
} a64k_output;
#endif

#endif
