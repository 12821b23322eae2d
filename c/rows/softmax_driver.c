/* The one driver of softmax. It takes a batch of rows at a time, each row whole or in pieces,
 * through a method's passes: maximum, terms, finish and result. */
#include "c/rows/softmax.h"

#if A64K_WITH_ASM
enum {
    BATCH_ELEMENTS = 2048,     /* three batches of inputs and outputs are in the L1 cache at once */
    LONGEST_WHOLE_ROW = 32768, /* three longer ones would crowd the L2 cache */
    LONG_ROW_PIECE = 8192,
    OUTER_PIECE = 32, /* the columns between Kahan steps */
    SHORT_BATCH_ROWS = 2 * A64K_BATCH_ROWS,
    TILE_FLOATS = A64K_TILE_BYTES / sizeof(float),
    STATS_FLOATS = sizeof(a64k_row_stats) / sizeof(float)
};

typedef struct {
    const a64k_softmax_method *method;
    const a64k_stage *stage; /* null if there is nothing to stage */
    a64k_route route;
    char *from, *to; /* the first logit and result, unless they are in the tile */
    size_t rows, columns;
    size_t batch_rows, piece; /* piece is the most columns in a pass over terms */
} plan;

/* Points the batch at up to `most` columns. */
A64K_INLINE void move_to(a64k_batch *batch, const plan *p, size_t row, size_t column, size_t most) {
    batch->columns = a64k_min(most, p->columns - column);
    if (p->route.logits != A64K_IN_TILE)
        batch->from.data = p->from + (ptrdiff_t)row * batch->from.row_step +
                           (ptrdiff_t)column * batch->from.column_step;
    if (p->route.results != A64K_IN_TILE)
        batch->to.data =
            p->to + (ptrdiff_t)row * batch->to.row_step + (ptrdiff_t)column * batch->to.column_step;
}

A64K_INLINE bool has_sinks(const plan *p) {
    return p->stage && p->stage->job->sink.data;
}

/* A sink is one more logit. It waits in `sum` until the method's `sinks` makes it a term. */
A64K_INLINE void start_rows(const plan *p, a64k_batch *batch, a64k_row_stats *stats, size_t row) {
    if (p->route.kind != A64K_SHORT_ROWS)
        a64k_softmax_start_asimd(batch, stats);
    if (!p->stage)
        return;
    for (size_t i = 0; has_sinks(p) && i < batch->rows; i++)
        stats->max[i] = stats->sum[i] = a64k_element(&p->stage->job->sink, row + i, 0);
    for (size_t i = 0; p->stage->slopes && i < batch->rows; i++)
        p->stage->slopes[i] = a64k_element(&p->stage->job->slope, row + i, 0);
}

/* Along rows, making the logits finds their maxima too. */
A64K_INLINE void take_maxima(const plan *p, a64k_batch *batch, a64k_row_stats *stats, size_t row) {
    const bool loads = p->route.logits != A64K_IN_X;
    const bool at_once = loads && p->route.kind == A64K_ALONG_ROWS;
    const size_t most = p->route.logits == A64K_IN_TILE ? p->piece : p->columns;
    for (size_t column = 0; column < p->columns; column += most) {
        move_to(batch, p, row, column, most);
        if (loads)
            a64k_load_logits(p->stage, batch, row, column, at_once ? stats->max : NULL);
        if (!at_once)
            p->method->maxima(batch, stats);
    }
}

/* This pass goes backward, so that it and the next each start on the piece that is at hand. */
A64K_INLINE void add_terms(const plan *p, a64k_batch *batch, a64k_row_stats *stats, size_t row,
                           a64k_softmax_pass *terms) {
    if (p->route.kind == A64K_SHORT_ROWS || p->piece == p->columns) {
        terms(batch, stats);
        return;
    }
    const size_t last = (p->columns - 1) / p->piece * p->piece;
    for (size_t column = last + p->piece; column != 0;) {
        column -= p->piece;
        move_to(batch, p, row, column, p->piece);
        if (column != last && p->route.logits == A64K_IN_TILE)
            a64k_load_logits(p->stage, batch, row, column, NULL);
        if (column != last)
            a64k_softmax_carry_asimd(batch, stats);
        terms(batch, stats);
    }
    batch->columns = p->columns;
}

/* In the tile, every piece but the first must be made again. */
A64K_INLINE void write_results(const plan *p, a64k_batch *batch, a64k_row_stats *stats,
                               size_t row) {
    const bool in_tile = p->route.results == A64K_IN_TILE;
    const bool stores = p->stage && (in_tile || !a64k_is_one(p->stage->job->out_scale));
    const size_t most = in_tile ? p->piece : p->columns;
    for (size_t column = 0; column < p->columns; column += most) {
        move_to(batch, p, row, column, most);
        if (in_tile && column != 0)
            a64k_load_logits(p->stage, batch, row, column, NULL);
        if (in_tile && column != 0 && !p->method->log)
            p->method->terms(batch, stats);
        p->method->result(batch, stats);
        if (stores)
            a64k_store_results(p->stage, batch, row, column);
    }
}

/* The batch has its panels' steps and types, and the data of those in the tile. */
A64K_INLINE void run(const plan *p, a64k_batch *batch, a64k_row_stats *stats) {
    const a64k_softmax_method *method = p->method;
    const bool whole_rows = p->piece == p->columns;
    const bool may_overlap = p->route.kind == A64K_ALONG_ROWS && method->overlapped_terms &&
                             whole_rows && p->route.results == A64K_IN_Y &&
                             (!p->stage || a64k_is_one(p->stage->job->out_scale));
    a64k_softmax_pass *terms = method->terms;
    for (size_t row = 0, next; row < p->rows; row = next) {
        batch->rows = a64k_min(p->batch_rows, p->rows - row);
        next = row + batch->rows;
        start_rows(p, batch, stats, row);
        take_maxima(p, batch, stats, row);
        if (p->route.kind != A64K_SHORT_ROWS)
            method->prepare(batch, stats);
        if (has_sinks(p))
            method->sinks(batch, stats);

        batch->ahead = 0;
        if (whole_rows && next < p->rows)
            batch->ahead = p->stage ? (intptr_t)a64k_panel_at(&p->stage->job->x, next, 0).data -
                                          (intptr_t)batch->from.data
                                    : (ptrdiff_t)batch->rows * batch->from.row_step;
        add_terms(p, batch, stats, row, terms);

        if (method->finish(batch, stats) || !may_overlap || p->rows - next < batch->rows) {
            write_results(p, batch, stats, row);
            terms = method->terms;
        } else {
            batch->other.data = batch->to.data;
            batch->other.row_step = batch->to.row_step;
            terms = method->overlapped_terms;
        }
    }
}

/* For rows that are neither short nor in the tile. Pieces rule out prefetching and overlapping. */
A64K_INLINE void plan_rows(plan *p) {
    p->piece = p->columns > LONGEST_WHOLE_ROW ? LONG_ROW_PIECE : p->columns;
    const int columns_log2 = 64 - __builtin_clzll((p->columns - 1) | 1); /* rounded up */
    p->batch_rows = a64k_min(((BATCH_ELEMENTS - (uint64_t)1) >> columns_log2) + 1, A64K_BATCH_ROWS);
    if (p->rows <= p->batch_rows && p->rows >= 8) /* two batches overlap where one would not */
        p->batch_rows = p->rows / 2 + p->rows % 2;
}

/* How many short rows have room for their terms and one more: all, or whole groups of four if there
 * is room for one. */
A64K_INLINE size_t short_rows_in(size_t floats, size_t rows, size_t columns) {
    if (rows <= SHORT_BATCH_ROWS && rows * columns < floats)
        return rows;
    const size_t fit = a64k_min((uint32_t)(floats - 1) / (uint32_t)columns, SHORT_BATCH_ROWS);
    return fit < 4 ? fit : fit & ~(size_t)3;
}

/* These calls have no stage, so that a link of the dense functions leaves staging out. */
A64K_INLINE void run_direct(const a64k_softmax_method *method, a64k_route_kind kind, size_t rows,
                            size_t columns, a64k_batch *batch, a64k_tile *tile, size_t batch_rows) {
    plan p = {method,           NULL,           {kind, A64K_IN_X, A64K_IN_Y},
              batch->from.data, batch->to.data, rows,
              columns,          batch_rows,     columns};
    if (kind == A64K_ALONG_ROWS)
        plan_rows(&p);
    run(&p, batch, (a64k_row_stats *)tile);
}

/* A half type's rows are converted in the tile, and log-softmax keeps them beside their terms. */
A64K_INLINE void run_short_rows(const a64k_softmax_method *method, size_t rows, size_t columns,
                                a64k_batch *batch, a64k_tile *tile) {
    const size_t terms =
        method->widen && method->log ? (SHORT_BATCH_ROWS + TILE_FLOATS) / 2 : SHORT_BATCH_ROWS;
    const size_t batch_rows = short_rows_in(TILE_FLOATS - terms, rows, columns);
    uint16_t *y = (uint16_t *)batch->to.data;
    const uint16_t *x = (const uint16_t *)batch->from.data;
    float *work = &tile->floats[SHORT_BATCH_ROWS];
    batch->other = a64k_packed_panel((char *)&tile->floats[terms], A64K_F32, columns);
    for (size_t row = 0, count = rows; row < rows; row += count) {
        if (method->widen) {
            count = a64k_min(batch_rows, rows - row);
            method->widen(work, x + row * columns, count * columns);
            batch->to = batch->from = a64k_packed_panel((char *)work, A64K_F32, columns);
        }
        run_direct(method->short_rows, A64K_SHORT_ROWS, count, columns, batch, tile, batch_rows);
        if (method->widen)
            method->narrow(y + row * columns, work, count * columns);
    }
}

void a64k_softmax_direct(const a64k_softmax_method *method, size_t rows, size_t columns, char *y,
                         ptrdiff_t y_step, const char *x, ptrdiff_t x_step) {
    a64k_tile tile;
    a64k_batch batch;
    batch.to.data = y;
    batch.to.row_step = y_step;
    batch.from.data = (char *)x;
    batch.from.row_step = x_step;
    batch.to.column_step = batch.from.column_step = method->widen ? 2 : 4;
    if (columns > method->longest_short_row)
        run_direct(method, A64K_ALONG_ROWS, rows, columns, &batch, &tile, 0);
    else
        run_short_rows(method, rows, columns, &batch, &tile);
}

/* The tile holds the statistics, the room to work in, the spare buffer, the slopes and the stage's
 * part, in that order. */
typedef union {
    a64k_tile tile;
    struct {
        float floats[(A64K_TILE_BYTES - sizeof(a64k_batch)) / 32 * 8];
        a64k_batch part;
    } divided;
} staging_tile;

/* Returns where the room ends. */
A64K_INLINE size_t divide_tile(a64k_stage *stage, staging_tile *tile) {
    const a64k_softmax_job *job = stage->job;
    size_t end = A64K_COUNT(tile->divided.floats);
    stage->part = &tile->divided.part;
    stage->slopes = stage->spare = NULL;
    if (job->slope.data) {
        end -= A64K_BATCH_ROWS;
        stage->slopes = &tile->divided.floats[end];
    }
    if (!a64k_has_contiguous_rows(&job->y) || !a64k_has_contiguous_rows(&job->x) ||
        (job->mask.data && !a64k_has_contiguous_rows(&job->mask))) {
        end -= A64K_SPARE_FLOATS;
        stage->spare = &tile->divided.floats[end];
    }
    return end;
}

void a64k_softmax_staged(const a64k_softmax_job *job, const a64k_softmax_method *method,
                         const a64k_staging_passes *passes, a64k_route route) {
    staging_tile tile;
    a64k_stage stage;
    stage.job = job;
    stage.passes = passes;
    stage.transposed = route.kind == A64K_OUTER_AXIS;
    const size_t start = route.kind == A64K_SHORT_ROWS ? SHORT_BATCH_ROWS : STATS_FLOATS;
    const size_t room = divide_tile(&stage, &tile) - start;
    const a64k_panel *logits = route.logits == A64K_IN_X ? &job->x : &job->y;
    plan p = {method,    &stage,       route, logits->data, job->y.data,
              job->rows, job->columns, 1,     job->columns};

    size_t terms_apart = 0;
    if (route.kind == A64K_OUTER_AXIS) {
        p.piece = a64k_min(job->columns, OUTER_PIECE);
        p.batch_rows = a64k_has_contiguous_columns(&job->y) ? A64K_BATCH_ROWS : 1;
    } else if (route.kind == A64K_SHORT_ROWS) {
        terms_apart = job->log && route.results == A64K_IN_TILE ? room / 2 : 0;
        p.batch_rows = short_rows_in(room - terms_apart, job->rows, job->columns);
        p.batch_rows = job->slope.data ? a64k_min(p.batch_rows, A64K_BATCH_ROWS) : p.batch_rows;
    } else if (route.logits == A64K_IN_TILE) {
        p.piece = a64k_min(job->columns, room);
        p.batch_rows = a64k_min(room / p.piece, A64K_BATCH_ROWS);
    } else {
        plan_rows(&p);
    }

    a64k_batch batch;
    batch.other = a64k_packed_panel((char *)&tile.divided.floats[start], A64K_F32, p.piece);
    batch.from = route.logits == A64K_IN_TILE ? batch.other : *logits;
    batch.to = route.results == A64K_IN_TILE ? batch.other : job->y;
    batch.other.data += terms_apart * sizeof(float);
    run(&p, &batch, (a64k_row_stats *)&tile);
}
#endif
