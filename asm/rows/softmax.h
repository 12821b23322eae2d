/* What softmax's passes take besides their batch, for C and for assembly. */
#ifndef A64K_ROWS_SOFTMAX_ARGUMENTS_H
#define A64K_ROWS_SOFTMAX_ARGUMENTS_H

#include "asm/rows/pass.h"

/* The most rows that one a64k_row_stats describes. */
#define A64K_BATCH_ROWS 32

#define STATS_MAX (0 * 4 * A64K_BATCH_ROWS)
#define STATS_SHIFT (1 * 4 * A64K_BATCH_ROWS)
#define STATS_MAGIC (2 * 4 * A64K_BATCH_ROWS)
#define STATS_SUM (3 * 4 * A64K_BATCH_ROWS)
#define STATS_TOTAL (4 * 4 * A64K_BATCH_ROWS)
#define STATS_FACTOR (5 * 4 * A64K_BATCH_ROWS)
#define STATS_NOTE (6 * 4 * A64K_BATCH_ROWS)

#define WEIGHTS_VALUES 0
#define WEIGHTS_MAXIMA 16
#define WEIGHTS_OTHER 32
#define WEIGHTS_PLAIN_EXPONENTS 36
#define WEIGHTS_CEILING 40

#define OUTPUT_SCALE 0
#define OUTPUT_ZERO_POINT 4

#ifndef __ASSEMBLER__
/* One lane for each row of a batch. asm/rows/softmax_statistics.inc says what each holds. */
typedef struct {
    float max[A64K_BATCH_ROWS];
    float shift[A64K_BATCH_ROWS];
    float magic[A64K_BATCH_ROWS];
    float sum[A64K_BATCH_ROWS];
    float total[A64K_BATCH_ROWS];
    float factor[A64K_BATCH_ROWS];
    uint32_t note[A64K_BATCH_ROWS];
} a64k_row_stats;

/* How a `weigh` pass makes logits. Steps are in bytes, and 0 gives every row the same float. */
typedef struct {
    const float *values; /* each row's factor for `from` */
    size_t values_step;
    float *maxima; /* each row's maximum so far */
    size_t maxima_step;
    float other;              /* the factor for `other`: positive, normal and finite */
    uint32_t plain_exponents; /* a positive factor with a biased exponent from 1 to this is safe */
    float ceiling;            /* for the products of any other factor */
} a64k_weights;

/* How an `emit` pass makes outputs. */
typedef struct {
    float scale;
    int32_t zero_point;
} a64k_output;

A64K_ASSERT_OFFSET(a64k_row_stats, max, STATS_MAX);
A64K_ASSERT_OFFSET(a64k_row_stats, shift, STATS_SHIFT);
A64K_ASSERT_OFFSET(a64k_row_stats, magic, STATS_MAGIC);
A64K_ASSERT_OFFSET(a64k_row_stats, sum, STATS_SUM);
A64K_ASSERT_OFFSET(a64k_row_stats, total, STATS_TOTAL);
A64K_ASSERT_OFFSET(a64k_row_stats, factor, STATS_FACTOR);
A64K_ASSERT_OFFSET(a64k_row_stats, note, STATS_NOTE);
A64K_ASSERT_OFFSET(a64k_weights, values, WEIGHTS_VALUES);
A64K_ASSERT_OFFSET(a64k_weights, values_step, WEIGHTS_VALUES + 8);
A64K_ASSERT_OFFSET(a64k_weights, maxima, WEIGHTS_MAXIMA);
A64K_ASSERT_OFFSET(a64k_weights, maxima_step, WEIGHTS_MAXIMA + 8);
A64K_ASSERT_OFFSET(a64k_weights, other, WEIGHTS_OTHER);
A64K_ASSERT_OFFSET(a64k_weights, plain_exponents, WEIGHTS_PLAIN_EXPONENTS);
A64K_ASSERT_OFFSET(a64k_weights, ceiling, WEIGHTS_CEILING);
A64K_ASSERT_OFFSET(a64k_output, scale, OUTPUT_SCALE);
A64K_ASSERT_OFFSET(a64k_output, zero_point, OUTPUT_ZERO_POINT);
#endif

#endif
