/* The map kernels, a64k_<function>_<variant>, and the functions that pick among a function's. The
 * dense functions and the tensor calls both run what those pick. asm/kernels.txt says where each
 * kernel's source is. */
#ifndef A64K_MAP_KERNELS_H
#define A64K_MAP_KERNELS_H

#include "c/dispatch.h"
#include "c/types.h"

/* y[i] = f(a[i], b[i], alpha, beta). A kernel ignores the arguments that its operation lacks. */
typedef void a64k_map_kernel(void *y, const void *a, const void *b, size_t n, float alpha,
                             float beta);
typedef a64k_map_kernel *a64k_map_picker(void);

/* The conversions, as X(from, to). */
#define A64K_CONVERSIONS(X) X(f32, f16) X(f32, bf16) X(f16, f32) X(bf16, f32)

/* The binary operations that are often broadcast, or given a mix of types. They have more forms,
 * whose scalar must lie outside y:
 *
 *     sub_scalar_f32        y[i] = a[i] - b[0]
 *     scalar_sub_f32        y[i] = a[0] - b[i]
 *     sub_f16_f32           y and a are f16 and b is f32; likewise sub_scalar_f16_f32
 *     sub_f16_f32_to_f32    a alone is f16
 */
#define A64K_ARITHMETIC_OPS(X) X(add, ADD) X(sub, SUB) X(mul, MUL) X(div, DIV)

/* Defines a64k_pick_NAME, which takes the best of a64k_NAME's variants by the chain for `type`. */
#define A64K_PICKER(name, type)                                                                    \
    A64K_INLINE a64k_map_kernel *a64k_pick_##name(void) {                                          \
        return A64K_BEST_##type(a64k_##name);                                                      \
    }
#define A64K_DECLARE_KERNELS(name, type)                                                           \
    A64K_DECLARE_VARIANTS(a64k_map_kernel, a64k_##name) A64K_PICKER(name, type)

#define A64K_DECLARE_TYPED(op, type) A64K_DECLARE_KERNELS(op##_##type, type)
#define A64K_DECLARE_OP(op, ...) A64K_FLOAT_TYPES(A64K_DECLARE_TYPED, op)
#define A64K_DECLARE_SCALAR_FORMS(op, OP)                                                          \
    A64K_DECLARE_OP(op##_scalar, OP) A64K_DECLARE_OP(scalar_##op, OP)

A64K_UNARY_OPS(A64K_DECLARE_OP)
A64K_BINARY_OPS(A64K_DECLARE_OP)
A64K_PARAMETRIC_OPS(A64K_DECLARE_OP)
A64K_ARITHMETIC_OPS(A64K_DECLARE_SCALAR_FORMS)

/* Of the conversions, only narrowing to bf16 has a use for an extension. */
A64K_DECLARE_KERNELS(f16_to_f32, f32)
A64K_DECLARE_KERNELS(bf16_to_f32, f32)
A64K_DECLARE_KERNELS(f32_to_f16, f32)
A64K_DECLARE_KERNELS(f32_to_bf16, bf16)

/* The kernel that converts between f32 and a half type, either way. */
A64K_HIDDEN a64k_map_kernel *a64k_pick_conversion(a64k_type from, a64k_type to);

#endif
