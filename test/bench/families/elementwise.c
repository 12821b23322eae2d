/* Unary, binary and parametric operations, conversions and copies. */
#include "test/bench/family.h"
#include "test/support/reference.h"

#include <math.h>

typedef void unary_function(void *y, const void *x, size_t n);
typedef void binary_function(void *y, const void *a, const void *b, size_t n);
typedef void function_of_alpha(void *y, const void *x, size_t n, float alpha);
typedef void function_of_both(void *y, const void *x, size_t n, float alpha, float beta);

/* The layout applies to the last input. */
static a64k_tensor last_input(bench_work *work) {
    const bench_layout layout = work->kernel->layout;
    return bench_operand(work, layout == MIXED ? A64K_F32 : work->kernel->in,
                         layout == ROW || layout == SCALAR ? 1 : work->shape.rows,
                         layout == COLUMN || layout == SCALAR ? 1 : work->shape.cols, layout);
}

static void set_up(bench_work *work, const bench_values *values) {
    if (work->kernel->family == BINARY) {
        bench_set_up_y_and_x(work, values, DENSE);
        work->b = last_input(work);
        bench_fill_uniform(work, &work->b, -8, 8);
    } else {
        work->y = bench_operand(work, work->kernel->out, work->shape.rows, work->shape.cols, DENSE);
        work->x = last_input(work);
        bench_fill(work, &work->x, values);
    }
}

static void call_unary(const bench_work *work) {
    unary_function *function = (unary_function *)work->kernel->dense;
    void *y = work->y.data;
    const void *x = work->x.data;
    const size_t n = work->units;
    BENCH_BEGIN();
    function(y, x, n);
}

static void call_binary(const bench_work *work) {
    binary_function *function = (binary_function *)work->kernel->dense;
    void *y = work->y.data;
    const void *a = work->x.data;
    const void *b = work->b.data;
    const size_t n = work->units;
    BENCH_BEGIN();
    function(y, a, b, n);
}

static void call_with_alpha(const bench_work *work) {
    ((function_of_alpha *)work->kernel->dense)(work->y.data, work->x.data, work->units, ALPHA);
}

static void call_with_both(const bench_work *work) {
    ((function_of_both *)work->kernel->dense)(work->y.data, work->x.data, work->units, ALPHA, BETA);
}

static bench_call *prepare(const bench_work *work) {
    static bench_call *const by_parameters[] = {call_unary, call_with_alpha, call_with_both};
    return work->kernel->family == BINARY ? call_binary : by_parameters[work->kernel->parameters];
}

static a64k_status call_part(const bench_work *work, a64k_part part) {
    const int op = work->kernel->op;
    if (work->kernel->family == BINARY)
        return a64k_binary((a64k_binary_op)op, &work->y, &work->x, &work->b, part);
    if (work->kernel->family == PARAMETRIC)
        return a64k_parametric((a64k_parametric_op)op, &work->y, &work->x, ALPHA, BETA, part);
    if (work->kernel->family == COPY)
        return a64k_copy(&work->y, &work->x, part);
    return a64k_unary((a64k_unary_op)op, &work->y, &work->x, part);
}

static double reference(const bench_kernel *kernel, double x, double b) {
    if (kernel->family == UNARY)
        return unary_reference((a64k_unary_op)kernel->op, x);
    if (kernel->family == PARAMETRIC)
        return parametric_reference((a64k_parametric_op)kernel->op, x, ALPHA, BETA);
    return kernel->family == BINARY ? binary_reference((a64k_binary_op)kernel->op, x, b) : x;
}

static double error_of(const bench_kernel *kernel, double x, double got, double want) {
    if (kernel->family == UNARY)
        return unary_error_from((a64k_unary_op)kernel->op, kernel->out, x, got, want);
    return rounding_error(kernel->out, got, want);
}

static void check(const bench_work *work, bench_verdict *verdict) {
    const bench_kernel *kernel = work->kernel;
    for (size_t row = 0; row < work->shape.rows; row++) {
        for (size_t col = 0; col < work->shape.cols; col++) {
            const double x = bench_element(&work->x, row, col);
            const double b = kernel->family == BINARY ? bench_element(&work->b, row, col) : 0;
            const double got = bench_element(&work->y, row, col);
            const double want = reference(kernel, x, b);
            double error = error_of(kernel, x, got, want);
            if (kernel->family == BINARY)
                error = binary_error((a64k_binary_op)kernel->op, kernel->out, x, b, got);
            if (kernel->layout == MIXED) /* computed in f32, and so rounded twice */
                error = fmin(error, error_of(kernel, x, got, (float)want));
            bench_judge(verdict, row, col, got, want, error);
        }
    }
}

const bench_driver bench_elementwise = {set_up, prepare, call_part, check};
