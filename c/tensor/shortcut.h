/* Recognises the commonest call, valid and dense, for a fraction of what a64k_lay_out costs. */
#ifndef A64K_TENSOR_SHORTCUT_H
#define A64K_TENSOR_SHORTCUT_H

#include "c/tensor/layout.h"

/* Extends `covered` bytes with each dimension, from `first` to `end`, that follows with no gap. */
A64K_INLINE size_t a64k_cover(const a64k_tensor *view, size_t covered, ptrdiff_t first,
                              ptrdiff_t end, ptrdiff_t step) {
    for (ptrdiff_t i = first; i != end; i += step)
        if ((size_t)view->stride[i] == covered)
            covered *= view->shape[i];
    return covered;
}

/* The bytes in each of three tensors of one type, if they are dense with the same strides, in any
 * order of dimensions. Otherwise 0. */
A64K_INLINE size_t a64k_dense_bytes(const a64k_tensor *y, const a64k_tensor *a,
                                    const a64k_tensor *b) {
    const ptrdiff_t rank = y->rank;
    if (!a64k_is_rank(y->rank) || a->rank != rank || b->rank != rank)
        return 0;
    size_t bytes = a64k_type_size(y->type);
    size_t covered = bytes;
    for (ptrdiff_t i = rank - 1; i >= 0; i--) {
        const size_t extent = y->shape[i];
        if ((a->shape[i] ^ extent) | (b->shape[i] ^ extent) ||
            ((a->stride[i] ^ y->stride[i]) | (b->stride[i] ^ y->stride[i]) && extent != 1) ||
            __builtin_mul_overflow(bytes, extent, &bytes))
            return 0;
        covered = a64k_cover(y, covered, i, i - 1, -1);
    }
    for (size_t before = 0; covered != bytes;) {
        if (covered == before || bytes == 0)
            return 0;
        before = covered;
        covered = a64k_cover(y, covered, 0, rank, 1);
        if (covered != bytes)
            covered = a64k_cover(y, covered, rank - 1, -1, -1);
    }
    return bytes;
}

/* The last test is `distance <= -bytes || distance >= bytes`. */
A64K_INLINE bool a64k_is_same_or_apart(const void *y, const void *x, size_t bytes) {
    const uintptr_t distance = (uintptr_t)y - (uintptr_t)x;
    return distance == 0 || distance + (bytes - 1) > 2 * (bytes - 1);
}

/* The number of elements, if three tensors of one type are dense arrays with the same strides, and
 * each input is y itself or lies apart from it. Otherwise 0, and a64k_lay_out must judge them. */
A64K_INLINE size_t a64k_dense_elements(const a64k_tensor *y, const a64k_tensor *a,
                                       const a64k_tensor *b) {
    const size_t bytes = a64k_dense_bytes(y, a, b);
    const uintptr_t address_bits = (uintptr_t)y->data | (uintptr_t)a->data | (uintptr_t)b->data;
    if (bytes - 1 >= PTRDIFF_MAX || !y->data || !a->data || !b->data ||
        (address_bits & (a64k_type_size(y->type) - 1)) ||
        !a64k_is_same_or_apart(y->data, a->data, bytes) ||
        !a64k_is_same_or_apart(y->data, b->data, bytes))
        return 0;
    return bytes >> a64k_type_size_log2(y->type);
}

#endif
