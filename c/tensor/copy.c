/* a64k_copy_panel: picks the kernel that suits two layouts. */
#include "c/dispatch.h"
#include "c/tensor/moves.h"
#include "c/tensor/panel.h"

typedef struct {
    size_t count;
    ptrdiff_t to_step, from_step;
} direction;

A64K_INLINE void copy_elements(char *to, const char *from, direction rows, direction columns,
                               size_t size) {
    for (ptrdiff_t row = 0; row < (ptrdiff_t)rows.count; row++)
        for (ptrdiff_t column = 0; column < (ptrdiff_t)columns.count; column++)
            __builtin_memcpy(to + row * rows.to_step + column * columns.to_step,
                             from + row * rows.from_step + column * columns.from_step, size);
}

#if A64K_WITH_ASM
#define BY_SIZE(size, name) ((size) == 4 ? name##_4 : (size) == 2 ? name##_2 : name##_1)
#define BY_FLOAT_SIZE(size, name) ((size) == 4 ? name##_4 : name##_2)

/* Null unless the source's rows are contiguous, in either direction, or repeat one element. */
A64K_INLINE a64k_mover *pick_row_mover(direction columns, size_t size) {
    if (columns.from_step == (ptrdiff_t)size)
        return a64k_copy_rows;
    if (columns.from_step == 0)
        return BY_SIZE(size, a64k_fill_rows);
    const bool reverses = columns.from_step == -(ptrdiff_t)size && columns.count * size >= 32;
    return reverses ? BY_SIZE(size, a64k_reverse_rows) : NULL;
}

/* Null if the block is too small for any. */
A64K_INLINE a64k_mover *pick_transpose(direction rows, direction columns, size_t size) {
    const size_t shorter = a64k_min(rows.count, columns.count);
    if (shorter >= 8 && size < 4)
        return size == 2 ? a64k_transpose_8x8_2 : a64k_transpose_8x8_1;
    if (size == 1)
        return NULL;
    if (shorter >= 4)
        return BY_FLOAT_SIZE(size, a64k_transpose_4x4);
    const ptrdiff_t structure = (ptrdiff_t)(shorter * size);
    if (shorter >= 2 && rows.count * size >= 16 && rows.to_step == structure)
        return shorter == 2 ? BY_FLOAT_SIZE(size, a64k_interleave_2)
                            : BY_FLOAT_SIZE(size, a64k_interleave_3);
    if (shorter >= 2 && columns.count * size >= 16 && columns.from_step == structure)
        return shorter == 2 ? BY_FLOAT_SIZE(size, a64k_deinterleave_2)
                            : BY_FLOAT_SIZE(size, a64k_deinterleave_3);
    return NULL;
}

/* Copies a block whose destination has contiguous rows, if a vector kernel can. */
A64K_INLINE bool copy_vectors(char *to, const char *from, direction rows, direction columns,
                              size_t size) {
    /* Narrow rows that each repeat one element are best made by interleaving a column with itself.
     */
    const bool is_by_columns =
        rows.from_step == (ptrdiff_t)size && (columns.from_step != 0 || columns.count < 4);
    a64k_mover *transpose = is_by_columns ? pick_transpose(rows, columns, size) : NULL;
    if (transpose) {
        transpose(to, from, rows.count, columns.count, rows.to_step, columns.from_step);
        return true;
    }
    a64k_mover *move = pick_row_mover(columns, size);
    if (move)
        move(to, from, rows.count, columns.count * size, rows.to_step, rows.from_step);
    return move != NULL;
}

A64K_INLINE void exchange(direction *a, direction *b) {
    const direction saved = *a;
    *a = *b;
    *b = saved;
}

/* False for a block too small to be worth a kernel. */
A64K_INLINE bool copy_with_kernel(char *to, const char *from, direction rows, direction columns,
                                  size_t size) {
    if (columns.count == 1 || (rows.count > 1 && rows.to_step == (ptrdiff_t)size))
        exchange(&rows, &columns);
    if (columns.count > 1 && columns.to_step == (ptrdiff_t)size &&
        copy_vectors(to, from, rows, columns, size))
        return true;
    if (columns.count < 16 && columns.count < rows.count)
        exchange(&rows, &columns);
    if (columns.count < 4)
        return false;
    a64k_element_mover *move = columns.to_step == (ptrdiff_t)size ? BY_SIZE(size, a64k_gather)
                                                                  : BY_SIZE(size, a64k_scatter);
    move(to, from, rows.count, columns.count, rows.to_step, rows.from_step, columns.to_step,
         columns.from_step);
    return true;
}
#endif

void a64k_copy_panel(const a64k_panel *to, const a64k_panel *from, size_t rows, size_t columns) {
    const size_t size = a64k_type_size(to->type);
    const direction down = {rows, to->row_step, from->row_step};
    const direction across = {columns, to->column_step, from->column_step};
#if A64K_WITH_ASM
    if (a64k_cpu_has(A64K_CPU_ASIMD) && copy_with_kernel(to->data, from->data, down, across, size))
        return;
#endif
    if (size == 4)
        copy_elements(to->data, from->data, down, across, 4);
    else if (size == 2)
        copy_elements(to->data, from->data, down, across, 2);
    else
        copy_elements(to->data, from->data, down, across, 1);
}
