/* Softmax and log-softmax. */
#include "test/support/softmax.h"
#include "test/bench/exit.h"
#include "test/bench/family.h"
#include "test/support/reference.h"

#include <math.h>

#define STEPS_ALLOWED 0.6 /* the bound of an 8-bit result */

typedef void float_function(void *y, const void *x, size_t rows, size_t cols);
typedef void byte_function(void *y, const void *x, size_t rows, size_t cols, float scale);

static void set_up(bench_work *work, const bench_values *values) {
    const bench_kernel *kernel = work->kernel;
    const bench_layout layout = kernel->layout;
    const size_t rows = work->shape.rows;
    bench_set_up_y_and_x(work, values, layout == OUTER ? TRANSPOSED : DENSE);

    a64k_softmax_options *options = &work->softmax;
    *options = a64k_softmax_defaults(1);
    options->log = kernel->op == LOG_SOFTMAX;
    if (layout == MASKED || layout == SINK || layout == ALIBI) {
        const double lowest = layout == ALIBI ? -8 : 0;
        work->b = bench_uniform_operand(work, A64K_F16, rows, work->shape.cols, lowest, 0);
        bench_hide_row_ends(&work->b);
        options->mask = &work->b;
        options->scale = 0.125F;
    }
    if (layout == SINK || layout == ALIBI) {
        work->sink = bench_uniform_operand(work, A64K_F32, rows, 1, -1, 1);
        options->sink = &work->sink;
    }
    if (layout == ALIBI) {
        work->slope = bench_uniform_operand(work, A64K_F32, rows, 1, 0.125, 0.5);
        options->slope = &work->slope;
    }
    if (bench_is_8_bit(kernel->in)) {
        options->scale *= QUANTUM;
        options->out_scale = 256;
        options->out_zero_point = kernel->out == A64K_S8 ? INT8_MIN : 0;
    }
}

static void call_on_floats(const bench_work *work) {
    float_function *function = (float_function *)work->kernel->dense;
    void *y = work->y.data;
    const void *x = work->x.data;
    const size_t rows = work->shape.rows;
    const size_t cols = work->shape.cols;
    BENCH_BEGIN();
    function(y, x, rows, cols);
}

static void call_on_bytes(const bench_work *work) {
    byte_function *function = (byte_function *)work->kernel->dense;
    function(work->y.data, work->x.data, work->shape.rows, work->shape.cols, QUANTUM);
}

static bench_call *prepare(const bench_work *work) {
    return bench_is_8_bit(work->kernel->in) ? call_on_bytes : call_on_floats;
}

static a64k_status call_part(const bench_work *work, a64k_part part) {
    return a64k_softmax(&work->y, &work->x, &work->softmax, part);
}

/* `logits` receives the row's, then its sink. */
static softmax_totals read_row(const bench_work *work, size_t row, double *logits) {
    const a64k_softmax_options *options = &work->softmax;
    const size_t cols = work->shape.cols;
    const double slope = options->slope ? bench_element(options->slope, row, 0) : 1;
    for (size_t col = 0; col < cols; col++) {
        const double x = bench_element(&work->x, row, col);
        const double mask = options->mask ? bench_element(options->mask, row, col) : 0;
        const bool excluded = mask == -INFINITY && x < INFINITY;
        logits[col] = excluded ? -INFINITY : (float)(options->scale * x + slope * mask);
    }
    logits[cols] = options->sink ? bench_element(options->sink, row, 0) : -INFINITY;
    return softmax_totals_of(logits, cols + 1);
}

static void check(const bench_work *work, bench_verdict *verdict) {
    const a64k_softmax_options *options = &work->softmax;
    double *logits = allocated(calloc(work->shape.cols + 1, sizeof *logits));
    for (size_t row = 0; row < work->shape.rows; row++) {
        const softmax_totals totals = read_row(work, row, logits);
        for (size_t col = 0; col < work->shape.cols; col++) {
            const double got = bench_element(&work->y, row, col);
            double want = softmax_reference(options->log, totals, logits[col]);
            double error = 0;
            if (bench_is_8_bit(work->y.type)) {
                want = fmin(UINT8_MAX, want * options->out_scale) + options->out_zero_point;
                error = fabs(got - want) / STEPS_ALLOWED;
            } else {
                error = softmax_error(options->log, work->y.type, totals, logits[col], got);
            }
            bench_judge(verdict, row, col, got, want, error);
        }
    }
    free(logits);
}

const bench_driver bench_softmax = {set_up, prepare, call_part, check};
