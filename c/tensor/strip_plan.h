/* Decides which strip kernel suits a panel. One input, x, has the output's type and straight rows.
 * The other, s, is a row, a column or a matrix, of that type or of f32. */
#ifndef A64K_TENSOR_STRIP_PLAN_H
#define A64K_TENSOR_STRIP_PLAN_H

#include "c/dispatch.h"
#include "c/tensor/panel.h"
#include "c/tensor/strip_kernels.h"

/* Rows that are joined into one need any input that repeats written out, in this much of the
 * operation's tiles. */
enum { A64K_LONG_ROW_BYTES = 1024 };

typedef struct {
    a64k_plane y, x, s;
    size_t rows, columns;
    bool s_is_b;
} a64k_strip_panel;

typedef struct {
    a64k_strip_kernel *kernel; /* null if none suits */
    size_t joined;             /* the panel's rows in one of the kernel's: a power of two */
} a64k_strip_plan;

A64K_INLINE size_t a64k_row_bytes(const a64k_strip_panel *p) {
    return p->columns * (size_t)p->y.column_step;
}

A64K_INLINE bool a64k_is_row(const a64k_plane *plane) {
    return plane->row_step == 0 && a64k_has_straight_rows(plane);
}

/* Of an ASIMD vector. f16 stays as it is, unless it meets f32; all else is widened. */
A64K_INLINE size_t a64k_strip_lanes(const a64k_strip_panel *p) {
    return p->s.type == A64K_F16 ? 8 : 4;
}

/* Converting f16 is so slow that it bounds a loop, and overlapping vectors cost their full time. */
A64K_INLINE bool a64k_converts_f16(const a64k_strip_panel *p) {
    return p->y.type == A64K_F16 && p->s.type == A64K_F32;
}

/* Null if the panel or the CPU rules out every kernel. */
A64K_INLINE const a64k_strip_forms *a64k_strip_forms_for(unsigned op, const a64k_strip_panel *p) {
    enum { WIDEST = 512 }; /* bytes; beyond this a dense call for each row costs less */
    if (op >= A64K_STRIP_OPS || !a64k_has_straight_rows(&p->y) || !a64k_has_straight_rows(&p->x) ||
        a64k_row_bytes(p) > WIDEST)
        return NULL;
    const a64k_type type = p->y.type;
    const bool wide = p->s.type != type;
    const unsigned needs = A64K_CPU_ASIMD | (p->s.type == A64K_F16 ? A64K_CPU_FP16 : 0) |
                           (type == A64K_BF16 ? A64K_CPU_BF16 : 0);
    if (p->x.type != type || (wide && p->s.type != A64K_F32) ||
        !a64k_needs_are_met(needs, a64k_features_in_use))
        return NULL;
    return &a64k_strip_kernels[op][type][wide][p->s_is_b];
}

/* For a column beside gapless rows. */
A64K_INLINE bool a64k_spreads_in_sve(const a64k_strip_panel *p) {
    enum { WIDEST = 22, SOME_ROWS = 16, MANY_ROWS = 65 };
    const size_t lanes = a64k_strip_lanes(p);
    const bool pays = p->columns < 2 * lanes || a64k_converts_f16(p)
                          ? p->columns < lanes || p->rows >= SOME_ROWS
                          : p->columns <= WIDEST && p->rows >= MANY_ROWS;
    return pays && A64K_WITH_SVE &&
           a64k_needs_are_met(A64K_CPU_SVE | A64K_WIDE_VECTORS, a64k_features_in_use);
}

/* As many rows as a vector has lanes make a whole number of vectors. */
A64K_INLINE bool a64k_is_worth_joining(const a64k_strip_panel *p) {
    enum { MANY_ROWS = 64, WIDEST_SPREAD = 17, WIDEST_ROW = A64K_LONG_ROW_BYTES / 16 };
    const size_t lanes = a64k_strip_lanes(p);
    if (p->rows < (p->columns < lanes ? lanes : MANY_ROWS))
        return false;
    return p->columns < 2 * lanes ||
           (a64k_converts_f16(p) && (p->columns & (lanes - 1)) != 0 &&
            p->columns <= (a64k_is_row(&p->s) ? WIDEST_ROW : WIDEST_SPREAD));
}

A64K_INLINE a64k_strip_plan a64k_plan_strips(const a64k_strip_forms *forms,
                                             const a64k_strip_panel *p) {
    enum { WIDEST_MATRIX = 255 }; /* bytes */
    const bool is_column = p->s.column_step == 0;
    const bool is_row = a64k_is_row(&p->s);
    const ptrdiff_t bytes = (ptrdiff_t)a64k_row_bytes(p);
    if (p->y.row_step == bytes) {
        const bool x_is_gapless = p->x.row_step == bytes;
        const bool spreads = is_column && a64k_has_straight_columns(&p->s);
        if (spreads && x_is_gapless && a64k_spreads_in_sve(p))
            return (a64k_strip_plan){forms->spread_sve, 1};
        if (a64k_is_worth_joining(p) &&
            (spreads ? x_is_gapless || a64k_is_row(&p->x) : x_is_gapless && is_row))
            return (a64k_strip_plan){spreads ? forms->spread : forms->row, a64k_strip_lanes(p)};
    }
    if (p->columns < a64k_strip_lanes(p))
        return (a64k_strip_plan){NULL, 1};
    if (is_column || is_row)
        return (a64k_strip_plan){is_column ? forms->column : forms->row, 1};
    const bool is_matrix = a64k_has_straight_rows(&p->s) && bytes <= WIDEST_MATRIX;
    return (a64k_strip_plan){is_matrix ? forms->matrix : NULL, 1};
}

#endif
