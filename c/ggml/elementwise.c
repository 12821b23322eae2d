/* ggml's unary, binary, gated and parametric operations, and its copies. */
#include "glue.h"

/* Dividing less work than this among threads costs more in moved cache lines than it saves. */
enum { CHEAP_SHARE = 4096, COSTLY_SHARE = 1024 };

typedef struct {
    enum { NONE, UNARY, BINARY, GATED, PARAMETRIC } kind;
    enum { CHEAP, COSTLY } cost; /* in ggml: an instruction or two a vector, or more */
    int code;
    union {
        void (*unary)(float *, const float *, size_t);
        void (*binary)(float *, const float *, const float *, size_t);
        void (*parametric)(float *, const float *, size_t, float, float);
    } dense;
} operation;

static void leaky_relu_f32(float *y, const float *x, size_t n, float slope, float unused) {
    (void)unused;
    a64k_leaky_relu_f32(y, x, n, slope);
}

/* clang-format off */
#define UNARY(name, NAME, cost) {UNARY, cost, A64K_OP_##NAME, {.unary = a64k_##name##_f32}}
#define BINARY(name, NAME, cost) {BINARY, cost, A64K_OP_##NAME, {.binary = a64k_##name##_f32}}
#define GATED(name, NAME, cost) {GATED, cost, A64K_OP_##NAME, {.binary = a64k_##name##_f32}}
/* clang-format on */

static const operation operations[GGML_OP_COUNT] = {
    [GGML_OP_ADD] = BINARY(add, ADD, CHEAP),
    [GGML_OP_SUB] = BINARY(sub, SUB, CHEAP),
    [GGML_OP_MUL] = BINARY(mul, MUL, CHEAP),
    [GGML_OP_DIV] = BINARY(div, DIV, CHEAP),
    [GGML_OP_SQR] = UNARY(sqr, SQR, CHEAP),
    [GGML_OP_SQRT] = UNARY(sqrt, SQRT, COSTLY),
    [GGML_OP_LOG] = UNARY(log, LOG, COSTLY),
    [GGML_OP_SIN] = UNARY(sin, SIN, COSTLY),
    [GGML_OP_COS] = UNARY(cos, COS, COSTLY),
    [GGML_OP_SCALE] = {PARAMETRIC, CHEAP, A64K_OP_AFFINE, {.parametric = a64k_affine_f32}},
    [GGML_OP_CLAMP] = {PARAMETRIC, CHEAP, A64K_OP_CLAMP, {.parametric = a64k_clamp_f32}},
    [GGML_OP_LEAKY_RELU] = {PARAMETRIC, CHEAP, A64K_OP_LEAKY_RELU, {.parametric = leaky_relu_f32}},
};

static const operation unary_operations[GGML_UNARY_OP_COUNT] = {
    [GGML_UNARY_OP_ABS] = UNARY(abs, ABS, CHEAP),
    [GGML_UNARY_OP_SGN] = UNARY(sgn, SGN, CHEAP),
    [GGML_UNARY_OP_NEG] = UNARY(neg, NEG, CHEAP),
    [GGML_UNARY_OP_STEP] = UNARY(step, STEP, CHEAP),
    [GGML_UNARY_OP_RELU] = UNARY(relu, RELU, CHEAP),
    [GGML_UNARY_OP_FLOOR] = UNARY(floor, FLOOR, CHEAP),
    [GGML_UNARY_OP_CEIL] = UNARY(ceil, CEIL, CHEAP),
    [GGML_UNARY_OP_ROUND] = UNARY(round, ROUND, CHEAP),
    [GGML_UNARY_OP_TRUNC] = UNARY(trunc, TRUNC, CHEAP),
    [GGML_UNARY_OP_HARDSIGMOID] = UNARY(hardsigmoid, HARDSIGMOID, COSTLY),
    [GGML_UNARY_OP_HARDSWISH] = UNARY(hardswish, HARDSWISH, COSTLY),
    [GGML_UNARY_OP_EXP] = UNARY(exp, EXP, COSTLY),
    [GGML_UNARY_OP_EXPM1] = UNARY(expm1, EXPM1, COSTLY),
    [GGML_UNARY_OP_SOFTPLUS] = UNARY(softplus, SOFTPLUS, COSTLY),
    [GGML_UNARY_OP_TANH] = UNARY(tanh, TANH, COSTLY),
    [GGML_UNARY_OP_SIGMOID] = UNARY(sigmoid, SIGMOID, COSTLY),
    [GGML_UNARY_OP_ELU] = UNARY(elu, ELU, COSTLY),
    [GGML_UNARY_OP_SILU] = UNARY(silu, SILU, COSTLY),
    [GGML_UNARY_OP_GELU] = UNARY(gelu, GELU, COSTLY),
    [GGML_UNARY_OP_GELU_ERF] = UNARY(gelu_erf, GELU_ERF, COSTLY),
    [GGML_UNARY_OP_GELU_QUICK] = UNARY(gelu_quick, GELU_QUICK, COSTLY),
};

static const operation gated_operations[GGML_GLU_OP_COUNT] = {
    [GGML_GLU_OP_REGLU] = GATED(reglu, REGLU, CHEAP),
    [GGML_GLU_OP_SWIGLU] = GATED(swiglu, SWIGLU, COSTLY),
    [GGML_GLU_OP_GEGLU] = GATED(geglu, GEGLU, COSTLY),
    [GGML_GLU_OP_GEGLU_ERF] = GATED(geglu_erf, GEGLU_ERF, COSTLY),
};

/* Null unless a64k has the operation, and knows all that the node says of it. */
static const operation *operation_of(const ggml_tensor *node) {
    const uint32_t variant = (uint32_t)node->op_params[0];
    if (node->op == GGML_OP_UNARY)
        return variant < GGML_UNARY_OP_COUNT && is_understood(node, 1, 1)
                   ? &unary_operations[variant]
                   : NULL;
    if (node->op == GGML_OP_GLU)
        return variant < GGML_GLU_OP_COUNT && is_understood(node, 2, 2) ? &gated_operations[variant]
                                                                        : NULL;
    const operation *op = &operations[node->op];
    switch (op->kind) {
    case UNARY:
        return is_understood(node, 1, 0) ? op : NULL;
    case BINARY:
        return is_understood(node, 2, 0) ? op : NULL;
    case PARAMETRIC:
        return is_understood(node, 1, node->op == GGML_OP_LEAKY_RELU ? 1 : 2) ? op : NULL;
    default:
        return NULL;
    }
}

/* Whether a dense f32 function may write the `count` elements of `node` from those of `x`. */
static bool is_dense_input(const ggml_tensor *x, const ggml_tensor *node, size_t count) {
    const size_t size = count * sizeof(float);
    return x->type == GGML_TYPE_F32 && !memcmp(x->ne, node->ne, sizeof x->ne) && is_dense(x) &&
           (x->data == node->data || are_disjoint(x->data, size, node->data, size));
}

/* A decoder's nodes are single rows, for which the tensor functions' checks would cost too much. */
static void run_dense(const ggml_thread *thread, const operation *op, float *y, const float *a,
                      const float *b, size_t count, float alpha, float beta) {
    enum { LINE = 16 };
    const size_t shares = count / (op->cost == CHEAP ? CHEAP_SHARE : COSTLY_SHARE);
    size_t first = 0;
    if (shares > 1 && thread->nth > 1) {
        const a64k_part part = {(size_t)thread->ith, MIN(shares, (size_t)thread->nth)};
        if (part.index >= part.count)
            return;
        const range lines = share_of((count + LINE - 1) / LINE, part);
        first = lines.first * LINE;
        count = MIN(count - first, lines.count * LINE);
    } else if (thread->ith) {
        return;
    }
    if (op->kind == UNARY)
        op->dense.unary(y + first, a + first, count);
    else if (op->kind == PARAMETRIC)
        op->dense.parametric(y + first, a + first, count, alpha, beta);
    else
        op->dense.binary(y + first, a + first, b + first, count);
}

/* Whether a thread's work in ggml, which gives it whole rows, outweighs checking the views. */
static bool repays_views(const ggml_thread *thread, const ggml_tensor *node, bool costly) {
    enum {
        COSTLY_ELEMENT = 16,
        EACH_ROW = 256,
        VIEWS = 8192
    }; /* in elements of a cheap operation */
    const size_t rows = row_count(node), busy = MIN((size_t)thread->nth, rows);
    return element_count(node) * (costly ? COSTLY_ELEMENT : 1) + rows * EACH_ROW >= busy * VIEWS;
}

static bool run_views(const ggml_thread *thread, const operation *op, const ggml_tensor *node,
                      float alpha, float beta) {
    const a64k_part part = part_of(thread);
    const a64k_tensor y = view_of(node), x = view_of(node->src[0]);
    if (op->kind == UNARY)
        return a64k_unary((a64k_unary_op)op->code, &y, &x, part) == A64K_OK;
    if (op->kind == PARAMETRIC)
        return a64k_parametric((a64k_parametric_op)op->code, &y, &x, alpha, beta, part) == A64K_OK;
    a64k_tensor a = x, b;
    if (node->src[1]) {
        b = view_of(node->src[1]);
    } else { /* the two halves of a fused projection */
        const size_t half = y.shape[COLUMN], swapped = node->op_params[1] ? half : 0;
        a = slice(x, COLUMN, swapped, half);
        b = slice(x, COLUMN, half - swapped, half);
    }
    return a64k_binary((a64k_binary_op)op->code, &y, &a, &b, part) == A64K_OK;
}

bool a64k_ggml_elementwise(const ggml_thread *thread, const ggml_tensor *node) {
    const operation *op = operation_of(node);
    if (!op || op->kind == NONE)
        return false;
    const ggml_tensor *a = node->src[0], *b = node->src[1];
    const float alpha = ggml_get_op_params_f32(node, 0);
    float beta = ggml_get_op_params_f32(node, 1);
    if (node->op == GGML_OP_CLAMP && !(alpha <= beta))
        return false;
    if (node->op == GGML_OP_SCALE && beta == 0)
        beta = -0.0F; /* adding this keeps the sign of a zero */

    const size_t count = element_count(node);
    if (node->type == GGML_TYPE_F32 && is_dense(node) && is_dense_input(a, node, count) &&
        (!b || is_dense_input(b, node, count))) {
        run_dense(thread, op, node->data, a->data, b ? b->data : NULL, count, alpha, beta);
        return true;
    }
    if (node->type == GGML_TYPE_F16 &&
        (op->code == A64K_OP_GELU || op->code == A64K_OP_GELU_QUICK || op->code == A64K_OP_GEGLU))
        return false; /* ggml's table of every f16 is faster */
    const bool costly = op->cost == COSTLY || a->type != GGML_TYPE_F32 || (b && b->ne[0] == 1);
    return is_float(node) && is_float(a) && (!b || is_float(b)) &&
           repays_views(thread, node, costly) && run_views(thread, op, node, alpha, beta);
}

static a64k_tensor reshaped(a64k_tensor dense, const a64k_tensor *like) {
    return a64k_dense(dense.data, dense.type, like->rank, like->shape);
}

/* ggml copies elements in order, between shapes that may differ. */
bool a64k_ggml_copy(const ggml_thread *thread, const ggml_tensor *node) {
    const ggml_tensor *source = node->src[0];
    if (!is_understood(node, node->op == GGML_OP_CPY ? 2 : 1, 0) || !is_float(node) ||
        !is_float(source) || !repays_views(thread, node, true))
        return false;
    if ((node->type == source->type || node->type == GGML_TYPE_F32) &&
        source->nb[0] == element_size(source) && node->nb[0] == element_size(node))
        return false; /* ggml is as fast at copying or widening contiguous rows */

    a64k_tensor y = view_of(node), x = view_of(source);
    if (is_dense(node))
        y = reshaped(y, &x);
    else if (is_dense(source))
        x = reshaped(x, &y);
    else if (!ggml_are_same_shape(node, source))
        return false;
    return a64k_copy(&y, &x, part_of(thread)) == A64K_OK;
}
