/* The elementwise operations in plain C. Those that round more than once work in double. */
#include "c/map/kernels.h"

#if A64K_HOSTED
#include <math.h>

/* x * gate, with the limit 0 where x is -inf. */
static double gated(double x, double gate) {
    return gate == 0 ? -0.0 : x * gate;
}

static double logistic(double x) {
    return 1 / (1 + exp(-x));
}

static double ramp(double x) {
    if (x >= 3)
        return 1;
    return x <= -3 ? 0 : (x + 3) / 6;
}

/* As IEEE 754's maximum and minimum: NaN is handed on, and -0 is below +0. */
static float greater(float a, float b) {
    if (a == 0 && b == 0)
        return a + b;
    return isnan(a) || a > b ? a : b;
}

static float lesser(float a, float b) {
    return -greater(-a, -b);
}

#define UNARY(op, formula)                                                                         \
    static double op##_of(float x) {                                                               \
        return (formula);                                                                          \
    }

UNARY(abs, fabsf(x))
UNARY(sgn, isnan(x) || x == 0 ? x + x : copysignf(1, x))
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
UNARY(erf, erff(x))
UNARY(expm1, expm1f(x))
UNARY(softplus, greater(x, 0) + log1p(exp(-fabs((double)x))))
UNARY(gelu_quick, gated(x, logistic(1.702 * x)))
UNARY(floor, floorf(x))
UNARY(ceil, ceilf(x))
UNARY(round, roundf(x))
UNARY(trunc, truncf(x))

#define BINARY(op, formula)                                                                        \
    static double op##_of(float a, float b) {                                                      \
        return (formula);                                                                          \
    }

BINARY(add, a + b)
BINARY(sub, a - b)
BINARY(mul, (a * b))
BINARY(div, a / b)
BINARY(min, lesser(a, b))
BINARY(max, greater(a, b))
BINARY(reglu, relu_of(a) * b)
BINARY(swiglu, silu_of(a) * b)
BINARY(geglu, gelu_of(a) * b)
BINARY(geglu_erf, gelu_erf_of(a) * b)

#define PARAMETRIC(op, formula)                                                                    \
    static double op##_of(float x, float alpha, float beta) {                                      \
        (void)beta;                                                                                \
        return (formula);                                                                          \
    }

PARAMETRIC(affine, fmaf(alpha, x, beta))
PARAMETRIC(clamp, lesser(greater(x, alpha), beta))
PARAMETRIC(leaky_relu, x > 0 ? x : (double)alpha * x)

/* A float that is odd if it is inexact, so that rounding it to a half type rounds `value` once. */
static float odd_float(double value) {
    union {
        float value;
        uint32_t bits;
    } nearest = {(float)value};
    if (islessgreater(nearest.value, value))
        nearest.bits = (nearest.bits - (fabsf(nearest.value) > fabs(value))) | 1;
    return nearest.value;
}

static float nearest_f32(double value) {
    return (float)value;
}

A64K_NOINLINE static a64k_f16 nearest_f16(double value) {
    return a64k_narrow_f16(odd_float(value));
}

A64K_NOINLINE static a64k_bf16 nearest_bf16(double value) {
    return a64k_narrow_bf16(odd_float(value));
}

#define A(type, i) a64k_load_##type(((const a64k_##type *)a)[i])
#define B(type, i) a64k_load_##type(((const a64k_##type *)b)[i])
#define KERNEL(name, to, result)                                                                   \
    void a64k_##name##_portable(void *y, const void *a, const void *b, size_t n, float alpha,      \
                                float beta) {                                                      \
        (void)b, (void)alpha, (void)beta;                                                          \
        for (size_t i = 0; i < n; i++)                                                             \
            ((a64k_##to *)y)[i] = nearest_##to(result);                                            \
    }

#define UNARY_KERNEL(op, type) KERNEL(op##_##type, type, op##_of(A(type, i)))
#define PARAMETRIC_KERNEL(op, type) KERNEL(op##_##type, type, op##_of(A(type, i), alpha, beta))
#define BINARY_KERNEL(op, type) KERNEL(op##_##type, type, op##_of(A(type, i), B(type, i)))
#define SCALAR_KERNELS(op, type)                                                                   \
    KERNEL(op##_scalar_##type, type, op##_of(A(type, i), B(type, 0)))                              \
    KERNEL(scalar_##op##_##type, type, op##_of(A(type, 0), B(type, i)))

#define UNARY_OP(op, OP) A64K_FLOAT_TYPES(UNARY_KERNEL, op)
#define PARAMETRIC_OP(op, OP, parameters) A64K_FLOAT_TYPES(PARAMETRIC_KERNEL, op)
#define BINARY_OP(op, OP) A64K_FLOAT_TYPES(BINARY_KERNEL, op)
#define ARITHMETIC_OP(op, OP) A64K_FLOAT_TYPES(SCALAR_KERNELS, op)
#define CONVERSION(from, to) KERNEL(from##_to_##to, to, A(from, i))

A64K_UNARY_OPS(UNARY_OP)
A64K_PARAMETRIC_OPS(PARAMETRIC_OP)
A64K_BINARY_OPS(BINARY_OP)
A64K_ARITHMETIC_OPS(ARITHMETIC_OP)
A64K_CONVERSIONS(CONVERSION)
#endif
