/* The overlap tests. They never miss an overlap, and may report one between views that interleave
 * irregularly. All take a sorted layout whose operands span at most PTRDIFF_MAX bytes. */
#ifndef A64K_TENSOR_OVERLAP_H
#define A64K_TENSOR_OVERLAP_H

#include "c/tensor/layout.h"

/* From an operand's lowest byte to just past its highest. */
typedef struct {
    uintptr_t start, end;
} a64k_span;

A64K_INLINE bool a64k_spans_meet(a64k_span a, a64k_span b) {
    return a.start < b.end && b.start < a.end;
}

/* Each loop must step past everything that the loops inside it reach. */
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

/* For an input whose span meets the output's: false if it is the same view, or only interleaves. */
A64K_HIDDEN bool a64k_input_overlaps(const a64k_layout *layout, int input, a64k_span output_span,
                                     a64k_span input_span);

#endif
