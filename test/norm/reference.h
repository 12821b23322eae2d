/* RMS norm and layer norm in double precision, and their bound. */
#ifndef A64K_TEST_NORM_REFERENCE_H
#define A64K_TEST_NORM_REFERENCE_H

#include "a64k.h"

typedef struct {
    bool centred; /* layer norm */
    a64k_type type;
    const void *weight, *bias; /* either may be null */
    size_t columns;
    float epsilon;
} norm_call;

void call_norm(const norm_call *call, void *y, const void *x, size_t rows);

/* The worst error in one row, as a share of the bound. Infinite if NaN is in the wrong places. */
double norm_row_error(const norm_call *call, const void *y, const void *x);

#endif
