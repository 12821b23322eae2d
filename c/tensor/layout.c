/* Dimensions are merged first and measured afterwards, so that most checks run on one or two loops.
 * Until then steps and addresses are computed modulo 2^64. A product that wraps belongs to a view
 * of more than PTRDIFF_MAX bytes, which the measuring refuses. */
#include "c/tensor/layout.h"

#include "c/tensor/overlap.h"

A64K_INLINE ptrdiff_t times(ptrdiff_t step, size_t count) {
    return (ptrdiff_t)((size_t)step * count);
}

/* Field by field, because a struct assignment may become a call to memcpy. */
A64K_INLINE void copy_loop(a64k_loop *to, const a64k_loop *from, int operands) {
    to->extent = from->extent;
    to->axis = from->axis;
    A64K_FOR_OPERANDS(k, 0, operands) {
        to->step[k] = from->step[k];
    }
}

A64K_INLINE void move_loop(a64k_layout *layout, int from, int to, int operands) {
    a64k_loop moved;
    copy_loop(&moved, &layout->loop[from], operands);
    for (int i = from; i > to; i--)
        copy_loop(&layout->loop[i], &layout->loop[i - 1], operands);
    copy_loop(&layout->loop[to], &moved, operands);
}

void a64k_move_loop(a64k_layout *layout, int from, int to) {
    if (layout->operands == A64K_FEW_OPERANDS)
        move_loop(layout, from, to, A64K_FEW_OPERANDS);
    else
        move_loop(layout, from, to, A64K_MAX_OPERANDS);
}

/* Adds a loop outside the first `loops`, or extends the last of them. Returns their new number. */
A64K_INLINE int append(a64k_layout *layout, int loops, const a64k_loop *outer, int operands) {
    if (loops > 0) {
        a64k_loop *inner = &layout->loop[loops - 1];
        bool continues = inner->axis == A64K_NO_AXIS && outer->axis == A64K_NO_AXIS;
        A64K_FOR_OPERANDS(k, 0, operands) {
            continues = continues && outer->step[k] == times(inner->step[k], inner->extent);
        }
        if (continues) {
            inner->extent *= outer->extent;
            return loops;
        }
    }
    copy_loop(&layout->loop[loops], outer, operands);
    return loops + 1;
}

/* The least of the operands' extents in a dimension that is over `period`. */
A64K_INLINE size_t next_period(const a64k_layout *layout, int axis, size_t period, int operands) {
    size_t least = layout->operand[A64K_OUTPUT]->shape[axis];
    A64K_FOR_OPERANDS(k, 1, operands) {
        const size_t own = layout->operand[k]->shape[axis];
        least = own > period ? a64k_min(own, least) : least;
    }
    return least;
}

/* Turns a dimension in which inputs are tiled into a loop for each period, which it appends, and a
 * loop that repeats the longest. Each period must divide the next and find a spare loop; otherwise
 * it leaves the loop to wrap around instead. */
A64K_INLINE int split(a64k_layout *layout, int loops, a64k_loop *loop, int *spare_loops,
                      int operands) {
    const int axis = loop->axis;
    const size_t extent = loop->extent;
    size_t periods[A64K_MAX_OPERANDS];
    int count = 0;
    for (size_t period = 1;
         (periods[count] = next_period(layout, axis, period, operands)) != extent;
         period = periods[count++])
        if (count == *spare_loops || (count > 0 && periods[count] % period != 0))
            return loops;
    *spare_loops -= count;
    loop->axis = A64K_NO_AXIS;
    loop->extent = periods[0];
    for (int i = 0; i < count; i++) {
        loops = append(layout, loops, loop, operands);
        A64K_FOR_OPERANDS(k, 0, operands) {
            const bool goes_on = layout->operand[k]->shape[axis] > periods[i];
            loop->step[k] = goes_on ? times(loop->step[k], loop->extent) : 0;
        }
        loop->extent = periods[i + 1] / periods[i];
    }
    return loops;
}

enum { UNCOUNTED = -1 };

/* A dimension of extent 1 takes no loop, unless it is the axis. */
static int count_spare_loops(const a64k_tensor *y, int axis) {
    int spare = A64K_MAX_LOOPS;
    for (int i = 0; i < y->rank; i++)
        spare -= y->shape[i] != 1 || i == axis;
    return spare;
}

/* A guess from the first and last dimensions that count; a wrong one only costs a sort. */
A64K_INLINE bool is_column_major(const a64k_tensor *y) {
    int first = 0;
    int last = y->rank - 1;
    while (first < last && y->shape[first] == 1)
        first++;
    while (first < last && y->shape[last] == 1)
        last--;
    return first < last && y->stride[first] < y->stride[last];
}

/* Checks the extents, and makes loops of the dimensions. The usual orders will need no sorting. */
A64K_INLINE a64k_status read_dimensions(a64k_layout *layout, const a64k_tensor *const *operand,
                                        int axis, int operands) {
    const a64k_tensor *y = operand[A64K_OUTPUT];
    const ptrdiff_t last = y->rank - 1;
    const ptrdiff_t direction = is_column_major(y) ? 1 : -1;
    int spare_loops = UNCOUNTED;
    size_t elements = 1;
    bool empty = false;
    bool overflows = false;
    int loops = 0;
    layout->wraps = false;
    for (ptrdiff_t left = last, i = direction > 0 ? 0 : last; left >= 0; left--, i += direction) {
        a64k_loop loop;
        loop.extent = y->shape[i];
        loop.axis = i == axis ? axis : A64K_NO_AXIS;
        loop.step[A64K_OUTPUT] = y->stride[i];
        bool tiled = false;
        A64K_FOR_OPERANDS(k, 1, operands) {
            const size_t own = operand[k]->shape[i];
            loop.step[k] = operand[k]->stride[i];
            if (own == loop.extent)
                continue;
            if (own == 1)
                loop.step[k] = 0;
            else if (own != 0 && loop.extent % own == 0)
                tiled = true;
            else
                return A64K_ERROR_SHAPE;
        }
        if (loop.extent <= 1) {
            empty |= loop.extent == 0;
            continue;
        }
        if (__builtin_mul_overflow(elements, loop.extent, &elements))
            overflows = true;
        if (__builtin_expect(tiled, false) && i != axis) {
            loop.axis = (int)i;
            if (spare_loops == UNCOUNTED)
                spare_loops = count_spare_loops(y, axis);
            loops = split(layout, loops, &loop, &spare_loops, operands);
            layout->wraps |= loop.axis != A64K_NO_AXIS;
        }
        loops = append(layout, loops, &loop, operands);
    }
    layout->loops = loops;
    layout->elements = empty ? 0 : elements;
    return overflows && !empty ? A64K_ERROR_SHAPE : A64K_OK;
}

A64K_INLINE bool is_sorted(const a64k_layout *layout) {
    ptrdiff_t previous = 0;
    for (int i = 0; i < layout->loops; i++) {
        if (layout->loop[i].step[A64K_OUTPUT] < previous)
            return false;
        previous = layout->loop[i].step[A64K_OUTPUT];
    }
    return true;
}

/* Runs a loop from its other end. A period divides the extent, so the inputs still line up. */
A64K_INLINE void reverse(a64k_layout *layout, a64k_loop *loop, int operands) {
    A64K_FOR_OPERANDS(k, 0, operands) {
        const ptrdiff_t last = times(loop->step[k], a64k_period(layout, loop, k) - 1);
        layout->data[k] = (char *)((uintptr_t)layout->data[k] + (uintptr_t)last);
        loop->step[k] = times(loop->step[k], SIZE_MAX);
    }
}

/* Makes the output's steps positive and ascending, then merges the loops that became neighbours. */
A64K_INLINE void sort(a64k_layout *layout, int operands) {
    a64k_loop *loop = layout->loop;
    for (int i = 0; i < layout->loops; i++) {
        if (loop[i].step[A64K_OUTPUT] < 0)
            reverse(layout, &loop[i], operands);
        int place = i;
        while (place > 0 && loop[place - 1].step[A64K_OUTPUT] > loop[i].step[A64K_OUTPUT])
            place--;
        if (place != i)
            move_loop(layout, i, place, operands);
    }
    int loops = 1;
    for (int i = 1; i < layout->loops; i++)
        loops = append(layout, loops, &loop[i], operands);
    layout->loops = loops;
}

/* Finds the bytes that each operand spans, and checks that they can be addressed. */
A64K_INLINE a64k_status measure(const a64k_layout *layout, a64k_span *span, int operands) {
    A64K_FOR_OPERANDS(k, 0, operands) {
        span[k] = a64k_element_span(layout->data[k], layout->operand[k]->type);
    }
    for (int i = 0; i < layout->loops; i++) {
        const a64k_loop *loop = &layout->loop[i];
        A64K_FOR_OPERANDS(k, 0, operands) {
            if (!a64k_repeat_span(&span[k], loop->step[k], a64k_period(layout, loop, k)))
                return A64K_ERROR_SHAPE;
        }
    }
    A64K_FOR_OPERANDS(k, 0, operands) {
        const a64k_status status = a64k_check_span(span[k], layout->operand[k]->type);
        if (status != A64K_OK)
            return status;
    }
    return A64K_OK;
}

A64K_INLINE a64k_status lay_out(a64k_layout *layout, int axis, int operands) {
    const a64k_tensor *operand[A64K_MAX_OPERANDS];
    A64K_FOR_OPERANDS(k, 0, operands) {
        operand[k] = layout->operand[k];
        if (operand[k]->rank != operand[A64K_OUTPUT]->rank || !a64k_is_rank(operand[k]->rank))
            return A64K_ERROR_SHAPE;
    }
    a64k_status status = read_dimensions(layout, operand, axis, operands);
    if (status != A64K_OK || layout->elements == 0)
        return status;
    A64K_FOR_OPERANDS(k, 0, operands) {
        layout->data[k] = operand[k]->data;
        if (!layout->data[k])
            return A64K_ERROR_ARGUMENT;
    }
    if (!is_sorted(layout))
        sort(layout, operands);

    a64k_span span[A64K_MAX_OPERANDS];
    status = measure(layout, span, operands);
    if (status != A64K_OK)
        return status;
    A64K_FOR_OPERANDS(k, 1, operands) {
        if (a64k_views_overlap(operand[A64K_OUTPUT], span[A64K_OUTPUT], operand[k], span[k], true))
            return A64K_ERROR_OVERLAP;
    }
    return a64k_output_overlaps_itself(layout) ? A64K_ERROR_OVERLAP : A64K_OK;
}

a64k_status a64k_lay_out(a64k_layout *layout, int axis) {
    return layout->operands == A64K_FEW_OPERANDS ? lay_out(layout, axis, A64K_FEW_OPERANDS)
                                                 : lay_out(layout, axis, A64K_MAX_OPERANDS);
}
