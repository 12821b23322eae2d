/* Inputs of the kinds that have broken other libraries, with answers that owe nothing to the
 * references in test/support. The other suites cover each kind as a whole. */
#include "test/dense/harness.h"

#include <math.h>

typedef struct {
    const char *function;
    double x, want, ulps;
} known_element;

static const known_element elements[] = {
    /* FEXPA's index wraps */
    {"exp_f32", -100, 0x1b * 0x1p-149, 4},
    {"exp_f32", -1000, 0, 0},
    {"exp_f32", -INFINITY, 0, 0},
    {"exp_f32", 88.5, 2.7230879e38, 4},
    {"exp_f32", 89, INFINITY, 0},
    /* an intermediate overflows */
    {"expm1_f32", 88.5, 2.7230879e38, 4},
    {"softplus_f32", 100, 100, 0},
    {"tanh_f16", 4, 0x1.ffcp-1, 1},
    {"tanh_f16", 5, 1, 1},
    {"tanh_f16", 12, 1, 0},
    /* the approximation leaves the function's range */
    {"sigmoid_f32", -18, 1.5229979e-8, 4},
    /* the tail's error grows with x */
    {"gelu_f32", -65504, 0, 0},
    {"gelu_f16", -65504, 0, 0},
    {"gelu_erf_f32", -65504, 0, 0},
    {"gelu_f32", INFINITY, INFINITY, 0},
    {"gelu_f32", -INFINITY, 0, 0},
    /* a tail is lost */
    {"gelu_f32", -5, -2.2917961966e-7, 64},
    {"gelu_f32", -6, -8.4396467008e-11, 128},
    {"gelu_bf16", -6, -8.4396467008e-11, 1},
    {"gelu_quick_f32", -20, -3.2934102414e-14, 128},
    {"softplus_f32", -50, 1.9287498480e-22, 4},
    {"expm1_f32", 1e-10f, 1e-10f, 0},
    {"erf_f32", 0x1p-60, 0x1p-60 * 1.1283791671, 4},
    /* a 16-bit result rounds the wrong way */
    {"cos_bf16", -6.34375, 1, 0},
    /* the result depends on the array's length */
    {"sin_f32", 90.14286f, 0.8210949, 4},
    /* ties, and a NaN that rounding carries into zero */
    {"f32_to_bf16", 0x1.01p0, 0x1p0, 0},
    {"f32_to_bf16", 0x1.03p0, 0x1.04p0, 0},
    {"f32_to_bf16", __builtin_nanf("0x3f8c22"), NAN, 0},
    {"round_f32", -2.5, -3, 0},
    {"round_f32", 0x1.fffffep-2, 0, 0},
    {"round_f16", 0.5, 1, 0},
    /* each definition, at a point where no two agree */
    {"hardsigmoid_f32", -1.5, 0.25, 4},
    {"hardswish_f32", -1.5, -0.375, 8},
    {"elu_f32", -1.5, -0.77686983985, 4},
    {"silu_f32", -1.5, -0.27363828571, 4},
    {"gelu_f32", -1.5, -0.10042842302, 32},
    {"gelu_erf_f32", -1.5, -0.10021080190, 32},
    {"gelu_quick_f32", -1.5, -0.10833780155, 32},
    {"erf_f32", -1.5, -0.96610514648, 4},
    {"expm1_f32", 1.5, 3.48168907034, 4},
    {"softplus_f32", -1.5, 0.20141327798, 4},
    {"floor_f32", -1.25, -2, 0},
    {"ceil_f32", 1.25, 2, 0},
    {"trunc_f32", -1.75, -1, 0},
};

static bool is_near(a64k_type type, double got, double want, double ulps) {
    return absolute_error(type, got, want) <= ulps * ulp_at(type, want);
}

START_TEST(elements_at_every_position) {
    enum { LENGTH = 151 };
    float x[LENGTH], y[LENGTH];
    for (const known_element *known = elements; known < elements + A64K_COUNT(elements); known++) {
        const dense_function *function = dense_function_named(known->function);
        for (size_t i = 0; i < LENGTH; i++)
            store_value(function->in, x, i, known->x);
        FOR_EACH_KERNEL(function) {
            call_dense(function, y, x, NULL, LENGTH);
            for (size_t i = 0; i < LENGTH; i++) {
                const double got = load_value(function->out, y, i);
                expect(is_near(function->out, got, known->want, known->ulps) &&
                           load_bits(function->out, y, i) == load_bits(function->out, y, 0),
                       "%s(%.9g) is %.9g at %zu", kernel_of(function, LENGTH), known->x, got, i);
            }
        }
    }
}
END_TEST

/* The bounds would let a refit lose these, but callers count on them. */
START_TEST(landmarks_are_exact_in_every_type) {
    const struct {
        a64k_unary_op op;
        double x, want;
    } landmarks[] = {
        {A64K_OP_EXP, 0, 1},         {A64K_OP_LOG, 1, 0},          {A64K_OP_COS, 0, 1},
        {A64K_OP_SIN, M_PI_2, 1},    {A64K_OP_TANH, 10, 1},        {A64K_OP_TANH, -10, -1},
        {A64K_OP_SIGMOID, 0, 0.5},   {A64K_OP_HARDSWISH, 3, 3},    {A64K_OP_HARDSWISH, -3, 0},
        {A64K_OP_HARDSIGMOID, 3, 1}, {A64K_OP_HARDSIGMOID, -3, 0}, {A64K_OP_ERF, 4, 1},
        {A64K_OP_ERF, -4, -1},
    };
    FOR_EACH_FUNCTION(function) {
        for (size_t i = 0; i < A64K_COUNT(landmarks); i++) {
            if (function->kind != UNARY || function->op != (int)landmarks[i].op)
                continue;
            float x, y;
            store_value(function->in, &x, 0, landmarks[i].x);
            FOR_EACH_KERNEL(function) {
                call_dense(function, &y, &x, NULL, 1);
                const double got = load_value(function->out, &y, 0), want = landmarks[i].want;
                expect(got == want, "%s(%g) is %a", kernel_of(function, 1), landmarks[i].x, got);
            }
        }
    }
}
END_TEST

START_TEST(zeros_have_one_sign_in_every_kernel) {
    FOR_EACH_FUNCTION(function) {
        if (function->kind != UNARY || function->op == A64K_OP_HARDSWISH ||
            unary_reference(function->op, 0) != 0)
            continue;
        for (int negative = false; negative <= true; negative++) {
            const int op = function->op;
            const bool drops_sign =
                op == A64K_OP_ABS || op == A64K_OP_SQR || op == A64K_OP_RELU || op == A64K_OP_STEP;
            const bool want_negative = op == A64K_OP_NEG ? !negative : negative && !drops_sign;
            float x, y;
            store_value(function->in, &x, 0, negative ? -0.0 : 0.0);
            FOR_EACH_KERNEL(function) {
                call_dense(function, &y, &x, NULL, 1);
                const double got = load_value(function->out, &y, 0);
                expect(got == 0 && !!signbit(got) == want_negative, "%s(%s0) is %g",
                       kernel_of(function, 1), negative ? "-" : "+", got);
            }
        }
    }
}
END_TEST

START_TEST(operands_and_parameters_come_in_order) {
    const float a = -1.5F, b = 2;
    float y[7];
    a64k_reglu_f32(&y[0], &b, &a, 1);
    a64k_swiglu_f32(&y[1], &a, &b, 1);
    a64k_geglu_f32(&y[2], &a, &b, 1);
    a64k_geglu_erf_f32(&y[3], &a, &b, 1);
    a64k_affine_f32(&y[4], &b, 1, 3, 1);
    a64k_clamp_f32(&y[5], &a, 1, 5, 4); /* reversed limits give the upper one, as in ONNX */
    a64k_leaky_relu_f32(&y[6], &a, 1, 0.5F);
    const double want[] = {-3, -0.5472766, -0.2008568, -0.2004216, 7, 4, -0.75};
    for (size_t i = 0; i < A64K_COUNT(want); i++)
        ck_assert_double_eq_tol(y[i], want[i], 1e-6);
}
END_TEST

typedef struct {
    const char *function;
    size_t columns;
    double x[3], want[3], ulps; /* the last of each repeats */
} known_row;

static const known_row rows[] = {
    {"softmax_f32", 3, {-INFINITY, -INFINITY, -INFINITY}, {0, 0, 0}, 0},
    {"log_softmax_f32", 2, {-INFINITY, -INFINITY}, {-INFINITY, -INFINITY}, 0},
    {"softmax_f32", 2, {0, -INFINITY}, {1, 0}, 0},
    {"softmax_f32", 3, {-INFINITY, NAN, -INFINITY}, {NAN, NAN, NAN}, 0},
    {"log_softmax_f32", 2, {1e8, 1e8}, {-0.6931472, -0.6931472}, 34},
    {"softmax_f16", 4096, {0, 0, 0}, {0x1p-12, 0x1p-12, 0x1p-12}, 0},
    {"softmax_f32", 3, {0, 1, 2}, {0.09003057, 0.24472847, 0.66524096}, 32},
};

START_TEST(rows_ending_at_a_guard_page) {
    const guarded_region input = guarded_map(0), output = guarded_map(0);
    for (const known_row *known = rows; known < rows + A64K_COUNT(rows); known++) {
        const dense_function *function = dense_function_named(known->function);
        const a64k_type type = function->in;
        void *x = guarded_array(input, AT_END, bytes_of(type, known->columns));
        void *y = guarded_array(output, AT_END, bytes_of(type, known->columns));
        for (size_t i = 0; i < known->columns; i++)
            store_value(type, x, i, known->x[a64k_min(i, 2)]);
        FOR_EACH_KERNEL(function) {
            call_rows(function, y, x, 1, known->columns);
            for (size_t i = 0; i < known->columns; i++)
                expect(
                    is_near(type, load_value(type, y, i), known->want[a64k_min(i, 2)], known->ulps),
                    "%s on row %td: column %zu is %.9g", kernel_of(function, known->columns),
                    known - rows, i, load_value(type, y, i));
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, elements_at_every_position);
    tcase_add_test(tests, landmarks_are_exact_in_every_type);
    tcase_add_test(tests, zeros_have_one_sign_in_every_kernel);
    tcase_add_test(tests, operands_and_parameters_come_in_order);
    tcase_add_test(tests, rows_ending_at_a_guard_page);
}
