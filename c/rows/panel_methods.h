/* Every pass that a panel may need, for one set of CPU features, and the routes that use them. */
#ifndef A64K_SOFTMAX_PANEL_METHODS_H
#define A64K_SOFTMAX_PANEL_METHODS_H

#include "c/rows/job.h"
#include "c/rows/rows.h"
#include "c/types.h"

/* The passes across rows of one type. Each pair is for softmax, then log-softmax. */
typedef struct {
    a64k_pass *max;
    a64k_stats_step *prepare;
    a64k_pass *terms[2];
    a64k_stats_step *finish[2];
    a64k_pass *result[2];
} a64k_across_method;

typedef struct {
    const a64k_row_method *rows[A64K_FLOAT_TYPE_COUNT][2];
    a64k_across_method across[A64K_FLOAT_TYPE_COUNT];
    a64k_stats_step *carry;
    a64k_weigh_pass *weigh[A64K_TYPE_COUNT];
    a64k_weigh_pass *weigh_onto[2][A64K_FLOAT_TYPE_COUNT]; /* onto f32, then onto the same type */
    a64k_pass *terms_of_logits[A64K_FLOAT_TYPE_COUNT];     /* from f32, stored as each type */
    a64k_emit_pass *emit[A64K_TYPE_COUNT];
} a64k_panel_method;

extern A64K_HIDDEN const a64k_panel_method a64k_panel_method_asimd, a64k_panel_method_asimd_fp16,
    a64k_panel_method_sve, a64k_panel_method_sve_bf16;

/* Picks the route that suits the panel's layout and options. */
A64K_HIDDEN void a64k_route_panel(const a64k_panel_method *method, const a64k_softmax_job *panel);

/* For rows that lie side by side in y. It has no slope, sink or out_scale, and a mask that does
 * not repeat. Either x is like y and there are no options, or y can hold the logits. */
A64K_HIDDEN void a64k_softmax_across(const a64k_panel_method *method,
                                     const a64k_softmax_job *panel);

/* For any panel. The second is the first's last resort. */
A64K_HIDDEN void a64k_softmax_along(const a64k_panel_method *method, const a64k_softmax_job *panel);
A64K_HIDDEN void a64k_softmax_in_pieces(const a64k_panel_method *method,
                                        const a64k_softmax_job *panel);

A64K_INLINE bool a64k_is_one(float factor) {
    return a64k_to_bits(factor) == 0x3f800000;
}

/* Whether the logits are x itself, in y's type. */
A64K_INLINE bool a64k_logits_are_x(const a64k_softmax_job *panel) {
    return panel->x.type == panel->y.type && a64k_is_float(panel->y.type) &&
           a64k_is_one(panel->scale) && !panel->mask.data;
}

/* Whether logits may be written to y before the mask has been read. */
A64K_INLINE bool a64k_output_can_hold_logits(const a64k_softmax_job *panel) {
    return panel->y.type == A64K_F32 && panel->y.data != panel->mask.data;
}

A64K_INLINE bool a64k_rows_can_hold_logits(const a64k_softmax_job *panel) {
    return a64k_output_can_hold_logits(panel) && a64k_has_contiguous_rows(&panel->y);
}

#endif
