/* Runs one implementation on one case, for the clock or for the cycle model. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "implementation.h"

typedef enum { ABSENT, WRONG, RIGHT } bench_outcome;

typedef struct {
    bench_outcome outcome;
    double seconds; /* per call; 0 if not timed */
    double ulp;     /* as in bench_verdict */
} bench_result;

/* Checks the result and, if it is right and `milliseconds` is not 0, times the call. */
bench_result bench_measure(const bench_implementation *implementation, bench_case item,
                           const bench_work *work, size_t milliseconds);

/* Makes the call between trace marks, and prints a line with the shape and units of each marked
 * call. There are two where the cost of a call is to be subtracted. */
void bench_mark(const bench_implementation *implementation, bench_case item);

#endif
