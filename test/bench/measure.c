#include "measure.h"

#include "check.h"
#include "clock.h"
#include "exit.h"
#include "marks.h"

#include <stdio.h>

static bool is_ours(const bench_implementation *implementation) {
    return implementation == &bench_a64k || implementation == &bench_portable;
}

static void release(const bench_implementation *implementation) {
    if (implementation->release)
        implementation->release();
}

/* A second size tells the cost of a call from the cost of its elements. */
static bool halve(const bench_implementation *implementation, bench_case *item) {
    bench_shape *shape = &item->shape;
    size_t *extent = shape->rows > 1 ? &shape->rows : &shape->cols;
    if (!implementation->subtracts_call_cost || *extent == 1)
        return false;
    *extent /= 2;
    return true;
}

/* Noise can swallow the difference between two small sizes; the whole time stands then. */
static double without_call_cost(const bench_implementation *implementation, bench_case half,
                                size_t units, double seconds, size_t milliseconds) {
    bench_work *work = bench_work_create(half);
    const double saved = seconds - bench_time(implementation->prepare(work), work, milliseconds);
    const double share = (double)(units - work->units) / (double)units;
    release(implementation);
    bench_work_destroy(work);
    return saved > 0 && saved / share < seconds ? saved / share : seconds;
}

bench_result bench_measure(const bench_implementation *implementation, bench_case item,
                           const bench_work *work, size_t milliseconds) {
    bench_result result = {.outcome = ABSENT};
    if (!implementation->supports(&item))
        return result;
    bench_work_spoil(work);
    bench_call *call = implementation->prepare(work);
    if (!call)
        return result;
    call(work);
    const bench_tolerance tolerance = is_ours(implementation) ? DOCUMENTED_BOUNDS : ROUGHLY;
    const bench_verdict verdict = bench_check(work, tolerance, implementation->name);
    result = (bench_result){verdict.right ? RIGHT : WRONG, .ulp = verdict.ulp};
    if (result.outcome == RIGHT && milliseconds)
        result.seconds = bench_time(call, work, milliseconds);
    release(implementation);
    if (result.seconds > 0 && halve(implementation, &item))
        result.seconds =
            without_call_cost(implementation, item, work->units, result.seconds, milliseconds);
    return result;
}

static void mark_once(const bench_implementation *implementation, bench_case item) {
    bench_work *work = bench_work_create(item);
    bench_call *call = implementation->supports(&item) ? implementation->prepare(work) : NULL;
    if (!call)
        errx(EXIT_BAD_USAGE, "%s cannot run %s", implementation->name, item.kernel->name);
    /* Peers bind symbols and allocate on their first call. a64k has nothing to warm up. */
    if (!is_ours(implementation))
        call(work);
    BENCH_BEGIN();
    call(work);
    BENCH_END();
    printf("%s %zu ", bench_shape_label(item.shape).text, work->units);
    release(implementation);
    bench_work_destroy(work);
}

void bench_mark(const bench_implementation *implementation, bench_case item) {
    mark_once(implementation, item);
    if (halve(implementation, &item))
        mark_once(implementation, item);
    putchar('\n');
}
