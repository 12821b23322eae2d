/* Softmax along an outer axis, vectorised across the rows.
 *
 * A few rows would leave most lanes idle. If the columns lie that close together, several of them
 * are folded into one line: each row then has a lane in every fold, and the lanes are merged
 * between passes. */
#include "c/rows/staging.h"

#if A64K_WITH_ASM
enum { LINES_PER_CARRY = 32, FEWEST_COLUMNS_TO_FOLD = 64 };

typedef struct {
    _Alignas(16) a64k_row_stats stats;
    size_t rows;
    size_t folds;
    size_t pitch; /* the lanes from one fold to the next */
} batch;

/* By the layout alone, so that the order of a row's additions is the same in every part. */
static void choose_folds(batch *work, const a64k_softmax_job *panel) {
    const size_t pitch = (size_t)panel->y.column_step >> a64k_type_size_log2(panel->y.type);
    work->folds = 1;
    work->pitch = 0;
    if (pitch > A64K_BATCH / 2 || panel->columns < FEWEST_COLUMNS_TO_FOLD ||
        (panel->x.column_step != panel->y.column_step && a64k_logits_are_x(panel)))
        return;
    work->pitch = pitch;
    work->folds = A64K_BATCH / pitch;
    if (pitch == 3 || pitch == 6)
        work->folds = 24 / pitch; /* whole vectors */
}

/* Runs a pass over `lines` lines of `folds` columns each. `to` and `from` step by columns. */
static void sweep_lines(batch *work, a64k_pass *pass, a64k_lines to, a64k_lines from, size_t lines,
                        size_t folds) {
    const bool gapless = work->rows == work->pitch;
    a64k_block block;
    block.lines = lines;
    block.length = gapless ? work->rows * folds : work->rows;
    for (size_t fold = 0; fold < (gapless ? 1 : folds); fold++) {
        block.to = (a64k_lines){a64k_lines_from(to, fold).data, to.step * (ptrdiff_t)folds};
        block.from = (a64k_lines){a64k_lines_from(from, fold).data, from.step * (ptrdiff_t)folds};
        pass(&block, (a64k_row_stats *)&work->stats.max[fold * work->pitch]);
    }
}

A64K_INLINE void sweep(batch *work, a64k_pass *pass, a64k_lines to, a64k_lines from,
                       size_t columns) {
    const size_t lines = work->folds == 1 ? columns : columns / work->folds;
    const size_t done = lines * work->folds;
    if (lines)
        sweep_lines(work, pass, to, from, lines, work->folds);
    if (done < columns)
        sweep_lines(work, pass, a64k_lines_from(to, done), a64k_lines_from(from, done), 1,
                    columns - done);
}

A64K_INLINE size_t lanes_of(const batch *work) {
    return (work->folds - 1) * work->pitch + work->rows;
}

A64K_INLINE void copy_to_every_fold(const batch *work, float *lanes) {
    for (size_t i = work->pitch; i < work->folds * work->pitch; i++)
        lanes[i] = lanes[i - work->pitch];
}

A64K_INLINE void merge_maxima(batch *work) {
    float *max = work->stats.max;
    for (size_t i = lanes_of(work); i-- > work->pitch;) {
        float *earlier = &max[i - work->pitch];
        *earlier = max[i] > *earlier || __builtin_isnan(max[i]) ? max[i] : *earlier;
    }
    copy_to_every_fold(work, max);
}

A64K_INLINE void merge_sums(batch *work) {
    a64k_row_stats *stats = &work->stats;
    for (size_t row = 0; row < work->rows; row++) {
        double sum = 0;
        for (size_t i = row; i < lanes_of(work); i += work->pitch)
            sum += (double)stats->total[i] + stats->sum[i];
        stats->total[row] = (float)sum;
        stats->sum[row] = 0;
    }
}

void a64k_softmax_across(const a64k_panel_method *method, const a64k_softmax_job *panel) {
    const a64k_across_method *passes = &method->across[panel->y.type];
    const bool log = panel->log;
    const size_t columns = panel->columns;
    _Alignas(16) float spare[A64K_SPARE_FLOATS];
    batch work;
    choose_folds(&work, panel);
    const bool folded = work.folds > 1;
    const size_t columns_per_carry = LINES_PER_CARRY * work.folds;
    for (size_t row = 0; row < panel->rows; row += A64K_BATCH) {
        work.rows = a64k_min(A64K_BATCH, panel->rows - row);
        const a64k_lines y = {a64k_panel_at(&panel->y, row, 0).data, panel->y.column_step};
        a64k_lines logits = {a64k_panel_at(&panel->x, row, 0).data, panel->x.column_step};
        if (!a64k_logits_are_x(panel)) {
            const a64k_patch patch = {.method = method,
                                      .panel = panel,
                                      .row = row,
                                      .rows = work.rows,
                                      .column = 0,
                                      .columns = columns,
                                      .work = y,
                                      .in_output = true,
                                      .across = true,
                                      .spare = spare,
                                      .slopes = NULL};
            a64k_make_logits(&patch, NULL);
            logits = y;
        }
        a64k_clear_maxima(&work.stats);
        sweep(&work, passes->max, y, logits, columns);
        if (folded)
            merge_maxima(&work);
        passes->prepare(&work.stats, lanes_of(&work));

        for (size_t column = 0; column < columns; column += columns_per_carry) {
            if (column)
                method->carry(&work.stats, lanes_of(&work));
            sweep(&work, passes->terms[log], a64k_lines_from(y, column),
                  a64k_lines_from(logits, column), a64k_min(columns_per_carry, columns - column));
        }
        if (folded)
            merge_sums(&work);
        passes->finish[log](&work.stats, work.rows);
        if (log)
            a64k_log_f32(work.stats.factor, work.stats.factor, work.rows);
        copy_to_every_fold(&work, work.stats.factor);
        sweep(&work, passes->result[log], y, log ? logits : y, columns);
    }
}
#endif
