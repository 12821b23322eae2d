/* The softmax kernels that dispatch chooses from, a64k_<function>_<instruction set>. */
#ifndef A64K_SOFTMAX_KERNELS_H
#define A64K_SOFTMAX_KERNELS_H

#include "c/rows/job.h"
#include "c/types.h"

/* The dense functions, as X(name, type, a64k_type, takes the logarithm). */
#define A64K_DENSE_SOFTMAXES(X)                                                                    \
    X(softmax_f32, f32, A64K_F32, false)                                                           \
    X(softmax_f16, f16, A64K_F16, false)                                                           \
    X(softmax_bf16, bf16, A64K_BF16, false)                                                        \
    X(log_softmax_f32, f32, A64K_F32, true)                                                        \
    X(log_softmax_f16, f16, A64K_F16, true)                                                        \
    X(log_softmax_bf16, bf16, A64K_BF16, true)

#define A64K_SOFTMAX_PARAMETERS(type)                                                              \
    (a64k_##type * y, const a64k_##type *x, size_t rows, size_t cols)

#define A64K_DECLARE_SOFTMAX(name, type, TYPE, log)                                                \
    A64K_HIDDEN void a64k_##name##_portable A64K_SOFTMAX_PARAMETERS(type);
A64K_DENSE_SOFTMAXES(A64K_DECLARE_SOFTMAX)

A64K_HIDDEN void a64k_softmax_panel_portable(const a64k_softmax_job *panel);

#endif
