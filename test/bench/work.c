#include "work.h"

#include "exit.h"
#include "family.h"

#include <string.h>

bench_work *bench_work_create(bench_case item) {
    bench_work *work = allocated(malloc(sizeof *work));
    *work = (bench_work){item.kernel, item.shape, item.threads,
                         .units = item.shape.rows * item.shape.cols, .random = {0xa64}};
    bench_driver_of(item.kernel)->set_up(work, item.values);
    return work;
}

void bench_work_destroy(bench_work *work) {
    for (size_t i = 0; i < work->block_count; i++)
        free(work->blocks[i]);
    free(work);
}

void bench_work_spoil(const bench_work *work) {
    const a64k_tensor *y = &work->y;
    memset(y->data, 0xff, y->shape[0] * y->shape[1] * bench_size_of(y->type));
}
