#include "c/rows/rows.h"

#if A64K_WITH_ASM
/* Three batches of inputs and outputs are in the L1 cache at once. */
enum { BATCH_ELEMENTS = 2048 };

size_t a64k_rows_per_batch(size_t rows, size_t length) {
    size_t batch = A64K_BATCH;
    while (batch > 1 && batch * length > BATCH_ELEMENTS)
        batch /= 2;
    /* Two batches overlap where one would not. */
    return rows <= batch && rows >= 8 ? (rows + 1) / 2 : batch;
}

void a64k_feed_rows(const a64k_row_method *method, a64k_row_pipeline *pipeline, a64k_block *batch) {
    a64k_row_stats *stats = &pipeline->stats;
    const size_t rows = batch->lines;
    if (!method->overlapped_terms)
        a64k_drain_rows(method, pipeline);
    const bool shifted = method->prepare(stats, rows);
    if (method->overlapped_terms && !shifted && pipeline->waiting.lines == rows) {
        batch->other = pipeline->waiting.to;
        method->overlapped_terms(batch, stats);
    } else {
        a64k_drain_rows(method, pipeline);
        method->terms[shifted](batch, stats);
    }

    if (method->finish(stats, rows)) {
        method->result(batch, stats);
        for (size_t i = 0; i < A64K_BATCH; i++)
            stats->factor[i] = stats->total[i];
    }
    if (method->logarithm)
        method->logarithm(stats->factor, stats->factor, rows);
    pipeline->waiting.to = batch->to;
    pipeline->waiting.from = batch->from;
    pipeline->waiting.lines = rows;
    pipeline->waiting.length = batch->length;
}

void a64k_long_rows(size_t rows, size_t length, a64k_lines y, a64k_lines x,
                    const a64k_row_method *method) {
    a64k_row_pipeline pipeline;
    pipeline.waiting.lines = 0;
    const size_t per_batch = a64k_rows_per_batch(rows, length);
    a64k_block batch;
    batch.length = length;
    for (size_t row = 0; row < rows; row += per_batch) {
        batch.to = a64k_lines_from(y, row);
        batch.from = a64k_lines_from(x, row);
        batch.lines = a64k_min(per_batch, rows - row);
        batch.ahead = row + per_batch < rows ? (ptrdiff_t)per_batch * x.step : 0;
        a64k_clear_maxima(&pipeline.stats);
        method->max(&batch, &pipeline.stats);
        a64k_feed_rows(method, &pipeline, &batch);
    }
    a64k_drain_rows(method, &pipeline);
}
#endif
