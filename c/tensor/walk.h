/* The iterator: it cuts one part of a layout into panels, whose columns are loop 0 and whose rows
 * are loop 1. Between a64k_lay_out and a64k_start_walk a caller may put the loops in any order. */
#ifndef A64K_TENSOR_WALK_H
#define A64K_TENSOR_WALK_H

#include "c/tensor/layout.h"
#include "c/tensor/panel.h"

typedef struct {
    size_t first, count;
} a64k_range;

/* A part's share of `total` items, dealt in units. The last parts get the units left over, because
 * the very last unit may be short: that keeps any two shares within one unit. */
A64K_INLINE a64k_range a64k_share(size_t total, size_t unit, a64k_part part) {
    if (part.count == 1)
        return (a64k_range){0, total};
    const size_t units = (total + unit - 1) / unit;
    const size_t each = units / part.count;
    const size_t smaller_parts = part.count - units % part.count;
    const bool larger = part.index >= smaller_parts;
    const size_t first = (part.index * each + (larger ? part.index - smaller_parts : 0)) * unit;
    return (a64k_range){first, a64k_min((each + larger) * unit, total - first)};
}

/* Adds an outermost loop of one contiguous element. */
A64K_INLINE void a64k_add_unit_loop(a64k_layout *layout, int operands) {
    a64k_loop *loop = &layout->loop[layout->loops++];
    loop->extent = 1;
    loop->axis = A64K_NO_AXIS;
    A64K_FOR_OPERANDS(k, 0, operands) {
        loop->step[k] = (ptrdiff_t)a64k_type_size(layout->operand[k]->type);
    }
}

typedef struct {
    char *data[A64K_MAX_OPERANDS]; /* each operand's first element in the current panel */
    size_t rows, columns;
    size_t whole;     /* the panel's elements if it is all of loops 0 and 1, or else SIZE_MAX */
    a64k_range after; /* the part's elements after the current panel */
    size_t run[A64K_MAX_LOOPS]; /* indices left before each loop ends or an operand wraps around */
} a64k_walk;

A64K_INLINE void a64k_start_walk(a64k_walk *walk, a64k_layout *layout, a64k_range part,
                                 int operands) {
    while (layout->loops < 2)
        a64k_add_unit_loop(layout, operands);
    walk->whole = SIZE_MAX;
    walk->after = part;
}

/* Moves `data` on from the layout's first element to the one at `position`, and sets `run`. */
A64K_HIDDEN void a64k_locate(const a64k_layout *layout, size_t position, char **data, size_t *run);

A64K_INLINE void a64k_skip(a64k_walk *walk, size_t elements) {
    walk->after.first += elements;
    walk->after.count -= elements;
}

/* Moves to the largest panel that starts at the walk's next element. False once the part is done.
 */
A64K_INLINE bool a64k_seek_panel(a64k_walk *walk, const a64k_layout *layout, int operands) {
    if (walk->after.count == 0)
        return false;
    const a64k_loop *loop = layout->loop;
    A64K_FOR_OPERANDS(k, 0, operands) {
        walk->data[k] = layout->data[k];
    }
    if (walk->after.first != 0 || layout->wraps) {
        a64k_locate(layout, walk->after.first, walk->data, walk->run);
    } else {
        walk->run[0] = loop[0].extent;
        walk->run[1] = loop[1].extent;
        for (int i = 2; i < layout->loops; i++)
            walk->run[i] = loop[i].extent;
    }
    walk->columns = a64k_min(walk->run[0], walk->after.count);
    walk->rows = walk->columns == loop[0].extent ? walk->run[1] : 1;
    if (walk->rows * walk->columns > walk->after.count)
        walk->rows = walk->after.count / walk->columns;
    const size_t elements = walk->rows * walk->columns;
    walk->whole = elements == loop[0].extent * loop[1].extent ? elements : SIZE_MAX;
    a64k_skip(walk, elements);
    return true;
}

/* Moves to the next panel if it has this one's shape and counting finds it. Whatever was decided
 * for this panel holds for that one. */
A64K_INLINE bool a64k_next_alike_panel(a64k_walk *walk, const a64k_layout *layout, int operands) {
    if (walk->whole > walk->after.count)
        return false;
    const a64k_loop *loop = &layout->loop[2];
    size_t *run = &walk->run[2];
    /* Before the first panel `whole` is SIZE_MAX, which exceeds any count, so `run` is set. */
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
    for (; *run == 1; loop++, run++) {
        if (layout->wraps)
            return false;
        *run = loop->extent;
        A64K_FOR_OPERANDS(k, 0, operands) {
            walk->data[k] -= (ptrdiff_t)(loop->extent - 1) * loop->step[k];
        }
    }
    --*run;
    A64K_FOR_OPERANDS(k, 0, operands) {
        walk->data[k] += loop->step[k];
    }
    a64k_skip(walk, walk->whole);
    return true;
}

/* Moves to the next panel, the first on the first call. False once the part is done. */
A64K_INLINE bool a64k_next_panel(a64k_walk *walk, const a64k_layout *layout, int operands) {
    return a64k_next_alike_panel(walk, layout, operands) || a64k_seek_panel(walk, layout, operands);
}

/* An operand's view of the current panel. */
A64K_INLINE a64k_panel a64k_operand_panel(const a64k_walk *walk, const a64k_layout *layout,
                                          int operand) {
    return (a64k_panel){walk->data[operand], layout->loop[1].step[operand],
                        layout->loop[0].step[operand], layout->operand[operand]->type};
}

#endif
