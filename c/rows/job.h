/* Softmax over a panel: rows that lie a constant step apart in every operand. */
#ifndef A64K_SOFTMAX_PANEL_H
#define A64K_SOFTMAX_PANEL_H

#include "c/tensor/panel.h"

typedef struct {
    size_t rows, columns;   /* neither is 0 */
    a64k_panel y, x, mask;  /* an absent operand has null data */
    size_t mask_columns;    /* divides columns: the mask repeats along a row */
    a64k_panel slope, sink; /* one element per row */
    float scale, out_scale;
    int32_t out_zero_point;
    bool log;
} a64k_softmax_job;

/* The panel must be valid. The method depends on its steps, columns and options and never on
 * `rows`, so a panel may be cut between any two rows without changing a bit. Uses up to 3 KiB of
 * stack. */
A64K_HIDDEN void a64k_softmax_panel(const a64k_softmax_job *panel);

/* The panel of a dense function's arguments. */
A64K_INLINE a64k_softmax_job a64k_dense_panel(void *y, const void *x, size_t rows, size_t columns,
                                              a64k_type type, bool log) {
    const ptrdiff_t size = (ptrdiff_t)a64k_type_size(type);
    const ptrdiff_t row_step = size * (ptrdiff_t)columns;
    return (a64k_softmax_job){.rows = rows,
                              .columns = columns,
                              .y = {y, row_step, size, type},
                              .x = {(char *)x, row_step, size, type},
                              .scale = 1,
                              .out_scale = 1,
                              .log = log};
}

#endif
