/* Compares a call's output with a reference. */
#ifndef BENCH_CHECK_H
#define BENCH_CHECK_H

#include "work.h"

/* a64k must meet its documented bounds. A peer need only compute the same function. */
typedef enum { DOCUMENTED_BOUNDS, ROUGHLY } bench_tolerance;

typedef struct {
    const bench_work *work;
    bench_tolerance tolerance;
    const char *who;
    bool right;
    double ulp; /* the largest error of a result that is a normal float; NaN if none was judged */
} bench_verdict;

/* Describes the first wrong element on standard error, after `who`. */
bench_verdict bench_check(const bench_work *work, bench_tolerance tolerance, const char *who);

/* Takes one element into the verdict. `error` is a share of the documented bound. */
void bench_judge(bench_verdict *verdict, size_t row, size_t col, double got, double want,
                 double error);

#endif
