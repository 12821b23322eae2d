/* How a64k's functions of one family are given operands, called and checked. families/ has a file
 * for each. The shortest calls mark their own beginning, once their arguments are loaded, so that
 * the model counts what a direct call would cost. */
#ifndef BENCH_FAMILY_H
#define BENCH_FAMILY_H

#include "check.h"
#include "implementation.h"
#include "marks.h"
#include "operands.h"

typedef struct {
    void (*set_up)(bench_work *work, const bench_values *values);
    bench_call *(*prepare)(const bench_work *work); /* for a kernel that has a dense function */
    a64k_status (*call_part)(const bench_work *work, a64k_part part); /* for the others */
    void (*check)(const bench_work *work, bench_verdict *verdict);
} bench_driver;

extern const bench_driver bench_elementwise, bench_softmax, bench_softmax_step, bench_norm,
    bench_attention, bench_lookup, bench_hash;

const bench_driver *bench_driver_of(const bench_kernel *kernel);
const char *bench_family_name(bench_family family);

/* Ends the program if a64k refused a call. */
void bench_require(const bench_work *work, a64k_status status);

#endif
