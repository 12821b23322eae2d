/* A case's operands, filled and ready for a call. */
#ifndef BENCH_WORK_H
#define BENCH_WORK_H

#include "cases.h"
#include "test/support/random.h"

typedef struct {
    const bench_kernel *kernel;
    bench_shape shape;
    size_t threads;
    size_t units; /* output elements, bytes hashed, or pairs of query and visible key */
    size_t bytes; /* read and written by one call */

    /* Each has two dimensions. b is the second input: an operand, a mask or a table. */
    a64k_tensor y, x, b, slope, sink;
    a64k_softmax_options softmax;

    /* One for each row. */
    const void **messages;
    size_t *lengths;
    uint8_t *digests;

    void *state; /* whatever else the family needs */

    random_state random;
    void *blocks[12];
    size_t block_count;
} bench_work;

bench_work *bench_work_create(bench_case item);
void bench_work_destroy(bench_work *work);

/* Overwrites the output, so that an earlier call's result cannot pass for the next one's. */
void bench_work_spoil(const bench_work *work);

#endif
