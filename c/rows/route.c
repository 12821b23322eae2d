#include "c/rows/panel_methods.h"

#if A64K_WITH_ASM
/* Nothing here looks at panel->rows: how a call is cut into parts must not change its bits. */
void a64k_route_panel(const a64k_panel_method *method, const a64k_softmax_job *panel) {
    const a64k_panel *y = &panel->y, *x = &panel->x;
    const bool plain = a64k_logits_are_x(panel);
    if (panel->slope.data || panel->sink.data || !a64k_is_one(panel->out_scale)) {
        a64k_softmax_along(method, panel);
        return;
    }

    if (plain && a64k_has_contiguous_rows(y) && a64k_has_contiguous_rows(x)) {
        const a64k_row_method *rows = method->rows[y->type][panel->log];
        const ptrdiff_t row_bytes = (ptrdiff_t)panel->columns * y->column_step;
        if (!rows->widen || !a64k_rows_are_short(rows, panel->columns) ||
            (y->row_step == row_bytes && x->row_step == row_bytes)) {
            a64k_softmax_rows(rows, rows->widen, (a64k_lines){y->data, y->row_step},
                              (a64k_lines){x->data, x->row_step}, panel->rows, panel->columns);
            return;
        }
    }

    const bool mask_repeats = panel->mask.data && panel->mask_columns != panel->columns;
    if (!a64k_has_contiguous_rows(y) && a64k_has_contiguous_columns(y) &&
        a64k_has_contiguous_columns(x) &&
        (plain || (a64k_output_can_hold_logits(panel) && !mask_repeats)))
        a64k_softmax_across(method, panel);
    else
        a64k_softmax_along(method, panel);
}
#endif
