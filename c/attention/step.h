/* The kernels of the stepwise softmax. */
#ifndef A64K_ATTENTION_STEP_H
#define A64K_ATTENTION_STEP_H

#include "asm/attention/arguments.h"
#include "c/dispatch.h"

/* The weight of a logit that equals the shift, where weights are stored as f16. With the greatest
 * f16 here, weights stay normal down to 2^-30 of it, and count down to 2^-40. In f32 it is 1. */
#define A64K_F16_UNIT_WEIGHT 65504.0F

/* Takes 1 to A64K_STEP_ROWS rows that start `row_step` bytes apart, in p as in x. `cols` is not 0,
 * and `scale` is within 2^-60 and 2^60. Up to A64K_TILE_KEYS columns, more groups of four -inf at
 * the end of a row change none of its bits. */
typedef void a64k_step_kernel(a64k_softmax_state *state, float *rescale, void *p,
                              ptrdiff_t row_step, const float *x, size_t rows, size_t cols,
                              float scale);

A64K_DECLARE_VARIANTS(a64k_step_kernel, a64k_softmax_step_f32)
A64K_DECLARE_VARIANTS(a64k_step_kernel, a64k_softmax_step_f16) /* not in portable C */

#endif
