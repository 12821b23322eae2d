#include "c/tensor/strip_kernels.h"

#include "c/dispatch.h"
#include "c/types.h"

#if A64K_WITH_ASM
/* The kernels, as X(its place in the table, kernel). `wide` is 1 if s is f32 and x is not. */
#define BOTH_ORDERS(X, op, type, wide, form, name, member)                                         \
    X([A64K_TYPE_##type][wide][0].member, a64k_##form##_##op##_##name)                             \
    X([A64K_TYPE_##type][wide][1].member, a64k_##op##_##form##_##name)
#define FORMS(X, op, type, wide, name)                                                             \
    BOTH_ORDERS(X, op, type, wide, row, name, row)                                                 \
    BOTH_ORDERS(X, op, type, wide, column, name, column)                                           \
    BOTH_ORDERS(X, op, type, wide, spread, name, spread)                                           \
    A64K_IF_SVE(BOTH_ORDERS(X, op, type, wide, spread, name##_sve, spread_sve))                    \
    X([A64K_TYPE_##type][wide][1].matrix, a64k_##op##_matrix_##name)
#define ONE_TYPE(X, op, type) FORMS(X, op, type, 0, type)
#define KERNELS(X, op)                                                                             \
    A64K_FLOAT_TYPES(ONE_TYPE, X, op) FORMS(X, op, f16, 1, f16_f32) FORMS(X, op, bf16, 1, bf16_f32)
#define OPS(X) X(add, ADD) X(sub, SUB) X(mul, MUL)

#define DECLARE(place, kernel) A64K_HIDDEN a64k_strip_kernel kernel;
#define DECLARE_OP(op, OP) KERNELS(DECLARE, op)
OPS(DECLARE_OP)

#define ENTRY(place, kernel) place = (kernel),
#define ROW(op, OP) [A64K_OP_##OP - A64K_OP_ADD] = {KERNELS(ENTRY, op)},
const a64k_strip_forms a64k_strip_kernels[A64K_STRIP_OPS][A64K_FLOAT_TYPE_COUNT][2][2] = {OPS(ROW)};
#endif
