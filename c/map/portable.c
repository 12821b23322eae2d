/* The elementwise operations in plain C. Those that round more than once work in double. */
#include "c/map/kernels.h"

#if A64K_HOSTED
#include <math.h>

/* x * gate, with the limit 0 where x is -inf. */
static float gated(double x, double gate) {
    return gate == 0 ? -0.0F : (float)(x * gate);
}

static double logistic(double x) {
    return 1 / (1 + exp(-x));
}

static double ramp(double x) {
    if (x >= 3)
        return 1;
    return x <= -3 ? 0 : (x + 3) / 6;
}

#define UNARY(op, formula)                                                                         \
    static float op##_of(float x) {                                                                \
        return (float)(formula);                                                                   \
    }

UNARY(abs, fabsf(x))
UNARY(sgn, isnan(x) ? x : (float)((x > 0) - (x < 0)))
UNARY(neg, -x)
UNARY(step, isnan(x) ? x : (float)(x > 0))
UNARY(relu, x <= 0 ? 0 : x)
UNARY(sqr, (x * x))
UNARY(sqrt, sqrtf(x))
UNARY(hardsigmoid, ramp(x))
UNARY(hardswish, gated(x, ramp(x)))
UNARY(exp, expf(x))
UNARY(log, log((double)x)) /* glibc's logf misreads subnormals under flush-to-zero */
UNARY(sin, sinf(x))
UNARY(cos, cosf(x))
UNARY(tanh, tanhf(x))
UNARY(sigmoid, logistic(x))
UNARY(elu, x > 0 ? x : expm1f(x))
UNARY(silu, gated(x, logistic(x)))
UNARY(gelu, gated(x, logistic(1.5957691216057308 * x * (1 + 0.044715 * x * x))))
UNARY(gelu_erf, gated(x, erfc(x * -0.7071067811865476) / 2))

#define BINARY(op, formula)                                                                        \
    static float op##_of(float a, float b) {                                                       \
        return (formula);                                                                          \
    }

BINARY(add, a + b)
BINARY(sub, a - b)
BINARY(mul, (a * b))
BINARY(div, a / b)

#define MAP(name, from, to, function)                                                              \
    void a64k_##name##_portable A64K_UNARY_PARAMETERS(from, to) {                                  \
        for (size_t i = 0; i < n; i++)                                                             \
            y[i] = a64k_round_##to(function(a64k_load_##from(x[i])));                              \
    }

#define COMBINE(name, type, function, left, right)                                                 \
    void a64k_##name##_portable A64K_BINARY_PARAMETERS(type) {                                     \
        for (size_t i = 0; i < n; i++)                                                             \
            y[i] = a64k_round_##type(function(a64k_load_##type(left), a64k_load_##type(right)));   \
    }

#define UNARY_KERNEL(op, type) MAP(op##_##type, type, type, op##_of)
#define BINARY_KERNELS(op, type)                                                                   \
    COMBINE(op##_##type, type, op##_of, a[i], b[i])                                                \
    COMBINE(op##_scalar_##type, type, op##_of, a[i], b[0])                                         \
    COMBINE(scalar_##op##_##type, type, op##_of, a[0], b[i])

#define UNARY_OP(op, OP) A64K_FLOAT_TYPES(UNARY_KERNEL, op)
#define BINARY_OP(op, OP) A64K_FLOAT_TYPES(BINARY_KERNELS, op)
#define CONVERSION(from, to) MAP(from##_to_##to, from, to, a64k_load_f32)

A64K_UNARY_OPS(UNARY_OP)
A64K_BINARY_OPS(BINARY_OP)
A64K_CONVERSIONS(CONVERSION)
#endif
