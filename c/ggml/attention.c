/* ggml's FLASH_ATTN_EXT.
 *
 * A task is a block of the heads and queries that share one kv head, over one share of the keys.
 * llama.cpp names the keys by a list of the cache's rows, so a task goes through its share in
 * pieces: long runs of evenly spaced rows where they lie, and scattered rows by way of a copy. The
 * results of pieces, and of shares, are merged through log_sum. */
#include "glue.h"

enum { Q, K, V, MASK, SINKS, KEY_LIST, SOURCES };
enum { SCALE, MAX_BIAS, SOFTCAP, PRECISION, SPARSITY_HINT, PARAMETERS };

enum {
    DEEPEST = 1024,    /* a64k_attention's limit */
    MOST_ROWS = 256,   /* heads times queries of a task, which bounds its scratch memory */
    FEWEST_HEADS = 4,  /* with fewer, a task loses the sharing of each key among its heads */
    FEWEST_KEYS = 32,  /* a shorter share or run does not repay its call and its merge */
    FEWEST_PAIRS = 16, /* of a query and a key, for each kv head: with fewer, ggml is quicker */
    GATHERED_KEYS = 128,
    TASKS_A_THREAD = 4, /* of a prompt, whose mask makes them uneven */
    CACHE_LINE = 128
};

/* How a node is divided: the same on every thread. */
typedef struct {
    const ggml_tensor *node;
    size_t batches, kv_heads, group, queries, keys; /* `group` heads read each kv head */
    size_t task_heads, task_queries, key_shares;
} division;

typedef struct {
    size_t batch, kv_head, key_share;
    range heads, queries;
} task;

typedef struct {
    a64k_tensor y, log_sum;
} result;

typedef struct {
    float *slopes, *log_sum, *piece_y, *piece_log_sum;
    char *k, *v;
    float *share_y, *share_log_sum; /* common to all threads: [batches, heads, key shares] rows */
    size_t size;
} scratch;

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

static size_t greatest_common_divisor(size_t a, size_t b) {
    return b ? greatest_common_divisor(b, a % b) : a;
}

/* This refuses all that a64k_attention would, since a task cannot hand the node back. */
static bool is_supported(const ggml_tensor *node) {
    const ggml_tensor *q = node->src[Q], *k = node->src[K], *v = node->src[V];
    const ggml_tensor *mask = node->src[MASK], *sinks = node->src[SINKS];
    const ggml_tensor *list = node->src[KEY_LIST];
    const float scale = ggml_get_op_params_f32(node, SCALE);
    const float softcap = ggml_get_op_params_f32(node, SOFTCAP);
    return is_understood(node, SOURCES, PARAMETERS) && node->type == GGML_TYPE_F32 &&
           is_dense(node) && element_count(node) && is_float(q) && is_float(k) &&
           v->type == k->type && q->nb[0] == element_size(q) && k->nb[0] == element_size(k) &&
           v->nb[0] == element_size(v) && k->ne[0] >= 1 && k->ne[0] <= DEEPEST &&
           v->ne[0] <= DEEPEST && k->ne[1] >= 1 && k->ne[1] == v->ne[1] && k->ne[2] == v->ne[2] &&
           k->ne[3] == v->ne[3] && (k->ne[3] == 1 || k->ne[3] == q->ne[3]) && isfinite(scale) &&
           scale > 0 && isfinite(softcap) && softcap >= 0 &&
           (!mask || (is_float(mask) && (mask->ne[2] == 1 || mask->ne[2] == q->ne[2]))) &&
           (!sinks || sinks->type == GGML_TYPE_F32) && (!list || list->type == GGML_TYPE_I32);
}

static const int32_t *key_list(const ggml_tensor *node, size_t batch) {
    const ggml_tensor *list = node->src[KEY_LIST];
    return list ? (const int32_t *)((const char *)list->data + batch * list->nb[1]) : NULL;
}

/* Lists are padded with negative rows, which would give some threads nothing to do. */
static size_t key_count(const ggml_tensor *node) {
    if (!node->src[KEY_LIST])
        return (size_t)node->src[K]->ne[1];
    size_t longest = 0;
    for (size_t batch = 0; batch < (size_t)node->ne[3]; batch++) {
        const int32_t *rows = key_list(node, batch);
        size_t length = (size_t)node->src[KEY_LIST]->ne[0];
        while (length > longest && rows[length - 1] < 0)
            length--;
        longest = length;
    }
    return longest;
}

static size_t task_count(const division *d) {
    return d->batches * d->kv_heads * divide_up(d->group, d->task_heads) *
           divide_up(d->queries, d->task_queries) * d->key_shares;
}

static division divide(const ggml_tensor *node, size_t threads) {
    const ggml_tensor *q = node->src[Q], *k = node->src[K];
    division d = {.node = node,
                  .batches = (size_t)q->ne[3],
                  .kv_heads = (size_t)k->ne[2],
                  .group = (size_t)(q->ne[2] / k->ne[2]),
                  .queries = (size_t)q->ne[1],
                  .keys = key_count(node),
                  .task_queries = MOST_ROWS,
                  .key_shares = 1};
    d.task_heads = MIN(d.group, (size_t)MOST_ROWS);
    if (d.queries == 1) { /* enough shares that the threads get as many tasks each */
        const size_t even = threads / greatest_common_divisor(threads, d.batches * d.kv_heads);
        d.key_shares = MAX((size_t)1, MIN(even, d.keys / FEWEST_KEYS));
        d.task_queries = 1;
    }
    const size_t wanted = threads == 1 ? 1 : threads * TASKS_A_THREAD;
    while (d.task_heads * d.task_queries > MOST_ROWS ||
           (d.task_queries > 1 && d.task_heads * d.task_queries >= 2 * FEWEST_HEADS &&
            task_count(&d) < wanted))
        d.task_queries /= 2;
    while (d.task_heads >= 2 * FEWEST_HEADS && 2 * task_count(&d) <= threads)
        d.task_heads = divide_up(d.task_heads, 2);
    return d;
}

static size_t next_digit(size_t *number, size_t base) {
    const size_t digit = *number % base;
    *number /= base;
    return digit;
}

static range block_of(size_t total, size_t size, size_t index) {
    return (range){index * size, MIN(size, total - index * size)};
}

/* Later queries see more keys, so they go first. */
static task task_at(const division *d, size_t index) {
    const size_t query_blocks = divide_up(d->queries, d->task_queries);
    task t;
    t.queries =
        block_of(d->queries, d->task_queries, query_blocks - 1 - next_digit(&index, query_blocks));
    t.heads =
        block_of(d->group, d->task_heads, next_digit(&index, divide_up(d->group, d->task_heads)));
    t.key_share = next_digit(&index, d->key_shares);
    t.kv_head = next_digit(&index, d->kv_heads);
    t.batch = index;
    t.heads.first += t.kv_head * d->group;
    return t;
}

static void *reserve(uintptr_t *next, size_t size) {
    void *area = (void *)*next;
    *next += GGML_PAD(size, CACHE_LINE);
    return area;
}

/* One thread's areas of the work buffer. */
static scratch lay_out(const ggml_tensor *node, void *buffer, a64k_part part) {
    const ggml_tensor *q = node->src[Q], *k = node->src[K], *v = node->src[V];
    const size_t group = (size_t)(q->ne[2] / k->ne[2]), y_row = (size_t)v->ne[0] * sizeof(float);
    const size_t rows = MIN(group * (size_t)q->ne[1], (size_t)MOST_ROWS);
    const size_t gathered = node->src[KEY_LIST] ? GATHERED_KEYS * element_size(k) : 0;
    const size_t shared = q->ne[1] == 1 && part.count > 1 ? row_count(q) * part.count : 0;
    const size_t own = 3 * GGML_PAD(rows * sizeof(float), CACHE_LINE) +
                       GGML_PAD(rows * y_row, CACHE_LINE) +
                       gathered * (size_t)(k->ne[0] + v->ne[0]);
    uintptr_t next = GGML_PAD((uintptr_t)buffer, CACHE_LINE);
    scratch s;
    s.share_y = reserve(&next, shared * y_row);
    s.share_log_sum = reserve(&next, shared * sizeof(float));
    s.size = next - GGML_PAD((uintptr_t)buffer, CACHE_LINE) + own * part.count + CACHE_LINE;
    next += own * part.index;
    s.slopes = reserve(&next, rows * sizeof(float));
    s.log_sum = reserve(&next, rows * sizeof(float));
    s.piece_log_sum = reserve(&next, rows * sizeof(float));
    s.piece_y = reserve(&next, rows * y_row);
    s.k = reserve(&next, gathered * (size_t)k->ne[0]);
    s.v = reserve(&next, gathered * (size_t)v->ne[0]);
    return s;
}

size_t a64k_ggml_attention_scratch(const ggml_tensor *node, size_t threads) {
    return is_supported(node) ? lay_out(node, NULL, (a64k_part){0, threads}).size : 0;
}

/* Folds attention over more keys into a row. */
static void merge_row(float *restrict y, float *log_sum, const float *restrict more,
                      float more_log_sum, size_t width) {
    if (more_log_sum == -INFINITY)
        return;
    const float ratio = expf(-fabsf(*log_sum - more_log_sum));
    const float greater = 1 / (1 + ratio), lesser = ratio * greater;
    const bool outweighed = more_log_sum > *log_sum;
    const float old_weight = outweighed ? lesser : greater;
    const float new_weight = outweighed ? greater : lesser;
    *log_sum = (outweighed ? more_log_sum : *log_sum) - logf(greater);
    for (size_t i = 0; i < width; i++)
        y[i] = old_weight * y[i] + new_weight * more[i];
}

static float *row_at(const a64k_tensor *view, size_t head, size_t query) {
    return (float *)((char *)view->data + (ptrdiff_t)head * view->stride[HEAD] +
                     (ptrdiff_t)query * view->stride[ROW]);
}

static void merge(const result *total, const result *piece) {
    for (size_t head = 0; head < total->y.shape[HEAD]; head++)
        for (size_t query = 0; query < total->y.shape[ROW]; query++)
            merge_row(row_at(&total->y, head, query), row_at(&total->log_sum, head, query),
                      row_at(&piece->y, head, query), *row_at(&piece->log_sum, head, query),
                      total->y.shape[COLUMN]);
}

/* The task's rows of a [batch, head, query, column] view that may repeat over batches and heads. */
static a64k_tensor rows_of(a64k_tensor view, const task *t) {
    view = slice(view, BATCH, t->batch % view.shape[BATCH], 1);
    if (view.shape[HEAD] > 1)
        view = slice(view, HEAD, t->heads.first, t->heads.count);
    return slice(view, ROW, t->queries.first, t->queries.count);
}

static a64k_tensor cache_of(const ggml_tensor *cache, const task *t) {
    const a64k_tensor batch = slice(view_of(cache), BATCH, t->batch % (size_t)cache->ne[3], 1);
    return slice(batch, HEAD, t->kv_head, 1);
}

static a64k_tensor dense_rows(const float *data, const task *t, size_t width) {
    return a64k_dense(data, A64K_F32, 4, (size_t[]){1, t->heads.count, t->queries.count, width});
}

/* The first share of the keys goes straight to the node, whose queries lie outside its heads. */
static result destination(const division *d, const task *t, const scratch *s) {
    const size_t width = (size_t)d->node->ne[0], heads = (size_t)d->node->ne[1];
    const size_t row = (t->key_share * d->batches + t->batch) * heads + t->heads.first;
    const float *log_sum = d->key_shares > 1 ? s->share_log_sum + row : s->log_sum;
    if (t->key_share)
        return (result){dense_rows(s->share_y + row * width, t, width), dense_rows(log_sum, t, 1)};
    a64k_tensor y = view_of(d->node);
    y.shape[HEAD] = heads, y.stride[HEAD] = (ptrdiff_t)d->node->nb[1];
    y.shape[ROW] = d->queries, y.stride[ROW] = (ptrdiff_t)d->node->nb[2];
    return (result){rows_of(y, t), dense_rows(log_sum, t, 1)};
}

/* How many rows go up by `step`: by 1 in a prompt, and by more where sequences took turns. */
static size_t run_length(const int32_t *rows, size_t count, uint32_t step) {
    enum { BLOCK = 32 }; /* with no exit inside a block, the compiler vectorises it */
    size_t length = 0;
    uint32_t expected = (uint32_t)rows[0];
    for (; length + BLOCK <= count; length += BLOCK, expected += BLOCK * step) {
        uint32_t strays = 0;
#pragma GCC unroll 1
        for (uint32_t i = 0; i < BLOCK; i++)
            strays |= (uint32_t)rows[length + i] ^ (expected + i * step);
        if (strays)
            break;
    }
    for (; length < count && (uint32_t)rows[length] == expected; length++)
        expected += step;
    return length;
}

static a64k_tensor every_nth_row(a64k_tensor cache, size_t first, size_t count, uint32_t step) {
    cache = slice(cache, ROW, first, count);
    cache.stride[ROW] *= step;
    return cache;
}

/* Padding is hidden by the mask, so any row will do for it. */
static a64k_tensor gather(char *copy, a64k_tensor cache, const int32_t *rows, size_t count) {
    const size_t size = cache.shape[COLUMN] * (size_t)cache.stride[COLUMN];
    for (size_t i = 0; i < count; i++)
        memcpy(copy + i * size, (const char *)cache.data + MAX(rows[i], 0) * cache.stride[ROW],
               size);
    cache.data = copy;
    cache.shape[ROW] = count;
    cache.stride[ROW] = (ptrdiff_t)size;
    return cache;
}

/* Narrows k and v to the next piece of `keys`, and returns the mask's columns for it. */
static range next_piece(range keys, const int32_t *list, a64k_tensor *k, a64k_tensor *v,
                        const scratch *s) {
    size_t first_row = keys.first;
    uint32_t step = 1;
    if (list) {
        while (keys.count && list[keys.first] < 0)
            keys.first++, keys.count--;
        const int32_t *rows = list + keys.first;
        if (keys.count > 1 && rows[1] > rows[0])
            step = (uint32_t)(rows[1] - rows[0]);
        const size_t run = keys.count ? run_length(rows, keys.count, step) : 0;
        if (run < MIN(keys.count, (size_t)FEWEST_KEYS)) {
            keys.count = MIN(keys.count, (size_t)GATHERED_KEYS);
            *k = gather(s->k, *k, rows, keys.count);
            *v = gather(s->v, *v, rows, keys.count);
            return keys;
        }
        first_row = run ? (size_t)rows[0] : 0;
        keys.count = run;
    }
    *k = every_nth_row(*k, first_row, keys.count, step);
    *v = every_nth_row(*v, first_row, keys.count, step);
    return keys;
}

static void run_task(const division *d, const task *t, const scratch *s) {
    const ggml_tensor *node = d->node, *mask = node->src[MASK], *sinks = node->src[SINKS];
    const float max_bias = ggml_get_op_params_f32(node, MAX_BIAS);
    a64k_attention_options options = {.scale = ggml_get_op_params_f32(node, SCALE),
                                      .softcap = ggml_get_op_params_f32(node, SOFTCAP)};
    a64k_tensor mask_view, slope_view, sink_view;
    if (mask && max_bias > 0) {
        slope_view = alibi_slopes(s->slopes, t->heads, (size_t)node->ne[1], max_bias);
        options.slope = &slope_view;
    }
    if (sinks && t->key_share == 0) {
        sink_view = one_per_head((const float *)sinks->data + t->heads.first, t->heads.count);
        options.sink = &sink_view;
    }
    const a64k_tensor q = rows_of(view_of(node->src[Q]), t);
    const result total = destination(d, t, s);
    result piece;
    const result *out = &total;
    range keys = share_of(d->keys, (a64k_part){t->key_share, d->key_shares});
    for (;;) {
        a64k_tensor k = cache_of(node->src[K], t), v = cache_of(node->src[V], t);
        const range columns = next_piece(keys, key_list(node, t->batch), &k, &v, s);
        const size_t next = columns.first + columns.count;
        keys = (range){next, keys.first + keys.count - next};
        if (mask) {
            mask_view = slice(rows_of(view_of(mask), t), COLUMN, columns.first, columns.count);
            options.mask = &mask_view;
        }
        options.log_sum = out == &piece || keys.count || d->key_shares > 1 ? &out->log_sum : NULL;
        const a64k_status status = a64k_attention(&out->y, &q, &k, &v, &options, A64K_WHOLE);
        if (status != A64K_OK)
            GGML_ABORT("a64k: %s: %s", node->name, a64k_status_string(status));
        if (out == &piece)
            merge(&total, &piece);
        if (!keys.count)
            return;
        piece = (result){dense_rows(s->piece_y, t, (size_t)node->ne[0]),
                         dense_rows(s->piece_log_sum, t, 1)};
        out = &piece;
        options.sink = NULL; /* it counts once */
    }
}

static void merge_shares(const division *d, const scratch *s, a64k_part part) {
    const size_t width = (size_t)d->node->ne[0], rows = row_count(d->node);
    const range mine = share_of(rows, part);
    for (size_t row = mine.first; row < mine.first + mine.count; row++) {
        float log_sum = s->share_log_sum[row];
        for (size_t other = row + rows; other < rows * d->key_shares; other += rows)
            merge_row((float *)d->node->data + row * width, &log_sum, s->share_y + other * width,
                      s->share_log_sum[other], width);
    }
}

bool a64k_ggml_attention(const ggml_thread *thread, const ggml_tensor *node) {
    if (!is_supported(node))
        return false;
    const a64k_part part = part_of(thread);
    const scratch s = lay_out(node, thread->wdata, part);
    const division d = divide(node, part.count);
    if (s.size > thread->wsize || d.group * d.queries * d.keys < FEWEST_PAIRS)
        return false;

    const size_t tasks = task_count(&d);
    const bool on_demand = d.queries > 1 && tasks > part.count && part.count > 1;
    if (on_demand) {
        if (part.index == 0)
            ggml_threadpool_chunk_set(thread->threadpool, thread->nth);
        ggml_barrier(thread->threadpool);
    }
    for (size_t i = part.index; i < tasks;
         i = on_demand ? (size_t)ggml_threadpool_chunk_add(thread->threadpool, 1)
                       : i + part.count) {
        const task t = task_at(&d, i);
        run_task(&d, &t, &s);
    }
    if (d.key_shares > 1) {
        ggml_barrier(thread->threadpool);
        merge_shares(&d, &s, part);
    }
    return true;
}
