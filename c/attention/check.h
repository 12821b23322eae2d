#ifndef A64K_ATTENTION_CHECK_H
#define A64K_ATTENTION_CHECK_H

#include "c/internal.h"

/* Everything that a64k_attention refuses. */
A64K_HIDDEN a64k_status a64k_check_attention(const a64k_tensor *y, const a64k_tensor *q,
                                             const a64k_tensor *k, const a64k_tensor *v,
                                             const a64k_attention_options *options, a64k_part part);

#endif
