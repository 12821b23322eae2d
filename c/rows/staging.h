/* Moves a patch of a panel from its inputs to f32 logits, and from f32 results to its output. */
#ifndef A64K_SOFTMAX_STAGING_H
#define A64K_SOFTMAX_STAGING_H

#include "c/rows/panel_methods.h"

/* The buffer that operands pass through when their lines are not contiguous. */
#define A64K_SPARE_FLOATS 128

typedef struct {
    const a64k_panel_method *method;
    const a64k_softmax_job *panel;
    size_t row, rows, column, columns;
    a64k_lines work; /* the patch in f32 */
    bool in_output;  /* `work` is in y */
    bool across;     /* its lines are columns, not rows */
    float *spare;
    float *slopes; /* one for each row of the patch, or null */
} a64k_patch;

/* Readies a patch whose lines are rows. Its spare buffer is the end of the tile; this returns how
 * many floats of the tile are free while the rows are worked on. */
A64K_INLINE size_t a64k_open_patch(a64k_patch *patch, const a64k_panel_method *method,
                                   const a64k_softmax_job *panel, float *tile, size_t tile_floats,
                                   float *slopes) {
    patch->method = method;
    patch->panel = panel;
    patch->in_output = a64k_rows_can_hold_logits(panel);
    patch->across = false;
    patch->spare = tile + tile_floats - A64K_SPARE_FLOATS;
    patch->slopes = panel->slope.data ? slopes : NULL;
    const bool contiguous = a64k_has_contiguous_rows(&panel->y) &&
                            a64k_has_contiguous_rows(&panel->x) &&
                            (!panel->mask.data || a64k_has_contiguous_rows(&panel->mask));
    return contiguous ? tile_floats : tile_floats - A64K_SPARE_FLOATS;
}

/* Reads the patch's rows of a slope or sink. The spare buffer must be free. */
A64K_HIDDEN void a64k_read_per_row(const a64k_patch *patch, const a64k_panel *plane, float *values);

/* Moves the patch to the first `columns` of up to `most_rows` rows, and reads their slopes. */
A64K_INLINE void a64k_move_to_rows(a64k_patch *patch, size_t row, size_t most_rows, size_t columns,
                                   float *tile) {
    const a64k_softmax_job *panel = patch->panel;
    patch->row = row;
    patch->rows = a64k_min(most_rows, panel->rows - row);
    patch->column = 0;
    patch->columns = columns;
    patch->work = patch->in_output
                      ? (a64k_lines){a64k_panel_at(&panel->y, row, 0).data, panel->y.row_step}
                      : (a64k_lines){(char *)tile, (ptrdiff_t)(columns * sizeof *tile)};
    if (patch->slopes)
        a64k_read_per_row(patch, &panel->slope, patch->slopes);
}

/* A block that works on the patch in place. */
A64K_INLINE void a64k_cover_patch(a64k_block *block, const a64k_patch *patch) {
    block->to = block->from = patch->work;
    block->lines = patch->rows;
    block->length = patch->columns;
    block->ahead = 0;
}

/* Raises `maxima`, if it is not null, to each row's greatest logit. */
A64K_HIDDEN void a64k_make_logits(const a64k_patch *patch, float *maxima);

/* Scales, converts and stores the results, unless they are in y as they should be. */
A64K_HIDDEN void a64k_emit_results(const a64k_patch *patch);

#endif
