/* a64k_attention: chooses a method, and deals a part's rows into passes. */
#include "c/attention/check.h"
#include "c/attention/pass.h"
#include "c/map/kernels.h"
#include "c/tensor/walk.h"

a64k_attention_options a64k_attention_defaults(size_t depth) {
    float root = (float)depth;
    a64k_pick_sqrt_f32()(&root, &root, NULL, 1, 0, 0);
    return (a64k_attention_options){1 / root, 0, false, NULL, NULL, NULL, NULL};
}

/* A softcap beyond 2^60 changes no score that f32 can tell from its neighbours by 1, and one below
 * 2^-60 makes all weights equal. Keeping within those keeps its reciprocal in range. */
static float usable_softcap(float softcap) {
    if (a64k_to_bits(softcap) << 1 == 0 || softcap > 0x1p60F)
        return 0;
    return softcap < 0x1p-60F ? 0x1p-60F : softcap;
}

static float total_factor(const a64k_attention_call *call) {
    const float factor = call->options->scale / (call->softcap != 0 ? call->softcap : 1);
    return factor < __FLT_MAX__ ? factor : __FLT_MAX__;
}

/* Queries and weights in f32. A factor under 1 goes into q, and one over 1 into the scores, so that
 * nothing overflows before the logit does. */
static a64k_attention_method method_in_f32(const a64k_attention_call *call) {
    const float factor = total_factor(call);
    return (a64k_attention_method){&(A64K_BASELINE(a64k_products))[call->k->type],
                                   A64K_BEST_f32(a64k_softmax_step_f32), factor < 1 ? factor : 1,
                                   factor < 1 ? 1 : factor};
}

static a64k_attention_method best_method(const a64k_attention_call *call) {
#if A64K_WITH_ASM
    const float scale = call->options->scale;
    if (call->k->type == A64K_F16 && a64k_cpu_has(A64K_CPU_ASIMD | A64K_CPU_FHM) &&
        scale > 0x1p-40F && scale < 0x1p40F) {
        /* q is lifted by a power of two, so far that what it loses to underflow moves no logit by
         * more than 2^-10, even if every element of the key is the greatest f16. */
        const float enough = 4 * (float)call->k->shape[CHANNEL] * scale;
        const float lift = a64k_from_bits(a64k_to_bits(enough) & 0x7f800000);
        return (a64k_attention_method){&a64k_products_fhm,
                                       A64K_WITH_SVE_AND(0, a64k_softmax_step_f16_sve)
                                           a64k_softmax_step_f16_asimd,
                                       lift, total_factor(call) / lift};
    }
#endif
    return method_in_f32(call);
}

/* The rows that wait for a pass. */
typedef struct {
    a64k_attention_call call;
    a64k_attention_method method;
    size_t group; /* the heads that share a kv head */
    size_t capacity, count;
    a64k_attention_row rows[A64K_PASS_ROWS];
} row_queue;

/* A row that is alone reads no hidden value, and has the bits that it would have among others. */
static void run_queue(row_queue *queue) {
    const a64k_attention_call *call = &queue->call;
    const a64k_unfinished_rows left =
        a64k_run_pass(call, &queue->method, queue->rows, queue->count);
    for (a64k_row_set rows = left.too_large | left.tainted; rows != 0; rows &= rows - 1) {
        const int i = __builtin_ctz(rows);
        const a64k_attention_method method =
            left.too_large >> i & 1 ? method_in_f32(call) : best_method(call);
        (void)a64k_run_pass(call, &method, &queue->rows[i], 1);
    }
    queue->count = 0;
}

A64K_INLINE void describe_row(a64k_attention_row *row, const a64k_attention_call *call, size_t head,
                              size_t query) {
    const a64k_attention_options *options = call->options;
    const size_t keys = call->k->shape[POSITION];
    const size_t later_queries = options->causal ? call->y->shape[POSITION] - 1 - query : 0;
    row->head = head;
    row->query = query;
    row->keys = keys - a64k_min(later_queries, keys);
    row->mask = options->mask && keys ? a64k_broadcast_row(options->mask, call->batch, row) : NULL;
    row->slope = options->slope ? a64k_value_for_row(options->slope, call->batch, row) : 1;
}

/* A kv head's rows are numbered through the heads that share it, and then the queries. */
static void queue_rows(row_queue *queue, size_t first, size_t end) {
    size_t query = first == 0 ? 0 : first / queue->group;
    size_t member = first - query * queue->group;
    for (size_t i = first; i < end; i++) {
        if (queue->count == queue->capacity)
            run_queue(queue);
        describe_row(&queue->rows[queue->count++], &queue->call,
                     queue->call.kv_head * queue->group + member, query);
        if (++member == queue->group) {
            member = 0;
            query++;
        }
    }
}

/* A part takes half of its share of a kv head from each end. Under a causal mask a row's cost rises
 * with its query, so equal shares then cost the same. */
static void run_share(row_queue *queue, size_t rows, size_t first, size_t end) {
    if (end - first == rows) {
        queue_rows(queue, 0, rows);
    } else {
        queue_rows(queue, (first + 1) / 2, (end + 1) / 2);
        queue_rows(queue, rows - end / 2, rows - first / 2);
    }
    run_queue(queue);
}

a64k_status a64k_attention(const a64k_tensor *y, const a64k_tensor *q, const a64k_tensor *k,
                           const a64k_tensor *v, const a64k_attention_options *options,
                           a64k_part part) {
    const a64k_status status = a64k_check_attention(y, q, k, v, options, part);
    if (status != A64K_OK)
        return status;
    const a64k_range share =
        a64k_share(y->shape[BATCH] * y->shape[HEAD] * y->shape[POSITION], 1, part);
    if (share.count == 0)
        return A64K_OK;

    row_queue queue;
    a64k_attention_call *call = &queue.call;
    *call = (a64k_attention_call){y, q, k, v, options, usable_softcap(options->softcap), 0, 0};
    queue.method = best_method(call);
    queue.group = y->shape[HEAD] / k->shape[HEAD];
    queue.capacity = a64k_pass_capacity(call, &queue.method);
    queue.count = 0;

    const size_t rows = queue.group * y->shape[POSITION];
    size_t first = share.first;
    if (first != 0) {
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the share has a row */
        const size_t kv_heads_before = first / rows;
        call->batch = kv_heads_before / k->shape[HEAD];
        call->kv_head = kv_heads_before % k->shape[HEAD];
        first %= rows;
    }
    for (size_t left = share.count; left > 0; first = 0) {
        const size_t count = a64k_min(left, rows - first);
        run_share(&queue, rows, first, first + count);
        left -= count;
        if (++call->kv_head == k->shape[HEAD]) {
            call->kv_head = 0;
            call->batch++;
        }
    }
    return A64K_OK;
}
