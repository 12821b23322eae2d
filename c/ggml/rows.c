/* ggml's SOFT_MAX and norms. */
#include "glue.h"

enum {
    FEWEST_ELEMENTS = 64, /* with fewer, ggml is quicker */
    MOST_ALIBI_HEADS = 256
};

bool a64k_ggml_softmax(const ggml_thread *thread, const ggml_tensor *node) {
    const ggml_tensor *logits = node->src[0], *mask = node->src[1], *sinks = node->src[2];
    if (element_count(node) < FEWEST_ELEMENTS || !is_understood(node, 3, 2) || !is_float(node) ||
        !is_float(logits) || (mask && !is_float(mask)) || (sinks && sinks->type != GGML_TYPE_F32))
        return false;

    const size_t heads = (size_t)node->ne[2];
    const float max_bias = ggml_get_op_params_f32(node, 1);
    a64k_softmax_options options = a64k_softmax_defaults(COLUMN);
    options.scale = ggml_get_op_params_f32(node, 0);
    a64k_tensor mask_view, slope_view, sink_view;
    float slopes[MOST_ALIBI_HEADS];
    if (mask) { /* it may have rows to spare */
        mask_view = slice(view_of(mask), ROW, 0, (size_t)node->ne[1]);
        options.mask = &mask_view;
    }
    if (max_bias > 0) {
        if (heads > MOST_ALIBI_HEADS)
            return false;
        slope_view = alibi_slopes(slopes, (range){0, heads}, heads, max_bias);
        options.slope = &slope_view;
    }
    if (sinks) {
        sink_view = one_per_head(sinks->data, heads);
        options.sink = &sink_view;
    }
    const a64k_tensor y = view_of(node), x = view_of(logits);
    return a64k_softmax(&y, &x, &options, part_of(thread)) == A64K_OK;
}

static bool has_contiguous_rows(const ggml_tensor *t, enum ggml_type type) {
    return t->type == type && t->nb[0] == element_size(t);
}

static bool are_apart(const ggml_tensor *a, const ggml_tensor *b) {
    return are_disjoint(a->data, ggml_nbytes(a), b->data, ggml_nbytes(b));
}

/* The row of `t` that goes with row `row` of `whole`, over which it repeats. */
static void *row_of(const ggml_tensor *t, const ggml_tensor *whole, size_t row) {
    char *data = t->data;
    for (int i = 1; row; i++) {
        data += row % (size_t)whole->ne[i] % (size_t)t->ne[i] * t->nb[i];
        row /= (size_t)whole->ne[i];
    }
    return data;
}

static void normalize(const ggml_tensor *node, void *y, const void *x, const void *weight,
                      size_t rows, size_t cols) {
    const float epsilon = ggml_get_op_params_f32(node, node->op == GGML_OP_GROUP_NORM);
    if (node->op != GGML_OP_RMS_NORM)
        a64k_layer_norm_f32(y, x, weight, NULL, rows, cols, epsilon);
    else if (node->type == GGML_TYPE_F32)
        a64k_rms_norm_f32(y, x, weight, rows, cols, epsilon);
    else
        a64k_rms_norm_bf16(y, x, weight, rows, cols, epsilon);
}

bool a64k_ggml_norm(const ggml_thread *thread, const ggml_tensor *node,
                    const ggml_tensor *product) {
    const ggml_tensor *x = node->src[0], *y = product ? product : node;
    const ggml_tensor *weight = product ? product->src[product->src[0] == node] : NULL;
    const enum ggml_type type = node->type;
    const bool grouped = node->op == GGML_OP_GROUP_NORM;
    if (element_count(node) < FEWEST_ELEMENTS || !is_understood(node, 1, grouped ? 2 : 1) ||
        !(type == GGML_TYPE_F32 || (type == GGML_TYPE_BF16 && node->op == GGML_OP_RMS_NORM)) ||
        !has_contiguous_rows(x, type) || !has_contiguous_rows(y, type) ||
        !(y->data == x->data ? !memcmp(y->nb, x->nb, sizeof y->nb) : are_apart(y, x)))
        return false;
    if (product && !(is_understood(product, 2, 0) && has_contiguous_rows(weight, type) &&
                     ggml_are_same_shape(y, x) && are_apart(y, weight)))
        return false;

    const bool back_to_back = is_dense(x) && is_dense(y) && (!weight || row_count(weight) == 1);
    size_t rows = row_count(x), cols = (size_t)x->ne[0];
    if (grouped) { /* each group of channels is one long row */
        const int groups = ggml_get_op_params_i32(node, 0);
        if (!back_to_back || groups < 1 || x->ne[2] % groups)
            return false;
        rows = (size_t)(groups * x->ne[3]);
        cols = element_count(x) / rows;
    }

    const range mine = share_of(rows, part_of(thread));
    if (back_to_back) {
        const size_t offset = mine.first * cols * element_size(x);
        normalize(node, (char *)y->data + offset, (const char *)x->data + offset,
                  weight ? weight->data : NULL, mine.count, cols);
        return true;
    }
    for (size_t row = mine.first; row < mine.first + mine.count; row++)
        normalize(node, row_of(y, y, row), row_of(x, y, row),
                  weight ? row_of(weight, y, row) : NULL, 1, cols);
    return true;
}
