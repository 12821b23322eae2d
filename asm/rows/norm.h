/* What the passes of asm/rows/norm.inc take, for C and for assembly. */
#ifndef A64K_ROWS_NORM_H
#define A64K_ROWS_NORM_H

#include "asm/rows/pass.h"

/* The most rows in a batch. */
#define A64K_NORM_ROWS 32

#define NORM_BIAS 120
#define MOMENTS_SUM (0 * 4 * A64K_NORM_ROWS)
#define MOMENTS_SQUARES (1 * 4 * A64K_NORM_ROWS)
#define MOMENTS_CENTRE (2 * 4 * A64K_NORM_ROWS)
#define MOMENTS_FACTOR (3 * 4 * A64K_NORM_ROWS)

#ifndef __ASSEMBLER__
typedef struct {
    a64k_batch rows; /* `other` is the weight, whose data may be null */
    const void *bias;
} a64k_norm_batch;

/* One lane for each row. A row becomes (x - centre) * factor. */
typedef struct {
    float sum[A64K_NORM_ROWS], squares[A64K_NORM_ROWS]; /* of x - centre */
    float centre[A64K_NORM_ROWS], factor[A64K_NORM_ROWS];
} a64k_moments;

A64K_ASSERT_OFFSET(a64k_norm_batch, bias, NORM_BIAS);
A64K_ASSERT_OFFSET(a64k_moments, sum, MOMENTS_SUM);
A64K_ASSERT_OFFSET(a64k_moments, squares, MOMENTS_SQUARES);
A64K_ASSERT_OFFSET(a64k_moments, centre, MOMENTS_CENTRE);
A64K_ASSERT_OFFSET(a64k_moments, factor, MOMENTS_FACTOR);
#endif

#endif
