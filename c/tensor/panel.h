/* Two-dimensional views, and copying between any two of them. */
#ifndef A64K_TILE_PLANE_H
#define A64K_TILE_PLANE_H

#include "c/internal.h"

/* Steps are in bytes, and may be negative or, for inputs, 0. */
typedef struct {
    char *data;
    ptrdiff_t row_step;
    ptrdiff_t column_step;
    a64k_type type;
} a64k_plane;

A64K_INLINE unsigned a64k_type_size_log2(a64k_type type) {
    _Static_assert(A64K_F32 == 0 && A64K_BF16 == 2 && A64K_U8 == 4, "sizes fall in pairs");
    return ((unsigned)A64K_U8 - (unsigned)type) / 2;
}

A64K_INLINE size_t a64k_type_size(a64k_type type) {
    return (size_t)1 << a64k_type_size_log2(type);
}

/* The plane that starts at the given element of another. */
A64K_INLINE a64k_plane a64k_plane_at(const a64k_plane *plane, size_t row, size_t column) {
    char *data =
        plane->data + (ptrdiff_t)row * plane->row_step + (ptrdiff_t)column * plane->column_step;
    return (a64k_plane){data, plane->row_step, plane->column_step, plane->type};
}

/* The same elements, with rows and columns exchanged. */
A64K_INLINE a64k_plane a64k_turned_plane(const a64k_plane *plane) {
    return (a64k_plane){plane->data, plane->column_step, plane->row_step, plane->type};
}

A64K_INLINE a64k_plane a64k_packed_plane(char *data, a64k_type type, size_t columns) {
    const size_t size = a64k_type_size(type);
    return (a64k_plane){data, (ptrdiff_t)(columns * size), (ptrdiff_t)size, type};
}

A64K_INLINE bool a64k_has_straight_rows(const a64k_plane *plane) {
    return plane->column_step == (ptrdiff_t)a64k_type_size(plane->type);
}

A64K_INLINE bool a64k_has_straight_columns(const a64k_plane *plane) {
    return plane->row_step == (ptrdiff_t)a64k_type_size(plane->type);
}

/* Copies rows x columns elements of to->type's size, without converting them. Neither count is 0,
 * and the planes share no byte. Uses under 256 bytes of stack. */
A64K_HIDDEN void a64k_copy_plane(const a64k_plane *to, const a64k_plane *from, size_t rows,
                                 size_t columns);

#endif
