/* A panel is the one two-dimensional view, and a tile the one scratch area. */
#ifndef A64K_TENSOR_PANEL_H
#define A64K_TENSOR_PANEL_H

#include "c/types.h"

/* Steps are in bytes, and may be negative or, for inputs, 0. */
typedef struct {
    char *data;
    ptrdiff_t row_step;
    ptrdiff_t column_step;
    a64k_type type;
} a64k_panel;

/* The panel that starts at the given element of another. */
A64K_INLINE a64k_panel a64k_panel_at(const a64k_panel *panel, size_t row, size_t column) {
    char *data =
        panel->data + (ptrdiff_t)row * panel->row_step + (ptrdiff_t)column * panel->column_step;
    return (a64k_panel){data, panel->row_step, panel->column_step, panel->type};
}

/* The same elements, with rows and columns exchanged. */
A64K_INLINE a64k_panel a64k_transposed(const a64k_panel *panel) {
    return (a64k_panel){panel->data, panel->column_step, panel->row_step, panel->type};
}

A64K_INLINE a64k_panel a64k_packed_panel(char *data, a64k_type type, size_t columns) {
    const size_t size = a64k_type_size(type);
    return (a64k_panel){data, (ptrdiff_t)(columns * size), (ptrdiff_t)size, type};
}

A64K_INLINE bool a64k_has_contiguous_rows(const a64k_panel *panel) {
    return panel->column_step == (ptrdiff_t)a64k_type_size(panel->type);
}

A64K_INLINE bool a64k_has_contiguous_columns(const a64k_panel *panel) {
    return panel->row_step == (ptrdiff_t)a64k_type_size(panel->type);
}

/* Whether its rows follow one another, as one array. */
A64K_INLINE bool a64k_is_one_run(const a64k_panel *panel, size_t rows, size_t columns) {
    return a64k_has_contiguous_rows(panel) &&
           (rows == 1 || panel->row_step == (ptrdiff_t)columns * panel->column_step);
}

/* A call has at most one tile, on the stack. The rest of its 4 KiB is for frames and kernels. */
enum { A64K_TILE_BYTES = 2048 };
typedef union {
    _Alignas(16) char bytes[A64K_TILE_BYTES];
    float floats[A64K_TILE_BYTES / sizeof(float)];
} a64k_tile;

/* Copies rows x columns elements of to->type's size, without converting them. Neither count is 0,
 * and the panels share no byte. Uses under 256 bytes of stack. */
A64K_HIDDEN void a64k_copy_panel(const a64k_panel *to, const a64k_panel *from, size_t rows,
                                 size_t columns);

#endif
