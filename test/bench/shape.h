/* A case's shape, as it is typed and printed. */
#ifndef BENCH_SHAPE_H
#define BENCH_SHAPE_H

#include "kernels.h"
#include "words.h"

typedef struct {
    size_t rows, cols;
    /* Only in attention, whose rows are kv_heads * group * queries, and whose cols are the depth.
     */
    size_t kv_heads, group, queries, keys;
} bench_shape;

/* Appends the shapes in a list such as "64, 32 x 4k, [8, 128]". */
void bench_add_shapes(bench_words *shapes, const char *list);

/* Null, or why the shape does not suit this kernel. What is no shape at all ends the program. */
const char *bench_parse_shape(const char *word, const bench_kernel *kernel, bench_shape *shape);

bench_label bench_shape_label(bench_shape shape);

/* The shape cut to about `elements`, by dropping rows. A last row is cut too, except where the cost
 * of an element depends on the width. */
bench_shape bench_sample(bench_shape shape, const bench_kernel *kernel, size_t elements);

#endif
