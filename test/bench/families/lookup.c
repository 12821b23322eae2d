/* Tables of 8-bit data: making one, here of a sigmoid, and looking bytes up in one. */
#include "test/bench/family.h"
#include "test/support/reference.h"

#include <math.h>

static void set_up(bench_work *work, const bench_values *values) {
    bench_set_up_y_and_x(work, values, DENSE);
    if (work->kernel->op == MAKE_TABLE) {
        for (size_t entry = 0; entry < TABLE_ENTRIES; entry++)
            ((uint8_t *)work->x.data)[entry] = (uint8_t)entry;
    } else {
        work->b = bench_uniform_operand(work, A64K_U8, 1, TABLE_ENTRIES, -8, 8);
    }
}

static void look_up(const bench_work *work) {
    a64k_lookup(work->y.data, work->x.data, work->units, work->b.data);
}

static void make_table(const bench_work *work) {
    bench_require(work, a64k_make_table(work->y.data, a64k_sigmoid_f32, A64K_U8,
                                        (a64k_quantization){QUANTUM, 128},
                                        (a64k_quantization){1.0F / 256, 0}));
}

static bench_call *prepare(const bench_work *work) {
    return work->kernel->op == MAKE_TABLE ? make_table : look_up;
}

static double expected(const bench_work *work, double x) {
    if (work->kernel->op == MAKE_TABLE)
        return fmin(UINT8_MAX, 256 * unary_reference(A64K_OP_SIGMOID, QUANTUM * (x - 128)));
    return bench_element(&work->b, 0, (size_t)x);
}

static void check(const bench_work *work, bench_verdict *verdict) {
    for (size_t row = 0; row < work->shape.rows; row++) {
        for (size_t col = 0; col < work->shape.cols; col++) {
            const double got = bench_element(&work->y, row, col);
            const double want = expected(work, bench_element(&work->x, row, col));
            bench_judge(verdict, row, col, got, want, fabs(got - want) / 0.501);
        }
    }
}

const bench_driver bench_lookup = {set_up, prepare, .check = check};
