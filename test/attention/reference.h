/* Attention in double precision, and the bound of docs/attention.md. Needs test/support/floats.c.
 */
#ifndef A64K_TEST_ATTENTION_REFERENCE_H
#define A64K_TEST_ATTENTION_REFERENCE_H

#include "a64k.h"

typedef struct {
    double share; /* of the bound: at most 1 passes. Infinity for a wrong special value */
    size_t batch, head, query, channel; /* a channel equal to the width stands for log_sum */
    double got, want;
} attention_error;

/* The worst element of y and of options->log_sum, after a call that the library accepted. */
attention_error worst_attention_error(const a64k_tensor *y, const a64k_tensor *q,
                                      const a64k_tensor *k, const a64k_tensor *v,
                                      const a64k_attention_options *options);

/* An element of a tensor of rank 4, in which every dimension repeats. */
void *element_of(const a64k_tensor *tensor, size_t batch, size_t head, size_t position,
                 size_t channel);

#endif
