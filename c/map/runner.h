/* Runs a map kernel over tensors of any layout and float types. */
#ifndef A64K_MAP_RUNNER_H
#define A64K_MAP_RUNNER_H

#include "c/map/kernels.h"
#include "c/tensor/walk.h"

/* The operands' places. A call with one input lists it as both a and b. */
enum { A64K_Y = A64K_OUTPUT, A64K_A, A64K_B, A64K_MAP_OPERANDS };

/* An operation, with its kernels picked. */
typedef struct {
    a64k_map_kernel *kernel;           /* null for a copy within one type */
    a64k_map_kernel *scalar[2];        /* for a, then b, being one element; either may be null */
    a64k_type type[A64K_MAP_OPERANDS]; /* what the kernels take; the runner converts the rest */
    int inputs;
    float alpha, beta;
} a64k_map;

/* Validates the tensors, whose types are floats, and does one part. */
A64K_HIDDEN a64k_status a64k_run_map(const a64k_map *map, const a64k_tensor *y,
                                     const a64k_tensor *a, const a64k_tensor *b, a64k_part part);

/* Parts are dealt whole cache lines of the output. */
A64K_INLINE a64k_range a64k_share_lines(size_t elements, a64k_type type, a64k_part part) {
    enum { CACHE_LINE = 64 };
    return a64k_share(elements, (size_t)CACHE_LINE >> a64k_type_size_log2(type), part);
}

#endif
