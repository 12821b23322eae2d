#include "c/tensor/layout.h"

a64k_tensor a64k_dense(const void *data, a64k_type type, int rank, const size_t *shape) {
    enum { REFUSED_RANK = -1 };
    const bool readable = a64k_is_rank(rank) && (shape || rank == 0);
    size_t bytes = a64k_is_type(type) ? a64k_type_size(type) : 1;
    bool overflows = false;
    a64k_tensor view;
#pragma GCC unroll 6
    for (int i = A64K_MAX_RANK - 1; i >= 0; i--) {
        view.shape[i] = readable && i < rank ? shape[i] : 1;
        view.stride[i] = (ptrdiff_t)bytes;
        overflows |= __builtin_mul_overflow(bytes, view.shape[i], &bytes);
    }
    view.data = (void *)data;
    view.type = type;
    view.rank = readable && !overflows && bytes <= PTRDIFF_MAX ? rank : REFUSED_RANK;
    return view;
}
