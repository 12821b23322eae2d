/* Softmax in double precision, and its error bounds. */
#ifndef A64K_TEST_SOFTMAX_H
#define A64K_TEST_SOFTMAX_H

#include "a64k.h"

/* What a softmax row's results share. A sink counts as one more logit. */
typedef struct {
    double max, sum;
    double others; /* the sum without one maximum's term of 1, which would swamp small ones */
    double gap;    /* between the two largest logits */
} softmax_totals;

softmax_totals softmax_totals_of(const double *logits, size_t count);
double softmax_reference(bool take_log, softmax_totals row, double logit);

/* The bound on the error of an f32 log-softmax, which is both absolute and relative. */
double log_softmax_bound(softmax_totals row, double want);

/* The error as a share of the documented bound. */
double softmax_error(bool take_log, a64k_type type, softmax_totals row, double logit, double got);

/* The worst softmax_error of dense rows. `worst_index`, if not null, receives its element. */
double softmax_rows_error(bool take_log, a64k_type type, const void *y, const void *x, size_t rows,
                          size_t columns, size_t *worst_index);

/* The same for results made under flush-to-zero, where 0 may stand for a subnormal. */
double flushed_softmax_rows_error(bool take_log, a64k_type type, const void *y, const void *x,
                                  size_t rows, size_t columns, size_t *worst_index);

#endif
