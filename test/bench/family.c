/* a64k itself, as an implementation. */
#include "family.h"

#include "exit.h"

#include <omp.h>

static const struct {
    const char *name;
    const bench_driver *driver;
} families[] = {
    [UNARY] = {"unary", &bench_elementwise},
    [BINARY] = {"binary", &bench_elementwise},
    [PARAMETRIC] = {"parametric", &bench_elementwise},
    [CONVERSION] = {"conversion", &bench_elementwise},
    [COPY] = {"copy", &bench_elementwise},
    [SOFTMAX] = {"softmax", &bench_softmax},
    [SOFTMAX_STEP] = {"softmax_step", &bench_softmax_step},
    [NORM] = {"norm", &bench_norm},
    [ATTENTION] = {"attention", &bench_attention},
    [LOOKUP] = {"table", &bench_lookup},
    [HASH] = {"hash", &bench_hash},
};

const bench_driver *bench_driver_of(const bench_kernel *kernel) {
    return families[kernel->family].driver;
}

const char *bench_family_name(bench_family family) {
    return families[family].name;
}

void bench_require(const bench_work *work, a64k_status status) {
    if (status != A64K_OK)
        errx(EXIT_WRONG_RESULT, "%s: %s", work->kernel->name, a64k_status_string(status));
}

static void call_whole(const bench_work *work) {
    __typeof__(bench_elementwise.call_part) call_part = bench_driver_of(work->kernel)->call_part;
    BENCH_BEGIN();
    bench_require(work, call_part(work, A64K_WHOLE));
}

static void call_on_threads(const bench_work *work) {
#pragma omp parallel num_threads(work->threads)
    {
        if ((size_t)omp_get_num_threads() != work->threads && omp_get_thread_num() == 0)
            errx(EXIT_CANNOT_RUN,
                 "OpenMP gave %d threads of %zu; unset OMP_THREAD_LIMIT and OMP_DYNAMIC",
                 omp_get_num_threads(), work->threads);
        const a64k_part part = {(size_t)omp_get_thread_num(), work->threads};
        bench_require(work, bench_driver_of(work->kernel)->call_part(work, part));
    }
}

static bench_call *prepare(const bench_work *work) {
    const bench_kernel *kernel = work->kernel;
    const bench_driver *driver = bench_driver_of(kernel);
    if (work->threads > 1)
        return call_on_threads;
    if (driver->call_part && (kernel->layout != DENSE || !kernel->dense))
        return call_whole;
    return driver->prepare(work);
}

static bench_call *prepare_portable(const bench_work *work) {
    a64k_cpu_limit(0);
    return prepare(work);
}

static bool supports_all(const bench_case *item) {
    (void)item;
    return true;
}

const bench_implementation bench_a64k = {"a64k", supports_all, .prepare = prepare};
const bench_implementation bench_portable = {"portable", supports_all, .prepare = prepare_portable};
