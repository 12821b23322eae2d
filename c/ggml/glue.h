/* What the files of the glue share. It is compiled with ggml, against ggml's own headers.
 *
 * Each of ggml's threads offers every node to one of the functions below. That either computes the
 * thread's share and returns true, or writes nothing and returns false, alike on every thread. */
#ifndef A64K_GGML_GLUE_H
#define A64K_GGML_GLUE_H

#include <a64k.h>

#include "ggml-cpu-impl.h"

typedef struct ggml_tensor ggml_tensor;
typedef struct ggml_compute_params ggml_thread;

bool a64k_ggml_elementwise(const ggml_thread *thread, const ggml_tensor *node);
bool a64k_ggml_copy(const ggml_thread *thread, const ggml_tensor *node);
bool a64k_ggml_softmax(const ggml_thread *thread, const ggml_tensor *node);
/* `product` is the MUL that ggml has fused with the norm, or null. */
bool a64k_ggml_norm(const ggml_thread *thread, const ggml_tensor *node, const ggml_tensor *product);
bool a64k_ggml_attention(const ggml_thread *thread, const ggml_tensor *node);

/* Bytes of ggml's work buffer that attention needs, on up to `threads` threads. */
size_t a64k_ggml_attention_scratch(const ggml_tensor *node, size_t threads);

/* Whether the node has no source or parameter beyond the first few. A later ggml may give an
 * operation more of either, and ignoring them would be a wrong result. */
static inline bool is_understood(const ggml_tensor *node, int sources, int parameters) {
    uintptr_t unknown = 0;
    for (int i = sources; i < GGML_MAX_SRC; i++)
        unknown |= (uintptr_t)node->src[i];
    for (size_t i = parameters; i < GGML_MAX_OP_PARAMS / sizeof(int32_t); i++)
        unknown |= (uint32_t)node->op_params[i];
    return !unknown;
}

static inline bool is_float(const ggml_tensor *t) {
    return t->type == GGML_TYPE_F32 || t->type == GGML_TYPE_F16 || t->type == GGML_TYPE_BF16;
}

/* The rest are for float tensors only. ggml's own helpers cost a call into another library. */

static inline size_t element_size(const ggml_tensor *t) {
    return t->type == GGML_TYPE_F32 ? 4 : 2;
}

static inline size_t row_count(const ggml_tensor *t) {
    return (size_t)(t->ne[1] * t->ne[2] * t->ne[3]);
}

static inline size_t element_count(const ggml_tensor *t) {
    return (size_t)t->ne[0] * row_count(t);
}

static inline bool is_dense(const ggml_tensor *t) {
    size_t stride = element_size(t);
    for (int i = 0; i < GGML_MAX_DIMS; i++) {
        if (t->nb[i] != stride && t->ne[i] != 1)
            return false;
        stride *= (size_t)t->ne[i];
    }
    return true;
}

static inline bool are_disjoint(const void *a, size_t a_size, const void *b, size_t b_size) {
    return (uintptr_t)a + a_size <= (uintptr_t)b || (uintptr_t)b + b_size <= (uintptr_t)a;
}

/* ggml lists dimensions from the innermost, and this view from the outermost. */
static inline a64k_tensor view_of(const ggml_tensor *t) {
    return (a64k_tensor){
        .data = t->data,
        .type = t->type == GGML_TYPE_F32   ? A64K_F32
                : t->type == GGML_TYPE_F16 ? A64K_F16
                                           : A64K_BF16,
        .rank = 4,
        .shape = {t->ne[3], t->ne[2], t->ne[1], t->ne[0]},
        .stride = {t->nb[3], t->nb[2], t->nb[1], t->nb[0]},
    };
}

enum { BATCH, HEAD, ROW, COLUMN }; /* the dimensions of such a view */

static inline a64k_tensor slice(a64k_tensor view, int dimension, size_t first, size_t count) {
    view.data = (char *)view.data + (ptrdiff_t)first * view.stride[dimension];
    view.shape[dimension] = count;
    return view;
}

static inline a64k_part part_of(const ggml_thread *thread) {
    return (a64k_part){(size_t)thread->ith, (size_t)thread->nth};
}

typedef struct {
    size_t first, count;
} range;

static inline range share_of(size_t total, a64k_part part) {
    const size_t first = total * part.index / part.count;
    return (range){first, total * (part.index + 1) / part.count - first};
}

static inline a64k_tensor one_per_head(const float *values, size_t heads) {
    return a64k_dense(values, A64K_F32, 4, (size_t[]){1, heads, 1, 1});
}

/* ALiBi's slopes for some of a layer's heads. With n the largest power of two that is at most
 * `heads`, the first n fall geometrically to 2^-max_bias, and any others lie between them. */
static inline a64k_tensor alibi_slopes(float *slopes, range wanted, size_t heads, float max_bias) {
    size_t n = 1;
    while (2 * n <= heads)
        n *= 2;
    for (size_t i = 0; i < wanted.count; i++) {
        const size_t head = wanted.first + i;
        const float steps = head < n ? (float)head + 1 : (float)(head - n) + 0.5F;
        slopes[i] = exp2f(-max_bias * steps / (float)n);
    }
    return one_per_head(slopes, wanted.count);
}

#endif
