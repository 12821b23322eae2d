/* XNNPACK's operators. Creation and setup are not timed. */
#include "test/bench/exit.h"
#include "xnnpack_api.h"

static xnn_operator_t prepared;
static pthreadpool_t pool;

static bool supports(const bench_case *item) {
    const bench_layout layout = item->kernel->layout;
    return (layout == DENSE || layout == TENSOR || layout == ROW || layout == COLUMN ||
            layout == SCALAR) &&
           bench_xnnpack_has(item->kernel);
}

static void call(const bench_work *work) {
    if (xnn_run_operator(prepared, pool) != xnn_status_success)
        errx(EXIT_CANNOT_RUN, "xnnpack failed to run %s", work->kernel->name);
}

static void release(void) {
    if (prepared)
        xnn_delete_operator(prepared);
    pthreadpool_destroy(pool);
    prepared = NULL;
    pool = NULL;
}

static bench_call *prepare(const bench_work *work) {
    if (work->threads > 1)
        pool = allocated(pthreadpool_create(work->threads));
    if (xnn_initialize(NULL) == xnn_status_success && bench_xnnpack_set_up(work, pool, &prepared))
        return call;
    release();
    return NULL;
}

const bench_implementation bench_xnnpack = {"xnnpack", supports, prepare, .release = release};
