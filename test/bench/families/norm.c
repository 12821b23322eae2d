/* RMS norm with a weight, and layer norm with a weight and a bias. */
#include "test/bench/exit.h"
#include "test/bench/family.h"
#include "test/norm/reference.h"

static void set_up(bench_work *work, const bench_values *values) {
    const a64k_type type = work->kernel->in;
    const size_t cols = work->shape.cols;
    bench_set_up_y_and_x(work, values, DENSE);
    norm_call *norm = work->state = bench_allocate(work, sizeof *norm);
    *norm = (norm_call){work->kernel->op == LAYER_NORM, type, .columns = cols, .epsilon = 1e-5F};
    norm->weight = bench_uniform_operand(work, type, 1, cols, 0.5, 2).data;
    if (norm->centred)
        norm->bias = bench_uniform_operand(work, type, 1, cols, -1, 1).data;
}

static void call(const bench_work *work) {
    call_norm(work->state, work->y.data, work->x.data, work->shape.rows);
}

static bench_call *prepare(const bench_work *work) {
    (void)work;
    return call;
}

static void check(const bench_work *work, bench_verdict *verdict) {
    for (size_t row = 0; row < work->shape.rows && verdict->right; row++) {
        const ptrdiff_t offset = (ptrdiff_t)row * work->y.stride[0];
        const double error = norm_row_error(work->state, (const char *)work->y.data + offset,
                                            (const char *)work->x.data + offset);
        verdict->right = error <= 1;
        if (!verdict->right)
            warnx("%s: %s of row %zu is off by %.3g times its bound", verdict->who,
                  work->kernel->name, row, error);
    }
}

const bench_driver bench_norm = {set_up, prepare, .check = check};
