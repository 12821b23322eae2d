/* The bytes that views span, and whether they overlap. The overlap tests never miss an overlap, and
 * may report one between views that interleave irregularly. They take views that have been
 * measured, and so have elements. */
#ifndef A64K_TENSOR_OVERLAP_H
#define A64K_TENSOR_OVERLAP_H

#include "c/tensor/layout.h"

/* From a view's lowest byte to just past its highest. */
typedef struct {
    uintptr_t start, end;
    uintptr_t low_bits; /* of its address and steps together */
} a64k_span;

/* Measuring starts from one element, repeats it for each dimension or loop, and checks the span. */
A64K_INLINE a64k_span a64k_element_span(const void *data, a64k_type type) {
    return (a64k_span){(uintptr_t)data, (uintptr_t)data + a64k_type_size(type), (uintptr_t)data};
}

/* False if that leaves the address space. */
A64K_INLINE bool a64k_repeat_span(a64k_span *span, ptrdiff_t step, size_t count) {
    size_t reach;
    span->low_bits |= (uintptr_t)step;
    return !__builtin_mul_overflow(a64k_magnitude(step), count - 1, &reach) &&
           !(step < 0 ? __builtin_sub_overflow(span->start, reach, &span->start)
                      : __builtin_add_overflow(span->end, reach, &span->end));
}

A64K_INLINE a64k_status a64k_check_span(a64k_span span, a64k_type type) {
    if (span.end - span.start > PTRDIFF_MAX || span.end <= span.start)
        return A64K_ERROR_SHAPE;
    return span.low_bits & (a64k_type_size(type) - 1) ? A64K_ERROR_ALIGNMENT : A64K_OK;
}

A64K_INLINE bool a64k_spans_meet(a64k_span a, a64k_span b) {
    return a.start < b.end && b.start < a.end;
}

/* Each step must pass everything that the smaller ones reach. */
A64K_HIDDEN bool a64k_overlaps_itself(const a64k_tensor *view);

/* The same test for a layout's output, which is quicker since the loops are sorted. */
A64K_INLINE bool a64k_output_overlaps_itself(const a64k_layout *layout) {
    size_t bytes = a64k_type_size(layout->operand[A64K_OUTPUT]->type);
    for (int i = 0; i < layout->loops; i++) {
        const size_t step = (size_t)layout->loop[i].step[A64K_OUTPUT];
        if (step < bytes)
            return true;
        bytes += step * (layout->loop[i].extent - 1);
    }
    return false;
}

/* For views of one rank. */
A64K_INLINE bool a64k_is_same_view(const a64k_tensor *y, const a64k_tensor *x) {
    bool same = x->data == y->data && x->type == y->type;
    for (int i = 0; same && x != y && i < y->rank; i++)
        same = x->shape[i] == y->shape[i] && (x->stride[i] == y->stride[i] || y->shape[i] == 1);
    return same;
}

/* For views of any shapes whose spans meet, x's starting `distance` bytes after y's: whether they
 * only interleave. */
A64K_HIDDEN bool a64k_views_interleave(const a64k_tensor *y, const a64k_tensor *x,
                                       ptrdiff_t distance);

/* With `in_place`, the same view does not count. */
A64K_INLINE bool a64k_views_overlap(const a64k_tensor *y, a64k_span y_span, const a64k_tensor *x,
                                    a64k_span x_span, bool in_place) {
    return a64k_spans_meet(y_span, x_span) && !(in_place && a64k_is_same_view(y, x)) &&
           !a64k_views_interleave(y, x, (ptrdiff_t)(x_span.start - y_span.start));
}

#endif
