#include "test/support/reference.h"

#include <math.h>
#include <stdlib.h>

double absolute_error(a64k_type type, double got, double want) {
    if (isnan(got) || isnan(want))
        return isnan(got) && isnan(want) ? 0 : INFINITY;
    if (isinf(got)) {
        if (round_to(type, want) == got)
            return 0;
        got = copysign(float_formats[type].max_finite + ulp_at(type, got), got);
    }
    return fabs(got - want);
}

double rounding_error(a64k_type type, double got, double want) {
    const double rounded = round_to(type, want);
    if (isnan(want))
        return isnan(got) ? 0 : INFINITY;
    return got == rounded && !signbit(got) == !signbit(rounded) ? 0 : INFINITY;
}

static double hardsigmoid(double x) {
    return x <= -3 ? 0 : x >= 3 ? 1 : (x + 3) / 6;
}

static double sigmoid(double x) {
    return 1 / (1 + exp(-x));
}

/* x times a gate that vanishes at -inf faster than x grows. */
static double gated(double x, double gate) {
    return gate == 0 ? 0 : x * gate;
}

/* The u of the functions that are x * sigmoid(u) and promise their tails. For gelu,
 * (1 + tanh v) / 2 = sigmoid(2v), which does not cancel. */
static double gate_argument(a64k_unary_op op, double x) {
    return op == A64K_OP_GELU ? 2 * sqrt(M_2_PI) * (x + 0.044715 * x * x * x) : 1.702 * x;
}

double unary_reference(a64k_unary_op op, double x) {
    if (isnan(x))
        return x;
    switch (op) {
    case A64K_OP_ABS:
        return fabs(x);
    case A64K_OP_SGN:
        return (x > 0) - (x < 0);
    case A64K_OP_NEG:
        return -x;
    case A64K_OP_STEP:
        return x > 0;
    case A64K_OP_RELU:
        return x > 0 ? x : 0;
    case A64K_OP_SQR:
        return x * x;
    case A64K_OP_SQRT:
        return sqrt(x);
    case A64K_OP_HARDSIGMOID:
        return hardsigmoid(x);
    case A64K_OP_HARDSWISH:
        return gated(x, hardsigmoid(x));
    case A64K_OP_EXP:
        return exp(x);
    case A64K_OP_LOG:
        return log(x);
    case A64K_OP_SIN:
        return sin(x);
    case A64K_OP_COS:
        return cos(x);
    case A64K_OP_TANH:
        return tanh(x);
    case A64K_OP_SIGMOID:
        return sigmoid(x);
    case A64K_OP_ELU:
        return x > 0 ? x : expm1(x);
    case A64K_OP_SILU:
        return gated(x, sigmoid(x));
    case A64K_OP_GELU:
    case A64K_OP_GELU_QUICK:
        return gated(x, sigmoid(gate_argument(op, x)));
    case A64K_OP_GELU_ERF:
        return gated(x, erfc(-x * M_SQRT1_2) / 2);
    case A64K_OP_ERF:
        return erf(x);
    case A64K_OP_EXPM1:
        return expm1(x);
    case A64K_OP_SOFTPLUS:
        return x > 40 ? x : log1p(exp(x));
    case A64K_OP_FLOOR:
        return floor(x);
    case A64K_OP_CEIL:
        return ceil(x);
    case A64K_OP_ROUND:
        return round(x);
    case A64K_OP_TRUNC:
        return trunc(x);
    default:
        abort();
    }
}

static double unary_ulps(a64k_unary_op op, a64k_type type, double x) {
    switch (op) {
    case A64K_OP_ABS:
    case A64K_OP_SGN:
    case A64K_OP_NEG:
    case A64K_OP_STEP:
    case A64K_OP_RELU:
    case A64K_OP_SQR:
    case A64K_OP_SQRT:
    case A64K_OP_FLOOR:
    case A64K_OP_CEIL:
    case A64K_OP_ROUND:
    case A64K_OP_TRUNC:
        return 0;
    default:
        return type != A64K_F32 ? 1 : op == A64K_OP_EXP && fabs(x) <= 87 ? 2 : 4;
    }
}

static double unary_floor(a64k_unary_op op) {
    switch (op) {
    case A64K_OP_SIGMOID:
    case A64K_OP_SILU:
    case A64K_OP_SOFTPLUS:
        return 0x1p-120;
    case A64K_OP_HARDSIGMOID:
    case A64K_OP_HARDSWISH:
    case A64K_OP_GELU:
    case A64K_OP_GELU_ERF:
    case A64K_OP_GELU_QUICK:
        return 0x1p-22;
    default:
        return 0;
    }
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

static error_bound at_least(double floor, error_bound bound) {
    return floor > bound.size ? (error_bound){floor, ABSOLUTE, floor} : bound;
}

error_bound unary_bound(a64k_unary_op op, a64k_type type, double x, double want) {
    const double ulps = unary_ulps(op, type, x);
    const error_bound bound =
        at_least(unary_floor(op), (error_bound){ulps * ulp_at(type, want), ULPS, ulps});
    if (type != A64K_F32 || (op != A64K_OP_GELU && op != A64K_OP_GELU_QUICK) || !isfinite(x))
        return bound;
    const double relative = (4 + 3 * fabs(gate_argument(op, x))) * 0x1p-23;
    const error_bound tail = at_least(0x1p-120, (error_bound){relative * fabs(want), RELATIVE, 1});
    return tail.size < bound.size ? tail : bound;
}

static bool leaves_range(a64k_unary_op op, double got) {
    switch (op) {
    case A64K_OP_SIGMOID:
    case A64K_OP_HARDSIGMOID:
        return got < 0 || got > 1;
    case A64K_OP_TANH:
    case A64K_OP_SIN:
    case A64K_OP_COS:
    case A64K_OP_ERF:
        return fabs(got) > 1;
    case A64K_OP_ELU:
    case A64K_OP_EXPM1:
        return got < -1;
    case A64K_OP_SOFTPLUS:
        return got < 0;
    default:
        return false;
    }
}

double unary_error_from(a64k_unary_op op, a64k_type type, double x, double got, double want) {
    const double bound = unary_bound(op, type, x, want).size;
    if (bound == 0) {
        const bool either_zero = op == A64K_OP_SGN || op == A64K_OP_STEP || op == A64K_OP_RELU;
        return rounding_error(type, either_zero ? got + 0.0 : got, want);
    }
    const double error = absolute_error(type, got, want);
    return leaves_range(op, got) || (isinf(x) && error != 0) ? INFINITY : error / bound;
}

double unary_error(a64k_unary_op op, a64k_type type, double x, double got) {
    return unary_error_from(op, type, x, got, unary_reference(op, x));
}

/* IEEE 754's maximum: NaN is handed on, and -0 is below +0. */
static double maximum(double a, double b) {
    if (isnan(a) || isnan(b))
        return NAN;
    return a == 0 && b == 0 ? a + b : fmax(a, b);
}

static double minimum(double a, double b) {
    return -maximum(-a, -b);
}

static a64k_unary_op gate_of(a64k_binary_op op) {
    switch (op) {
    case A64K_OP_REGLU:
        return A64K_OP_RELU;
    case A64K_OP_SWIGLU:
        return A64K_OP_SILU;
    case A64K_OP_GEGLU:
        return A64K_OP_GELU;
    case A64K_OP_GEGLU_ERF:
        return A64K_OP_GELU_ERF;
    default:
        abort();
    }
}

double binary_reference(a64k_binary_op op, double a, double b) {
    switch (op) {
    case A64K_OP_ADD:
        return a + b;
    case A64K_OP_SUB:
        return a - b;
    case A64K_OP_MUL:
        return a * b;
    case A64K_OP_DIV:
        return a / b;
    case A64K_OP_MIN:
        return minimum(a, b);
    case A64K_OP_MAX:
        return maximum(a, b);
    default:
        return unary_reference(gate_of(op), a) * b;
    }
}

double binary_error(a64k_binary_op op, a64k_type type, double a, double b, double got) {
    const double want = binary_reference(op, a, b);
    if (op != A64K_OP_SWIGLU && op != A64K_OP_GEGLU && op != A64K_OP_GEGLU_ERF)
        return rounding_error(type, got, want);
    const double floor = unary_floor(gate_of(op));
    if (isinf(b) && fabs(unary_reference(gate_of(op), a)) <= floor)
        return isfinite(got) ? INFINITY : 0; /* the activation may have come out as 0 */
    const double bound = (type == A64K_F32 ? 6 : 1) * ulp_at(type, want);
    return absolute_error(type, got, want) / larger(isfinite(b) ? floor * fabs(b) : 0, bound);
}

double parametric_reference(a64k_parametric_op op, double x, float alpha, float beta) {
    switch (op) {
    case A64K_OP_AFFINE:
        return fmaf(alpha, (float)x, beta);
    case A64K_OP_CLAMP:
        return minimum(maximum(x, alpha), beta);
    case A64K_OP_LEAKY_RELU:
        return x > 0 ? x : alpha * x;
    default:
        abort();
    }
}
