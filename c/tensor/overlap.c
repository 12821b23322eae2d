#include "c/tensor/overlap.h"

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t greatest_common_divisor(size_t a, size_t b) {
    while (b != 0) {
        const size_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* What is left of a view without its steps of `limit` bytes or more. */
typedef struct {
    size_t bytes, largest_step;
} core;

A64K_INLINE core core_below(const a64k_tensor *view, size_t limit) {
    core inner = {a64k_type_size(view->type), 0};
    for (int i = 0; i < view->rank; i++) {
        const size_t step = a64k_magnitude(view->stride[i]);
        if (view->shape[i] > 1 && step < limit) {
            inner.bytes += step * (view->shape[i] - 1);
            inner.largest_step = larger(inner.largest_step, step);
        }
    }
    return inner;
}

bool a64k_overlaps_itself(const a64k_tensor *view) {
    for (int i = 0; i < view->rank; i++) {
        const size_t step = a64k_magnitude(view->stride[i]);
        if (view->shape[i] > 1 &&
            core_below(view, step + 1).bytes - step * (view->shape[i] - 1) > step)
            return true;
    }
    return false;
}

/* Peels steps off both views, largest first. The peeled steps move the two cores against each other
 * by multiples of their common divisor. If no such move makes the cores meet, neither do the views.
 * If just one does, it fixes the cores' distance, and those steps are out of the question. */
bool a64k_views_interleave(const a64k_tensor *y_view, const a64k_tensor *x_view,
                           ptrdiff_t distance) {
    core y = core_below(y_view, SIZE_MAX);
    core x = core_below(x_view, SIZE_MAX);
    size_t modulus = 0;
    for (size_t step; (step = larger(y.largest_step, x.largest_step)) != 0;) {
        modulus = greatest_common_divisor(step, modulus);
        y = core_below(y_view, step);
        x = core_below(x_view, step);
        if (y.bytes > modulus || x.bytes > modulus)
            continue;
        const ptrdiff_t rest = distance % (ptrdiff_t)modulus;
        const size_t after = (size_t)rest + (rest < 0 ? modulus : 0);
        const size_t before = modulus - after;
        const bool meets_after = after < y.bytes;
        const bool meets_before = before < x.bytes;
        if (!meets_after && !meets_before)
            return true;
        if (meets_after != meets_before) {
            distance = meets_after ? (ptrdiff_t)after : -(ptrdiff_t)before;
            modulus = 0;
        }
    }
    return false;
}
