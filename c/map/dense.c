/* The dense elementwise functions. */
#include "c/map/kernels.h"

#define ARRAYS(from, to) a64k_##to *y, const a64k_##from *x, size_t n

#define UNARY(op, type)                                                                            \
    void a64k_##op##_##type(ARRAYS(type, type)) {                                                  \
        a64k_pick_##op##_##type()(y, x, x, n, 0, 0);                                               \
    }
#define BINARY(op, type)                                                                           \
    void a64k_##op##_##type(a64k_##type *y, const a64k_##type *a, const a64k_##type *b,            \
                            size_t n) {                                                            \
        a64k_pick_##op##_##type()(y, a, b, n, 0, 0);                                               \
    }
#define PARAMETRIC_1(op, type)                                                                     \
    void a64k_##op##_##type(ARRAYS(type, type), float alpha) {                                     \
        a64k_pick_##op##_##type()(y, x, x, n, alpha, 0);                                           \
    }
#define PARAMETRIC_2(op, type)                                                                     \
    void a64k_##op##_##type(ARRAYS(type, type), float alpha, float beta) {                         \
        a64k_pick_##op##_##type()(y, x, x, n, alpha, beta);                                        \
    }
#define CONVERSION(from, to)                                                                       \
    void a64k_##from##_to_##to(ARRAYS(from, to)) {                                                 \
        a64k_pick_##from##_to_##to()(y, x, x, n, 0, 0);                                            \
    }

#define UNARY_OP(op, OP) A64K_FLOAT_TYPES(UNARY, op)
#define BINARY_OP(op, OP) A64K_FLOAT_TYPES(BINARY, op)
#define PARAMETRIC_OP(op, OP, parameters) A64K_FLOAT_TYPES(PARAMETRIC_##parameters, op)

A64K_UNARY_OPS(UNARY_OP)
A64K_BINARY_OPS(BINARY_OP)
A64K_PARAMETRIC_OPS(PARAMETRIC_OP)
A64K_CONVERSIONS(CONVERSION)

a64k_map_kernel *a64k_pick_conversion(a64k_type from, a64k_type to) {
    if (to == A64K_F32)
        return from == A64K_F16 ? a64k_pick_f16_to_f32() : a64k_pick_bf16_to_f32();
    return to == A64K_F16 ? a64k_pick_f32_to_f16() : a64k_pick_f32_to_bf16();
}
