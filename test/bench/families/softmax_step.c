/* A step of softmax. Most steps are not a row's first, so the state has seen the same logits once.
 */
#include "test/bench/exit.h"
#include "test/bench/family.h"
#include "test/support/reference.h"
#include "test/support/softmax.h"

#include <math.h>
#include <string.h>

static void set_up(bench_work *work, const bench_values *values) {
    bench_set_up_y_and_x(work, values, DENSE);
    work->b = bench_operand(work, A64K_F32, work->shape.rows, 1, DENSE);
    work->state = bench_allocate(work, work->shape.rows * sizeof(a64k_softmax_state));
}

static void call(const bench_work *work) {
    a64k_softmax_step_f32(work->y.data, work->b.data, work->state, work->x.data, work->shape.rows,
                          work->shape.cols, 1);
}

static bench_call *prepare(const bench_work *work) {
    memset(work->state, 0, work->shape.rows * sizeof(a64k_softmax_state));
    call(work);
    bench_work_spoil(work);
    return call;
}

/* The bound is twice softmax's. */
static void check(const bench_work *work, bench_verdict *verdict) {
    const a64k_softmax_state *states = work->state;
    const size_t cols = work->shape.cols;
    double *logits = allocated(calloc(2 * cols, sizeof *logits));
    for (size_t row = 0; row < work->shape.rows; row++) {
        for (size_t col = 0; col < cols; col++)
            logits[col] = logits[cols + col] = bench_element(&work->x, row, col);
        const softmax_totals totals = softmax_totals_of(logits, 2 * cols);
        for (size_t col = 0; col < cols; col++) {
            const double weight = bench_element(&work->y, row, col);
            const double got = states[row].sum == 0 ? weight : weight / states[row].sum;
            bench_judge(verdict, row, col, got, softmax_reference(false, totals, logits[col]),
                        softmax_error(false, A64K_F32, totals, logits[col], got) / 2);
        }
    }
    free(logits);
}

const bench_driver bench_softmax_step = {set_up, prepare, .check = check};
