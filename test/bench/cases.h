/* Turns the command line into the list of things to measure. */
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include "kernels.h"
#include "options.h"
#include "shape.h"
#include "values.h"

typedef struct {
    const bench_kernel *kernel;
    bench_shape shape;
    const bench_values *values;
    size_t threads;
} bench_case;

typedef struct {
    bench_case *at;
    size_t count;
} bench_cases;

/* `file` holds the data of --input, or is null. The caller frees `at`. */
bench_cases bench_select_cases(const bench_options *options, const bench_values *file);

#endif
