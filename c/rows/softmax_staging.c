/* Moves a batch of a job from its inputs to f32 logits, and from f32 results to its output. */
#include "c/rows/softmax.h"

#if A64K_WITH_ASM
/* A panel as the passes here see it: along an outer axis, they run down the columns. */
A64K_INLINE a64k_panel view_at(const a64k_route *route, const a64k_panel *panel, size_t row,
                               size_t column) {
    const a64k_panel view = a64k_panel_at(panel, row, column);
    return route->kind == A64K_OUTER_AXIS ? a64k_transposed(&view) : view;
}

A64K_INLINE void set_shape(a64k_batch *part, const a64k_route *route, size_t rows, size_t columns) {
    part->rows = route->kind == A64K_OUTER_AXIS ? columns : rows;
    part->columns = route->kind == A64K_OUTER_AXIS ? rows : columns;
}

/* Where every panel's rows follow one another, a pass is quicker over them as one. */
A64K_INLINE void join_rows(a64k_batch *part) {
    if (a64k_is_one_run(&part->to, part->rows, part->columns) &&
        a64k_is_one_run(&part->from, part->rows, part->columns) &&
        a64k_is_one_run(&part->other, part->rows, part->columns)) {
        part->columns *= part->rows;
        part->rows = 1;
    }
}

/* The columns of a block that fits the spare buffer. It has eight rows where there are as many,
 * because that lets a64k_copy_panel transpose whole vectors. */
A64K_INLINE size_t block_columns(const a64k_batch *part, a64k_type type, size_t *rows) {
    const size_t room = A64K_SPARE_FLOATS * sizeof(float) >> a64k_type_size_log2(type);
    const size_t fit = part->rows >= 8 ? room / 8 : part->rows >= 4 ? room / 4 : room;
    const size_t columns = a64k_min(part->columns, fit);
    *rows = room / columns;
    return columns;
}

/* For a `from` whose rows are not contiguous. */
A64K_NOINLINE static void weigh_gathered(a64k_weigh_pass *pass, const a64k_batch *part,
                                         a64k_weights *weights, float *spare) {
    size_t rows;
    const size_t columns = block_columns(part, part->from.type, &rows);
    a64k_batch block;
    for (size_t row = 0; row < part->rows; row += rows) {
        block.rows = a64k_min(rows, part->rows - row);
        for (size_t column = 0; column < part->columns; column += columns) {
            block.columns = a64k_min(columns, part->columns - column);
            block.from = a64k_packed_panel((char *)spare, part->from.type, block.columns);
            block.other = a64k_panel_at(&part->from, row, column);
            a64k_copy_panel(&block.from, &block.other, block.rows, block.columns);
            block.to = a64k_panel_at(&part->to, row, column);
            block.other = a64k_panel_at(&part->other, row, column);
            pass(&block, weights);
        }
        weights->values += weights->values_step ? block.rows : 0;
        weights->maxima += weights->maxima_step ? block.rows : 0;
    }
}

/* Weighs `from` by a factor for each row, or else by one for all. May change the part's shape. With
 * a mask, a product must not overflow: it would cancel a -inf in the other operand. */
A64K_INLINE void weigh(const a64k_route *route, a64k_weigh_pass *pass, a64k_batch *part,
                       const float *factors, float factor, float other, float *maxima) {
    enum { ANY_FINITE = 254, UNDER_ONE = 126, UNDER_2_TO_THE_111 = 237 };
    const bool masked = route->job->mask.data;
    const bool wide_range = part->from.type == A64K_F32 || part->from.type == A64K_BF16;
    float unused_maximum = 0;
    a64k_weights weights = {.values = factors ? factors : &factor,
                            .values_step = factors ? sizeof(float) : 0,
                            .maxima = maxima ? maxima : &unused_maximum,
                            .maxima_step = maxima ? sizeof(float) : 0,
                            .other = other,
                            .plain_exponents = !masked      ? ANY_FINITE
                                               : wide_range ? UNDER_ONE
                                                            : UNDER_2_TO_THE_111,
                            .ceiling = masked ? __FLT_MAX__ : __builtin_inff()};
    if (!a64k_has_contiguous_rows(&part->from) && part->columns > 1) {
        weigh_gathered(pass, part, &weights, route->spare);
        return;
    }
    if (!factors && !maxima)
        join_rows(part);
    pass(part, &weights);
}

static bool is_positive_and_normal(float finite) {
    const uint32_t bits = a64k_to_bits(finite);
    return bits >= 0x00800000 && bits < 0x80000000;
}

void a64k_load_logits(const a64k_route *route, const a64k_batch *batch, size_t row, size_t column,
                      float *maxima) {
    const a64k_softmax_job *job = route->job;
    a64k_batch part;

    /* The mask's pass can scale x as it goes, where plain multiplication keeps -inf as it is. That
     * saves a rounding, so along an outer axis, where row steps would decide it, it never does. */
    const bool fused = job->mask.data &&
                       (job->x.type == A64K_F32 || job->x.type == job->mask.type) &&
                       route->kind != A64K_OUTER_AXIS && a64k_has_contiguous_rows(&job->x) &&
                       is_positive_and_normal(job->scale);
    if (!fused) {
        part.to = part.other = view_at(route, &batch->from, 0, 0);
        part.from = view_at(route, &job->x, row, column);
        set_shape(&part, route, batch->rows, batch->columns);
        weigh(route, route->passes->weigh[job->x.type], &part, NULL, job->scale, 1,
              job->mask.data ? NULL : maxima);
    }
    if (!job->mask.data)
        return;

    a64k_weigh_pass *pass =
        route->passes->weigh_onto[fused && job->x.type != A64K_F32][job->mask.type];
    const size_t period = job->mask.column_step ? job->mask_columns : job->columns;
    size_t phase = column < period ? column : column % period;
    for (size_t done = 0; done < batch->columns; done += period - phase, phase = 0) {
        part.to = view_at(route, &batch->from, 0, done);
        part.from = view_at(route, &job->mask, row, phase);
        part.other = fused ? view_at(route, &job->x, row, column + done) : part.to;
        set_shape(&part, route, batch->rows, a64k_min(period - phase, batch->columns - done));
        weigh(route, pass, &part, route->slopes, 1, fused ? job->scale : 1, maxima);
    }
}

/* Results saturate at 32 bits before the zero point is added, so it must not be able to cancel
 * them. It moves by less than a float's spacing there. */
static int32_t tamed(int32_t zero_point) {
    const int32_t limit = INT32_MAX - UINT8_MAX;
    return zero_point > limit ? limit : zero_point < -limit ? -limit : zero_point;
}

void a64k_store_results(const a64k_route *route, const a64k_batch *batch, size_t row,
                        size_t column) {
    const a64k_softmax_job *job = route->job;
    const a64k_output output = {job->out_scale, tamed(job->out_zero_point)};
    a64k_emit_pass *pass = route->passes->emit[job->y.type];
    a64k_batch block;
    if (a64k_has_contiguous_rows(&job->y)) {
        block.to = a64k_panel_at(&job->y, row, column);
        block.from = block.other = batch->to;
        set_shape(&block, route, batch->rows, batch->columns);
        join_rows(&block);
        pass(&block, &output);
        return;
    }

    size_t rows;
    const size_t columns = block_columns(batch, job->y.type, &rows);
    for (size_t i = 0; i < batch->rows; i += rows) {
        block.rows = a64k_min(rows, batch->rows - i);
        for (size_t k = 0; k < batch->columns; k += columns) {
            block.columns = a64k_min(columns, batch->columns - k);
            block.from = a64k_panel_at(&batch->to, i, k);
            block.to = a64k_packed_panel((char *)route->spare, job->y.type, block.columns);
            pass(&block, &output);
            block.other = a64k_panel_at(&job->y, row + i, column + k);
            a64k_copy_panel(&block.other, &block.to, block.rows, block.columns);
        }
    }
}
#endif
