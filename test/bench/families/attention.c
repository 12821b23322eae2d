/* Attention. The kernel's type is that of the keys and values; q and y are f32, as in ggml. */
#include "test/attention/reference.h"
#include "test/bench/exit.h"
#include "test/bench/family.h"

#define SOFTCAP_LIMIT 50 /* Gemma 2's */

typedef struct {
    a64k_tensor y, q, k, v, mask, slope, sink;
    a64k_attention_options options;
} attention_call;

/* The operand with its rows divided among heads. */
static a64k_tensor in_heads(a64k_tensor matrix, size_t heads) {
    const size_t shape[] = {1, heads, matrix.shape[0] / heads, matrix.shape[1]};
    return a64k_dense(matrix.data, matrix.type, COUNT(shape), shape);
}

static size_t visible_keys(const bench_work *work, size_t query) {
    const bench_shape *shape = &work->shape;
    const size_t later_queries = shape->queries - 1 - query;
    if (work->kernel->layout == CAUSAL)
        return shape->keys > later_queries ? shape->keys - later_queries : 0;
    return work->kernel->layout == PADDED ? (shape->keys + 2) / 3 : shape->keys;
}

static void set_up_options(bench_work *work, attention_call *call, size_t heads) {
    const bench_layout layout = work->kernel->layout;
    const bench_shape *shape = &work->shape;
    a64k_attention_options *options = &call->options;
    *options = a64k_attention_defaults(shape->cols);
    options->causal = layout == CAUSAL;
    options->softcap = layout == SOFTCAP ? SOFTCAP_LIMIT : 0;
    if (layout != DENSE && layout != CAUSAL) {
        const a64k_tensor mask = bench_uniform_operand(work, A64K_F16, shape->queries, shape->keys,
                                                       layout == ALIBI ? -8 : 0, 0);
        for (size_t query = 0; query < shape->queries; query++)
            bench_hide_from(&mask, query, visible_keys(work, query));
        call->mask = in_heads(mask, 1);
        options->mask = &call->mask;
    }
    if (layout == SINK || layout == ALIBI) {
        call->sink = in_heads(bench_uniform_operand(work, A64K_F32, heads, 1, -1, 1), heads);
        options->sink = &call->sink;
    }
    if (layout == ALIBI) {
        call->slope = in_heads(bench_uniform_operand(work, A64K_F32, heads, 1, 0.125, 0.5), heads);
        options->slope = &call->slope;
    }
}

static a64k_tensor random_heads(bench_work *work, a64k_type type, size_t heads, size_t positions) {
    return in_heads(bench_uniform_operand(work, type, heads * positions, work->shape.cols, -2, 2),
                    heads);
}

static void set_up(bench_work *work, const bench_values *values) {
    (void)values;
    const bench_shape *shape = &work->shape;
    const size_t heads = shape->kv_heads * shape->group;
    attention_call *call = work->state = bench_allocate(work, sizeof *call);
    work->y = bench_operand(work, A64K_F32, shape->rows, shape->cols, DENSE);
    call->y = in_heads(work->y, heads);
    call->q = random_heads(work, A64K_F32, heads, shape->queries);
    call->k = random_heads(work, work->kernel->in, shape->kv_heads, shape->keys);
    call->v = random_heads(work, work->kernel->in, shape->kv_heads, shape->keys);
    set_up_options(work, call, heads);
    work->units = 0;
    for (size_t query = 0; query < shape->queries; query++)
        work->units += heads * visible_keys(work, query);
}

static a64k_status call_part(const bench_work *work, a64k_part part) {
    const attention_call *call = work->state;
    return a64k_attention(&call->y, &call->q, &call->k, &call->v, &call->options, part);
}

static void check(const bench_work *work, bench_verdict *verdict) {
    const attention_call *call = work->state;
    const attention_error worst =
        worst_attention_error(&call->y, &call->q, &call->k, &call->v, &call->options);
    verdict->right = worst.share <= 1;
    if (!verdict->right)
        warnx("%s: %s of head %zu at [%zu, %zu] is %.9g, not %.9g", verdict->who,
              work->kernel->name, worst.head, worst.query, worst.channel, worst.got, worst.want);
}

const bench_driver bench_attention = {set_up, .call_part = call_part, .check = check};
