#include "check.h"

#include "exit.h"
#include "family.h"
#include "test/support/reference.h"

#include <math.h>

/* Peers may flush smaller results to 0, and some just above it. */
static double smallest_normal(const bench_work *work) {
    return bench_is_8_bit(work->y.type) ? 0 : float_formats[work->y.type].min_normal;
}

static bool is_roughly_right(const bench_work *work, double got, double want) {
    const double share = work->y.type == A64K_F32 ? 0x1p-8 : 0x1p-4;
    const double smallest = work->kernel->family == SOFTMAX ? 0x1p-20 : 0x1p-4;
    return fabs(got - want) < share * (fabs(want) + smallest) + 2 * smallest_normal(work);
}

void bench_judge(bench_verdict *verdict, size_t row, size_t col, double got, double want,
                 double error) {
    const bench_work *work = verdict->work;
    const a64k_type type = work->y.type;
    if (error <= 1 || (verdict->tolerance == ROUGHLY && is_roughly_right(work, got, want))) {
        if (!bench_is_8_bit(type) && isfinite(got - want) && fabs(want) >= smallest_normal(work))
            verdict->ulp = fmax(verdict->ulp, fabs(got - want) / ulp_at(type, want));
    } else if (verdict->right) {
        warnx("%s: %s of %.9g at [%zu, %zu] is %.9g, not %.9g", verdict->who, work->kernel->name,
              bench_element(&work->x, row, col), row, col, got, want);
        verdict->right = false;
    }
}

bench_verdict bench_check(const bench_work *work, bench_tolerance tolerance, const char *who) {
    bench_verdict verdict = {work, tolerance, who, .right = true, .ulp = NAN};
    bench_driver_of(work->kernel)->check(work, &verdict);
    return verdict;
}
