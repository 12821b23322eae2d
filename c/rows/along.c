/* Softmax with options, or with operands of any type and layout, where whole rows of logits can be
 * made at once: in y if it can hold them, and short rows otherwise in a stack tile. */
#include "c/rows/staging.h"

#if A64K_WITH_ASM
/* As large as the 4 KiB limit on a call's stack allows. */
enum { TILE_FLOATS = 416 };

__attribute__((noinline)) static void short_rows(const a64k_panel_method *method,
                                                 const a64k_softmax_job *panel) {
    const a64k_row_method *passes = method->rows[A64K_F32][panel->log];
    _Alignas(16) float tile[TILE_FLOATS];
    _Alignas(16) float slopes[A64K_BATCH];
    a64k_patch patch;
    const size_t tile_floats = a64k_open_patch(&patch, method, panel, tile, TILE_FLOATS, slopes);
    const size_t room = a64k_short_rows_per_tile(passes, panel->rows, panel->columns, tile_floats);
    const size_t per_batch = panel->slope.data ? a64k_min(room, A64K_BATCH) : room;
    for (size_t row = 0; row < panel->rows; row += per_batch) {
        a64k_move_to_rows(&patch, row, per_batch, panel->columns, tile);
        a64k_make_logits(&patch, NULL);
        passes->short_batch(patch.rows, patch.columns, patch.work, patch.work, passes->flat_terms,
                            tile);
        a64k_emit_results(&patch);
    }
}

/* As the dense function, with the making of logits for its first pass. */
__attribute__((noinline)) static void pipelined_rows(const a64k_panel_method *method,
                                                     const a64k_softmax_job *panel) {
    const a64k_row_method *passes = method->rows[A64K_F32][panel->log];
    _Alignas(16) float spare[A64K_SPARE_FLOATS];
    _Alignas(16) float slopes[A64K_BATCH];
    a64k_row_pipeline pipeline;
    a64k_patch patch;
    a64k_open_patch(&patch, method, panel, spare, A64K_SPARE_FLOATS, slopes);
    const size_t per_batch = a64k_rows_per_batch(panel->rows, panel->columns);
    pipeline.waiting.lines = 0;
    for (size_t row = 0; row < panel->rows; row += per_batch) {
        a64k_block block;
        a64k_move_to_rows(&patch, row, per_batch, panel->columns, NULL);
        a64k_clear_maxima(&pipeline.stats);
        a64k_make_logits(&patch, pipeline.stats.max);
        a64k_cover_patch(&block, &patch);
        if (row + per_batch < panel->rows)
            block.ahead = (intptr_t)a64k_panel_at(&panel->x, row + per_batch, 0).data -
                          (intptr_t)block.from.data;
        a64k_feed_rows(passes, &pipeline, &block);
    }
    a64k_drain_rows(passes, &pipeline);
}

void a64k_softmax_along(const a64k_panel_method *method, const a64k_softmax_job *panel) {
    if (!panel->sink.data &&
        a64k_rows_are_short(method->rows[A64K_F32][panel->log], panel->columns))
        short_rows(method, panel);
    else if (!panel->sink.data && a64k_rows_can_hold_logits(panel) && a64k_is_one(panel->out_scale))
        pipelined_rows(method, panel);
    else
        a64k_softmax_in_pieces(method, panel);
}
#endif
