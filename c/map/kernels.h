/* The elementwise kernels, a64k_<function>_<instruction set>, and the dense functions that are not
 * in a64k.h. A build defines only the kernels that c/map/dense.c can choose. */
#ifndef A64K_ELEMENTWISE_KERNELS_H
#define A64K_ELEMENTWISE_KERNELS_H

#include "c/types.h"

/* The conversions, as X(from, to). */
#define A64K_CONVERSIONS(X) X(f32, f16) X(f32, bf16) X(f16, f32) X(bf16, f32)

#define A64K_DECLARE_KERNELS(name, parameters)                                                     \
    A64K_HIDDEN void a64k_##name##_portable parameters, a64k_##name##_asimd parameters,            \
        a64k_##name##_asimd_fp16 parameters, a64k_##name##_asimd_bf16 parameters,                  \
        a64k_##name##_sve parameters, a64k_##name##_sve_bf16 parameters;

#define A64K_UNARY_PARAMETERS(from, to) (a64k_##to * y, const a64k_##from *x, size_t n)
#define A64K_BINARY_PARAMETERS(type)                                                               \
    (a64k_##type * y, const a64k_##type *a, const a64k_##type *b, size_t n)

#define A64K_DECLARE_UNARY(op, type)                                                               \
    A64K_DECLARE_KERNELS(op##_##type, A64K_UNARY_PARAMETERS(type, type))

/* Each binary operation has two more forms, whose scalar must lie outside y:
 *
 *     a64k_sub_scalar_f32(y, a, b, n)    y[i] = a[i] - b[0]
 *     a64k_scalar_sub_f32(y, a, b, n)    y[i] = a[0] - b[i]
 */
#define A64K_DECLARE_BINARY(op, type)                                                              \
    A64K_HIDDEN void a64k_##op##_scalar_##type A64K_BINARY_PARAMETERS(type);                       \
    A64K_HIDDEN void a64k_scalar_##op##_##type A64K_BINARY_PARAMETERS(type);                       \
    A64K_DECLARE_KERNELS(op##_##type, A64K_BINARY_PARAMETERS(type))                                \
    A64K_DECLARE_KERNELS(op##_scalar_##type, A64K_BINARY_PARAMETERS(type))                         \
    A64K_DECLARE_KERNELS(scalar_##op##_##type, A64K_BINARY_PARAMETERS(type))

#define A64K_DECLARE_UNARY_OP(op, OP) A64K_FLOAT_TYPES(A64K_DECLARE_UNARY, op)
#define A64K_DECLARE_BINARY_OP(op, OP) A64K_FLOAT_TYPES(A64K_DECLARE_BINARY, op)
#define A64K_DECLARE_CONVERSION(from, to)                                                          \
    A64K_DECLARE_KERNELS(from##_to_##to, A64K_UNARY_PARAMETERS(from, to))

A64K_UNARY_OPS(A64K_DECLARE_UNARY_OP)
A64K_BINARY_OPS(A64K_DECLARE_BINARY_OP)
A64K_CONVERSIONS(A64K_DECLARE_CONVERSION)

#endif
