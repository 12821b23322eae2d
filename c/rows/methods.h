/* The row methods, a64k_<dense function>_method_<variant>. */
#ifndef A64K_SOFTMAX_METHODS_H
#define A64K_SOFTMAX_METHODS_H

#include "c/rows/kernels.h"
#include "c/rows/rows.h"

#define A64K_DECLARE_METHODS(name, type, TYPE, log)                                                \
    extern A64K_HIDDEN const a64k_row_method a64k_##name##_method_asimd,                           \
        a64k_##name##_method_asimd_fp16, a64k_##name##_method_sve, a64k_##name##_method_sve_bf16;
A64K_DENSE_SOFTMAXES(A64K_DECLARE_METHODS)

#endif
