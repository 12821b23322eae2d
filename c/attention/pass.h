/* A pass takes as many rows as the stack holds over all the keys of their kv head, a tile of keys
 * at a time. A row is one query of one head. Within a tile, rows go through the kernels in blocks.
 */
#ifndef A64K_ATTENTION_PASS_H
#define A64K_ATTENTION_PASS_H

#include "c/attention/kernels.h"
#include "c/attention/step.h"

/* The dimensions of q, k, v and y; and of the mask, whose last is the keys. */
enum { BATCH, HEAD, POSITION, CHANNEL, KEY = CHANNEL, A64K_ATTENTION_RANK };

enum { A64K_MAX_CHANNELS = 1024, A64K_PASS_ROWS = 32, A64K_PASS_BYTES = 22 * 1024 };

/* A bit for each row of a pass. */
typedef uint32_t a64k_row_set;

typedef struct {
    size_t head, query;
    size_t keys;      /* those after these are hidden by `causal` */
    const char *mask; /* the row's own, if there is a mask */
    float slope;
} a64k_attention_row;

/* How a pass computes. The two factors make up the scale, over the softcap if there is one. */
typedef struct {
    const a64k_products *products;
    a64k_step_kernel *step;
    float query_factor, score_factor;
} a64k_attention_method;

/* What the passes of a call share. */
typedef struct {
    const a64k_tensor *y, *q, *k, *v;
    const a64k_attention_options *options;
    float softcap; /* or 0 */
    size_t batch, kv_head;
} a64k_attention_call;

/* How many rows fit in a pass. At least one always does. */
A64K_HIDDEN size_t a64k_pass_capacity(const a64k_attention_call *call,
                                      const a64k_attention_method *method);

/* The rows that a pass has left unwritten, for passes of their own. */
typedef struct {
    a64k_row_set too_large; /* the method cannot hold their q */
    a64k_row_set tainted;   /* they have a NaN, perhaps from a key that only other rows see */
} a64k_unfinished_rows;

A64K_HIDDEN a64k_unfinished_rows a64k_run_pass(const a64k_attention_call *call,
                                               const a64k_attention_method *method,
                                               const a64k_attention_row *rows, size_t count);

/* The offset of an index in a dimension that may be broadcast or tiled. */
A64K_INLINE ptrdiff_t a64k_repeating_offset(const a64k_tensor *tensor, int axis, size_t index) {
    const size_t extent = tensor->shape[axis];
    if (extent <= 1)
        return 0;
    return (ptrdiff_t)(__builtin_expect(index < extent, true) ? index : index % extent) *
           tensor->stride[axis];
}

A64K_INLINE char *a64k_broadcast_row(const a64k_tensor *tensor, size_t batch,
                                     const a64k_attention_row *row) {
    return (char *)tensor->data + a64k_repeating_offset(tensor, BATCH, batch) +
           a64k_repeating_offset(tensor, HEAD, row->head) +
           a64k_repeating_offset(tensor, POSITION, row->query);
}

/* A slope or a sink. */
A64K_INLINE float a64k_value_for_row(const a64k_tensor *tensor, size_t batch,
                                     const a64k_attention_row *row) {
    return a64k_load_float(tensor->type, a64k_broadcast_row(tensor, batch, row), 0);
}

#endif
