/* The loops that a call's operands share: sorted by the output's strides, and merged. */
#ifndef A64K_TENSOR_LAYOUT_H
#define A64K_TENSOR_LAYOUT_H

#include "c/types.h"

enum {
    A64K_OUTPUT = 0,                    /* the output's place among the operands */
    A64K_FEW_OPERANDS = 3,              /* y, a and b, or softmax's y, x and mask */
    A64K_MAX_OPERANDS = 5,              /* those, slope and sink */
    A64K_MAX_LOOPS = A64K_MAX_RANK + 1, /* a tiled dimension becomes several, if they are spare */
    A64K_NO_AXIS = -1
};

/* Functions take the number of operands apart from the layout so that this loop can be unrolled. */
#define A64K_FOR_OPERANDS(k, first, operands)                                                      \
    _Pragma("GCC unroll 5") for (int k = (first); k < (operands); k++)

typedef struct {
    size_t extent;
    ptrdiff_t step[A64K_MAX_OPERANDS]; /* in bytes; positive for the output */
    /* Normally A64K_NO_AXIS. Otherwise the loop is exactly this dimension of the tensors, and each
     * operand wraps around at its own extent. */
    int axis;
} a64k_loop;

typedef struct {
    const a64k_tensor *operand[A64K_MAX_OPERANDS];
    char *data[A64K_MAX_OPERANDS]; /* where every loop's index is 0 */
    size_t elements;
    int operands, loops;
    bool wraps; /* some loop but that of the given axis has an operand that wraps around */
    a64k_loop loop[A64K_MAX_LOOPS]; /* innermost first; no extent is 1 */
} a64k_layout;

A64K_INLINE bool a64k_is_rank(int rank) {
    return (unsigned)rank <= A64K_MAX_RANK;
}

A64K_INLINE bool a64k_is_part(a64k_part part) {
    return part.index < part.count;
}

/* Validates the operands and fills in the rest of the layout. The caller has set `operands` and
 * `operand`, and checked the types. There are A64K_FEW_OPERANDS or A64K_MAX_OPERANDS, so a call
 * with fewer lists an input twice. The dimension `axis` is neither merged nor split. If there are
 * no elements, only `elements` is set. */
A64K_HIDDEN a64k_status a64k_lay_out(a64k_layout *layout, int axis);

/* How many indices an operand has in a loop before it repeats. */
A64K_INLINE size_t a64k_period(const a64k_layout *layout, const a64k_loop *loop, int operand) {
    const bool wraps = loop->axis != A64K_NO_AXIS && loop->step[operand] != 0;
    return __builtin_expect(wraps, false) ? layout->operand[operand]->shape[loop->axis]
                                          : loop->extent;
}

A64K_INLINE size_t a64k_magnitude(ptrdiff_t step) {
    return step < 0 ? 0 - (size_t)step : (size_t)step;
}

/* Moves a loop inward to place `to`, keeping the order of the others. */
A64K_HIDDEN void a64k_move_loop(a64k_layout *layout, int from, int to);

#endif
