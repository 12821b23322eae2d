/* Calls of attention on random data between guard pages, and the checks that they all get. */
#ifndef A64K_TEST_ATTENTION_PROBLEM_H
#define A64K_TEST_ATTENTION_PROBLEM_H

#include "test/attention/reference.h"
#include "test/tensor/views.h"

typedef struct {
    size_t batch, kv_heads, group, queries, keys, depth, width;
} attention_sizes;

typedef struct {
    attention_sizes sizes;
    placed_view y, log_sum;
    a64k_tensor q, k, v, mask, slope, sink;
    a64k_attention_options options; /* points into this struct */
    bool strided;
    random_state random;
} problem;

/* The fixture that maps the operands' memory. Only one problem lives in it at a time. */
void map_operands(void);

/* q, k and v lie in [-2, 2], and there is a log_sum. A `strided` problem has views in any order
 * with gaps and reversals, any types for q and y, and sometimes a batch of 1 in k or v. Otherwise
 * all is dense, and q and y are f32. */
void pose(problem *p, attention_sizes sizes, a64k_type kv_type, bool strided, uint64_t seed);

/* A mask of zeros, of these extents or else [1, 1, queries, keys]. */
void add_mask(problem *p, a64k_type type, const size_t *extents);

/* Of these extents or else [1, heads, 1, 1], between `low` and `high`. */
void add_slope(problem *p, const size_t *extents, double low, double high);
void add_sink(problem *p, const size_t *extents, double low, double high);

double get(const a64k_tensor *tensor, size_t batch, size_t head, size_t position, size_t channel);
void set(const a64k_tensor *tensor, size_t batch, size_t head, size_t position, size_t channel,
         double value);

/* Sets all the channels of a position, in every batch and head. */
void set_position(const a64k_tensor *tensor, size_t position, double value);

/* Runs the parts in a random order, the first of them under the ABI checker. */
void run(problem *p, size_t parts);

/* Runs the whole call, and compares it with the reference. */
void check(problem *p);

/* After `check`: these parts give the same bits, and write nothing between the elements. */
void check_parts(problem *p, size_t parts);

#endif
