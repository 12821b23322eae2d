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
    case A64K_OP_GELU: /* (1 + tanh u) / 2 = sigmoid(2u), which does not cancel */
        return gated(x, sigmoid(2 * sqrt(M_2_PI) * (x + 0.044715 * x * x * x)));
    case A64K_OP_GELU_ERF:
        return gated(x, erfc(-x * M_SQRT1_2) / 2);
    default:
        abort();
    }
}

double unary_ulps(a64k_unary_op op, a64k_type type, double x) {
    switch (op) {
    case A64K_OP_ABS:
    case A64K_OP_SGN:
    case A64K_OP_NEG:
    case A64K_OP_STEP:
    case A64K_OP_RELU:
    case A64K_OP_SQR:
    case A64K_OP_SQRT:
        return 0;
    default:
        return type != A64K_F32 ? 1 : op == A64K_OP_EXP && fabs(x) <= 87 ? 2 : 4;
    }
}

double unary_floor(a64k_unary_op op) {
    switch (op) {
    case A64K_OP_SIGMOID:
    case A64K_OP_SILU:
        return 0x1p-120;
    case A64K_OP_HARDSIGMOID:
    case A64K_OP_HARDSWISH:
    case A64K_OP_GELU:
    case A64K_OP_GELU_ERF:
        return 0x1p-22;
    default:
        return 0;
    }
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

static bool leaves_range(a64k_unary_op op, double got) {
    if (op == A64K_OP_SIGMOID || op == A64K_OP_HARDSIGMOID)
        return got < 0 || got > 1;
    return (op == A64K_OP_TANH || op == A64K_OP_SIN || op == A64K_OP_COS) && fabs(got) > 1;
}

double unary_error_from(a64k_unary_op op, a64k_type type, double x, double got, double want) {
    const double ulps = unary_ulps(op, type, x);
    if (ulps == 0) {
        const bool either_zero = op == A64K_OP_SGN || op == A64K_OP_STEP || op == A64K_OP_RELU;
        return rounding_error(type, either_zero ? got + 0.0 : got, want);
    }
    const double error = absolute_error(type, got, want);
    if (leaves_range(op, got) || (isinf(x) && error != 0))
        return INFINITY;
    return error / larger(ulps * ulp_at(type, want), unary_floor(op));
}

double unary_error(a64k_unary_op op, a64k_type type, double x, double got) {
    return unary_error_from(op, type, x, got, unary_reference(op, x));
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
    default:
        abort();
    }
}
