/* Softmax of any panel. A row that fits neither y nor the tile is taken in pieces, whose logits
 * each pass makes afresh. Passes alternate in direction, so each starts on the piece in the tile.
 */
#include "c/rows/staging.h"

#if A64K_WITH_ASM
/* The tile is as large as the 4 KiB limit on a call's stack allows. */
enum { TILE_FLOATS = 288, MOST_ROWS = 16 };

A64K_INLINE void move_to_piece(a64k_patch *patch, size_t index, size_t piece, a64k_block *block) {
    patch->column = index * piece;
    patch->columns = a64k_min(piece, patch->panel->columns - patch->column);
    a64k_cover_patch(block, patch);
}

A64K_INLINE a64k_lines output_lines(const a64k_patch *patch, size_t column) {
    const a64k_panel *y = &patch->panel->y;
    return (a64k_lines){a64k_panel_at(y, patch->row, column).data, y->row_step};
}

/* Whether the terms can wait in a y of a half type, as they do in the dense functions. */
static bool output_keeps_terms(const a64k_softmax_job *panel) {
    return (panel->y.type == A64K_F16 || panel->y.type == A64K_BF16) &&
           a64k_has_contiguous_rows(&panel->y) && !panel->log && !panel->sink.data &&
           a64k_is_one(panel->out_scale);
}

A64K_INLINE void run_batch(a64k_patch *patch, size_t piece, a64k_row_stats *stats) {
    const a64k_softmax_job *panel = patch->panel;
    const a64k_panel_method *method = patch->method;
    const size_t last = piece == panel->columns ? 0 : (panel->columns - 1) / piece;
    const bool kept = output_keeps_terms(panel);
    const a64k_type term_type = kept ? panel->y.type : A64K_F32;
    const a64k_row_method *along = method->rows[term_type][panel->log];
    const a64k_across_method *across = &method->across[term_type];
    a64k_pass *terms = panel->log ? along->terms[true] : method->terms_of_logits[term_type];
    a64k_block block;

    a64k_clear_maxima(stats);
    if (panel->sink.data) {
        a64k_read_per_row(patch, &panel->sink, stats->factor);
        for (size_t i = 0; i < patch->rows; i++)
            stats->max[i] = stats->factor[i];
    }
    for (size_t i = last + 1; i-- > 0;) {
        move_to_piece(patch, i, piece, &block);
        a64k_make_logits(patch, stats->max);
    }
    across->prepare(stats, patch->rows);

    for (size_t i = 0; i <= last; i++) {
        move_to_piece(patch, i, piece, &block);
        if (i) {
            a64k_make_logits(patch, NULL);
            method->carry(stats, patch->rows);
        }
        if (kept)
            block.to = output_lines(patch, patch->column);
        terms(&block, stats);
    }
    if (panel->sink.data) {
        block.from = (a64k_lines){(char *)stats->factor, 0};
        block.lines = 1;
        block.length = patch->rows;
        across->terms[true](&block, stats);
    }
    across->finish[panel->log](stats, patch->rows);
    if (panel->log)
        a64k_log_f32(stats->factor, stats->factor, patch->rows);

    if (kept) {
        block.to = output_lines(patch, 0);
        block.length = panel->columns;
        along->result(&block, stats);
        return;
    }
    for (size_t i = last + 1; i-- > 0;) {
        move_to_piece(patch, i, piece, &block);
        if (i != last)
            a64k_make_logits(patch, NULL);
        if (i != last && !panel->log)
            terms(&block, stats);
        along->result(&block, stats);
        a64k_emit_results(patch);
    }
}

void a64k_softmax_in_pieces(const a64k_panel_method *method, const a64k_softmax_job *panel) {
    _Alignas(16) float tile[TILE_FLOATS];
    _Alignas(16) float slopes[MOST_ROWS];
    _Alignas(16) a64k_row_stats stats;
    a64k_patch patch;
    const size_t tile_floats = a64k_open_patch(&patch, method, panel, tile, TILE_FLOATS, slopes);
    const size_t piece = patch.in_output ? panel->columns : a64k_min(panel->columns, tile_floats);
    const size_t per_batch =
        a64k_min(patch.in_output ? a64k_rows_per_batch(0, piece) : tile_floats / piece, MOST_ROWS);
    for (size_t row = 0; row < panel->rows; row += per_batch) {
        a64k_move_to_rows(&patch, row, per_batch, piece, tile);
        run_batch(&patch, piece, &stats);
    }
}
#endif
