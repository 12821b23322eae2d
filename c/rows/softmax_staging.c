/* Moves a batch of a job from its inputs to f32 logits, and from f32 results to its output. */
#include "c/rows/softmax.h"

#include "c/dispatch.h"

#if A64K_WITH_ASM
/* A panel as the passes here see it: along an outer axis, they run down the columns. */
A64K_INLINE a64k_panel view_at(const a64k_stage *stage, const a64k_panel *panel, size_t row,
                               size_t column) {
    const a64k_panel view = a64k_panel_at(panel, row, column);
    return stage->transposed ? a64k_transposed(&view) : view;
}

A64K_INLINE void set_shape(a64k_batch *part, const a64k_stage *stage, size_t rows, size_t columns) {
    part->rows = stage->transposed ? columns : rows;
    part->columns = stage->transposed ? rows : columns;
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

/* Moves a part by so many rows and columns, either of which may be negative. */
A64K_INLINE void move_part(a64k_batch *part, a64k_panel *source, size_t rows, size_t columns) {
    *source = a64k_panel_at(source, rows, columns);
    part->to = a64k_panel_at(&part->to, rows, columns);
    part->other = a64k_panel_at(&part->other, rows, columns);
}

/* Runs a pass over the part. If the rows of `from` are not contiguous, it is gathered a block at a
 * time. Overwrites the part and the weights, since a copy of each would not fit on the stack. */
A64K_NOINLINE static void weigh(a64k_weigh_pass *pass, a64k_batch *part, a64k_weights *weights,
                                float *spare) {
    if (a64k_has_contiguous_rows(&part->from) || part->columns == 1) {
        if (!weights->values_step && !weights->maxima_step)
            join_rows(part);
        pass(part, weights);
        return;
    }
    a64k_panel source = part->from;
    size_t most_rows;
    const size_t columns = part->columns, most = block_columns(part, source.type, &most_rows);
    for (size_t rows = part->rows; rows != 0; rows -= part->rows) {
        part->rows = a64k_min(most_rows, rows);
        for (size_t left = columns; left != 0; left -= part->columns) {
            part->columns = a64k_min(most, left);
            part->from = a64k_packed_panel((char *)spare, source.type, part->columns);
            a64k_copy_panel(&part->from, &source, part->rows, part->columns);
            pass(part, weights);
            move_part(part, &source, 0, part->columns);
        }
        move_part(part, &source, part->rows, 0 - columns);
        weights->values += weights->values_step ? part->rows : 0;
        weights->maxima += weights->maxima_step ? part->rows : 0;
    }
}

/* Either array may be null, and `shared` then stands for every row's. With a mask, a product must
 * not overflow: it would cancel a -inf in the other operand. */
A64K_INLINE void set_weights(a64k_weights *weights, const float *factors, float *maxima,
                             float shared[2], bool masked, a64k_type type) {
    enum { ANY_FINITE = 254, UNDER_ONE = 126, UNDER_2_TO_THE_111 = 237 };
    const bool wide_range = type == A64K_F32 || type == A64K_BF16;
    weights->values = factors ? factors : &shared[0];
    weights->values_step = factors ? sizeof(float) : 0;
    weights->maxima = maxima ? maxima : &shared[1];
    weights->maxima_step = maxima ? sizeof(float) : 0;
    weights->plain_exponents = !masked ? ANY_FINITE : wide_range ? UNDER_ONE : UNDER_2_TO_THE_111;
    weights->ceiling = masked ? __FLT_MAX__ : __builtin_inff();
}

static bool is_positive_and_normal(float finite) {
    const uint32_t bits = a64k_to_bits(finite);
    return bits >= 0x00800000 && bits < 0x80000000;
}

void a64k_load_logits(const a64k_stage *stage, const a64k_batch *batch, size_t row, size_t column,
                      float *maxima) {
    const a64k_softmax_job *job = stage->job;
    const bool masked = job->mask.data;
    float shared[2] = {job->scale, 0};
    a64k_weights weights;
    a64k_batch *part = stage->part;

    /* The mask's pass can scale x as it goes, where plain multiplication keeps -inf as it is. That
     * saves a rounding, so along an outer axis, where row steps would decide it, it never does. */
    const bool fused = masked && (job->x.type == A64K_F32 || job->x.type == job->mask.type) &&
                       !stage->transposed && a64k_has_contiguous_rows(&job->x) &&
                       is_positive_and_normal(job->scale);
    weights.other = fused ? job->scale : 1;
    if (!fused) {
        part->to = part->other = view_at(stage, &batch->from, 0, 0);
        part->from = view_at(stage, &job->x, row, column);
        set_shape(part, stage, batch->rows, batch->columns);
        set_weights(&weights, NULL, masked ? NULL : maxima, shared, masked, job->x.type);
        weigh(stage->passes->weigh[job->x.type], part, &weights, stage->spare);
    }
    if (!masked)
        return;

    shared[0] = 1;
    const size_t period = job->mask.column_step ? job->mask_columns : job->columns;
    size_t phase = column < period ? column : column % period;
    for (size_t done = 0; done < batch->columns; done += period - phase, phase = 0) {
        part->to = view_at(stage, &batch->from, 0, done);
        part->from = view_at(stage, &job->mask, row, phase);
        part->other = fused ? view_at(stage, &job->x, row, column + done) : part->to;
        set_shape(part, stage, batch->rows, a64k_min(period - phase, batch->columns - done));
        set_weights(&weights, stage->slopes, maxima, shared, true, job->mask.type);
        weigh(stage->passes->weigh_onto[part->other.type != A64K_F32][job->mask.type], part,
              &weights, stage->spare);
    }
}

/* Results saturate at 32 bits before the zero point is added, so it must not be able to cancel
 * them. It moves by less than a float's spacing there. */
static int32_t tamed(int32_t zero_point) {
    const int32_t limit = INT32_MAX - UINT8_MAX;
    return zero_point > limit ? limit : zero_point < -limit ? -limit : zero_point;
}

void a64k_store_results(const a64k_stage *stage, const a64k_batch *batch, size_t row,
                        size_t column) {
    const a64k_softmax_job *job = stage->job;
    const a64k_output output = {job->out_scale, tamed(job->out_zero_point)};
    a64k_emit_pass *pass = job->y.type == A64K_BF16 && a64k_cpu_has(A64K_CPU_BF16)
                               ? stage->passes->emit_native_bf16
                               : stage->passes->emit[job->y.type];
    a64k_batch *part = stage->part;
    if (a64k_has_contiguous_rows(&job->y)) {
        part->to = a64k_panel_at(&job->y, row, column);
        part->from = part->other = batch->to;
        set_shape(part, stage, batch->rows, batch->columns);
        join_rows(part);
        pass(part, &output);
        return;
    }

    size_t rows;
    const size_t columns = block_columns(batch, job->y.type, &rows);
    for (size_t i = 0; i < batch->rows; i += rows) {
        part->rows = a64k_min(rows, batch->rows - i);
        for (size_t k = 0; k < batch->columns; k += columns) {
            part->columns = a64k_min(columns, batch->columns - k);
            part->from = a64k_panel_at(&batch->to, i, k);
            part->to = a64k_packed_panel((char *)stage->spare, job->y.type, part->columns);
            pass(part, &output);
            part->other = a64k_panel_at(&job->y, row + i, column + k);
            a64k_copy_panel(&part->other, &part->to, part->rows, part->columns);
        }
    }
}
#endif
