#include "c/attention/check.h"

#include "c/attention/pass.h"
#include "c/tensor/overlap.h"

enum { Y, LOG_SUM, Q, K, V, MASK, SLOPE, SINK, OPERANDS };

/* It reads the bits, so flush-to-zero does not change the answer. */
static bool is_zero(float value) {
    return a64k_to_bits(value) << 1 == 0;
}

A64K_INLINE bool divides(size_t extent, size_t full) {
    return extent == full || extent == 1 || (extent != 0 && full % extent == 0);
}

A64K_INLINE bool has_same_rows(const a64k_tensor *x, const a64k_tensor *y) {
    return x->shape[BATCH] == y->shape[BATCH] && x->shape[HEAD] == y->shape[HEAD] &&
           x->shape[POSITION] == y->shape[POSITION];
}

A64K_INLINE bool broadcasts(const a64k_tensor *x, const a64k_tensor *y, size_t columns) {
    return !x ||
           (divides(x->shape[BATCH], y->shape[BATCH]) && divides(x->shape[HEAD], y->shape[HEAD]) &&
            divides(x->shape[POSITION], y->shape[POSITION]) && divides(x->shape[KEY], columns));
}

A64K_INLINE bool has_channels(const a64k_tensor *x, size_t channels) {
    return x->shape[CHANNEL] == channels && channels - 1 < A64K_MAX_CHANNELS &&
           (x->stride[CHANNEL] == (ptrdiff_t)a64k_type_size(x->type) || channels == 1);
}

A64K_INLINE bool shapes_fit(const a64k_tensor *const *operand) {
    const a64k_tensor *y = operand[Y], *q = operand[Q], *k = operand[K], *v = operand[V];
    const a64k_tensor *log_sum = operand[LOG_SUM];
    const size_t depth = q->shape[CHANNEL], width = y->shape[CHANNEL];
    return has_same_rows(q, y) && has_channels(q, depth) && has_channels(k, depth) &&
           has_channels(y, width) && has_channels(v, width) &&
           (k->shape[BATCH] == y->shape[BATCH] || k->shape[BATCH] == 1) &&
           (v->shape[BATCH] == y->shape[BATCH] || v->shape[BATCH] == 1) &&
           v->shape[HEAD] == k->shape[HEAD] && v->shape[POSITION] == k->shape[POSITION] &&
           divides(k->shape[HEAD], y->shape[HEAD]) &&
           broadcasts(operand[MASK], y, k->shape[POSITION]) && broadcasts(operand[SLOPE], y, 1) &&
           broadcasts(operand[SINK], y, 1) &&
           (!log_sum || (has_same_rows(log_sum, y) && log_sum->shape[CHANNEL] == 1));
}

A64K_INLINE a64k_status measure(const a64k_tensor *view, a64k_span *span) {
    if (!view->data)
        return A64K_ERROR_ARGUMENT;
    *span = a64k_element_span(view->data, view->type);
#pragma GCC unroll 4
    for (int i = 0; i < A64K_ATTENTION_RANK; i++)
        if (view->shape[i] != 1 && !a64k_repeat_span(span, view->stride[i], view->shape[i]))
            return A64K_ERROR_SHAPE;
    return a64k_check_span(*span, view->type);
}

/* Only q may be the same view as y: a row's q is read before its y is written. */
A64K_INLINE a64k_status check_memory(const a64k_tensor *const *operand) {
    a64k_span y_span = {0, 0, 0}, log_sum_span = {0, 0, 0};
    for (int i = 0; i < OPERANDS; i++) {
        const a64k_tensor *view = operand[i];
        if (!view)
            continue;
        a64k_span span;
        const a64k_status status = measure(view, &span);
        if (status != A64K_OK)
            return status;
        if (a64k_views_overlap(operand[Y], y_span, view, span, i == Q) ||
            a64k_views_overlap(operand[LOG_SUM], log_sum_span, view, span, false) ||
            (i <= LOG_SUM && a64k_overlaps_itself(view)))
            return A64K_ERROR_OVERLAP;
        if (i == Y)
            y_span = span;
        else if (i == LOG_SUM)
            log_sum_span = span;
    }
    return A64K_OK;
}

a64k_status a64k_check_attention(const a64k_tensor *y, const a64k_tensor *q, const a64k_tensor *k,
                                 const a64k_tensor *v, const a64k_attention_options *options,
                                 a64k_part part) {
    if (!y || !q || !k || !v || !options || !a64k_is_part(part) ||
        !a64k_is_positive(options->scale) ||
        !(is_zero(options->softcap) || a64k_is_positive(options->softcap)) ||
        (options->slope && !options->mask))
        return A64K_ERROR_ARGUMENT;
    const a64k_tensor *operand[OPERANDS] = {
        y, options->log_sum, q, k, v, options->mask, options->slope, options->sink};
#pragma GCC unroll 8
    for (int i = 0; i < OPERANDS; i++) {
        if (operand[i] && !a64k_is_float(operand[i]->type))
            return A64K_ERROR_TYPE;
        if (operand[i] && operand[i]->rank != A64K_ATTENTION_RANK)
            return A64K_ERROR_SHAPE;
    }
    if (v->type != k->type || (options->log_sum && options->log_sum->type != A64K_F32))
        return A64K_ERROR_TYPE;
    if (!shapes_fit(operand))
        return A64K_ERROR_SHAPE;
    if (y->shape[BATCH] == 0 || y->shape[HEAD] == 0 || y->shape[POSITION] == 0)
        return A64K_OK;
    if (k->shape[POSITION] == 0)
        operand[K] = operand[V] = operand[MASK] = NULL;
    return check_memory(operand);
}
