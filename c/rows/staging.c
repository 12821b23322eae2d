#include "c/rows/staging.h"

#if A64K_WITH_ASM
/* A plane as the passes see it: from the patch's corner on, with lines for its rows. */
A64K_INLINE a64k_panel view_of(const a64k_patch *patch, const a64k_panel *plane, size_t column) {
    const a64k_panel view = a64k_panel_at(plane, patch->row, column);
    return patch->across ? a64k_transposed(&view) : view;
}

A64K_INLINE a64k_lines elements_from(a64k_lines lines, size_t line, size_t element, size_t size) {
    return (a64k_lines){a64k_lines_from(lines, line).data + element * size, lines.step};
}

A64K_INLINE a64k_lines floats_from(a64k_lines lines, size_t line, size_t element) {
    return elements_from(lines, line, element, sizeof(float));
}

A64K_INLINE bool abut(ptrdiff_t step, size_t length, size_t size) {
    return step == (ptrdiff_t)(length * size);
}

/* Cuts a block into pieces that fit the spare buffer, eight lines at a time where it has them,
 * because that lets a64k_copy_panel transpose whole vectors. */
typedef struct {
    size_t lines, length;
} piece_shape;

static piece_shape shape_of_pieces(size_t lines, size_t length, a64k_type type) {
    const size_t room = A64K_SPARE_FLOATS * sizeof(float) >> a64k_type_size_log2(type);
    const size_t piece_length = a64k_min(length, lines >= 8   ? room / 8
                                                 : lines >= 4 ? room / 4
                                                              : room);
    return (piece_shape){room / piece_length, piece_length};
}

static void weigh_gathered(a64k_weigh_pass *pass, const a64k_panel *source, a64k_type other_type,
                           const a64k_block *block, const a64k_weights *weights, void *spare) {
    const piece_shape most = shape_of_pieces(block->lines, block->length, source->type);
    for (size_t line = 0; line < block->lines; line += most.lines) {
        const a64k_weights own = {a64k_lines_from(weights->values, line),
                                  a64k_lines_from(weights->maxima, line), weights->other,
                                  weights->limits};
        for (size_t at = 0; at < block->length; at += most.length) {
            a64k_block piece;
            piece.lines = a64k_min(most.lines, block->lines - line);
            piece.length = a64k_min(most.length, block->length - at);
            piece.to = floats_from(block->to, line, at);
            piece.other = elements_from(block->other, line, at, a64k_type_size(other_type));
            const a64k_panel from = a64k_panel_at(source, line, at);
            const a64k_panel gathered = a64k_packed_panel(spare, from.type, piece.length);
            a64k_copy_panel(&gathered, &from, piece.lines, piece.length);
            piece.from = (a64k_lines){gathered.data, gathered.row_step};
            pass(&piece, &own);
        }
    }
}

/* Runs a weigh pass over `source` in place of block->from. May change the block's shape. */
A64K_INLINE void weigh(a64k_weigh_pass *pass, const a64k_panel *source, a64k_type other_type,
                       a64k_block *block, const a64k_weights *weights, void *spare) {
    const size_t size = a64k_type_size(source->type);
    if (!a64k_has_contiguous_rows(source)) {
        weigh_gathered(pass, source, other_type, block, weights, spare);
        return;
    }
    if (!weights->values.step && !weights->maxima.step &&
        abut(source->row_step, block->length, size) &&
        abut(block->to.step, block->length, sizeof(float)) &&
        abut(block->other.step, block->length, a64k_type_size(other_type))) {
        block->length *= block->lines;
        block->lines = 1;
    }
    block->from = (a64k_lines){source->data, source->row_step};
    pass(block, weights);
}

A64K_INLINE void set_shape(a64k_block *block, const a64k_patch *patch, size_t columns) {
    block->lines = patch->across ? columns : patch->rows;
    block->length = patch->across ? patch->rows : columns;
}

A64K_INLINE a64k_lines per_row_or(float *per_row, float *shared) {
    return per_row ? (a64k_lines){(char *)per_row, sizeof(float)} : (a64k_lines){(char *)shared, 0};
}

static bool is_positive_and_normal(float finite) {
    const uint32_t bits = a64k_to_bits(finite);
    return bits >= 0x00800000 && bits < 0x80000000;
}

/* With a mask, a product must not overflow: it would cancel a -inf in the other operand. */
static a64k_product_limits product_limits(bool masked, a64k_type type) {
    enum { ANY_FINITE = 254, UNDER_ONE = 126, UNDER_2_TO_THE_111 = 237 };
    if (!masked)
        return (a64k_product_limits){ANY_FINITE, __builtin_inff()};
    const bool wide_range = type == A64K_F32 || type == A64K_BF16;
    return (a64k_product_limits){wide_range ? UNDER_ONE : UNDER_2_TO_THE_111, __FLT_MAX__};
}

void a64k_make_logits(const a64k_patch *patch, float *maxima) {
    const a64k_softmax_job *panel = patch->panel;
    const a64k_panel x = view_of(patch, &panel->x, patch->column);
    float scale = panel->scale, one = 1, unused_maximum = 0;
    a64k_block block;
    a64k_weights weights;

    /* The mask's pass can scale x as it goes, where plain multiplication keeps -inf as it is. */
    const bool fused = panel->mask.data && (x.type == A64K_F32 || x.type == panel->mask.type) &&
                       a64k_has_contiguous_rows(&x) && is_positive_and_normal(scale);
    if (!fused) {
        block.to = block.other = patch->work;
        set_shape(&block, patch, patch->columns);
        weights = (a64k_weights){per_row_or(NULL, &scale),
                                 per_row_or(panel->mask.data ? NULL : maxima, &unused_maximum), 1,
                                 product_limits(panel->mask.data, x.type)};
        weigh(patch->method->weigh[x.type], &x, A64K_F32, &block, &weights, patch->spare);
    }
    if (!panel->mask.data)
        return;

    const a64k_lines scaled = fused ? (a64k_lines){x.data, x.row_step} : patch->work;
    const a64k_type scaled_type = fused ? x.type : A64K_F32;
    a64k_weigh_pass *pass = patch->method->weigh_onto[scaled_type != A64K_F32][panel->mask.type];
    weights = (a64k_weights){per_row_or(patch->slopes, &one), per_row_or(maxima, &unused_maximum),
                             fused ? scale : 1, product_limits(true, panel->mask.type)};
    const size_t period = panel->mask.column_step ? panel->mask_columns : panel->columns;
    size_t phase = patch->column < period ? patch->column : patch->column % period;
    for (size_t done = 0; done < patch->columns; done += period - phase, phase = 0) {
        const a64k_panel mask = view_of(patch, &panel->mask, phase);
        block.to = floats_from(patch->work, 0, done);
        block.other = elements_from(scaled, 0, done, a64k_type_size(scaled_type));
        set_shape(&block, patch, a64k_min(period - phase, patch->columns - done));
        weigh(pass, &mask, scaled_type, &block, &weights, patch->spare);
    }
}

void a64k_read_per_row(const a64k_patch *patch, const a64k_panel *plane, float *values) {
    const a64k_panel line = {a64k_panel_at(plane, patch->row, 0).data, 0, plane->row_step,
                             plane->type};
    float one = 1, unused_maximum = 0;
    const a64k_weights weights = {per_row_or(NULL, &one), per_row_or(NULL, &unused_maximum), 1,
                                  product_limits(false, line.type)};
    a64k_block block;
    block.to = block.other = (a64k_lines){(char *)values, 0};
    block.lines = 1;
    block.length = patch->rows;
    weigh(patch->method->weigh[line.type], &line, A64K_F32, &block, &weights, patch->spare);
}

/* Results saturate at 32 bits before the zero point is added, so it must not be able to cancel
 * them. It moves by less than a float's spacing there. */
static int32_t tamed(int32_t zero_point) {
    const int32_t limit = INT32_MAX - UINT8_MAX;
    return zero_point > limit ? limit : zero_point < -limit ? -limit : zero_point;
}

void a64k_emit_results(const a64k_patch *patch) {
    const a64k_softmax_job *panel = patch->panel;
    if (patch->in_output && a64k_is_one(panel->out_scale))
        return;
    const a64k_panel y = a64k_panel_at(&panel->y, patch->row, patch->column);
    const a64k_output output = {panel->out_scale, tamed(panel->out_zero_point)};
    a64k_emit_pass *pass = patch->method->emit[y.type];
    const size_t size = a64k_type_size(y.type);
    a64k_block block;
    if (a64k_has_contiguous_rows(&y)) {
        const bool flat = abut(y.row_step, patch->columns, size) &&
                          abut(patch->work.step, patch->columns, sizeof(float));
        block.to = (a64k_lines){y.data, y.row_step};
        block.from = patch->work;
        block.lines = flat ? 1 : patch->rows;
        block.length = flat ? patch->rows * patch->columns : patch->columns;
        pass(&block, &output);
        return;
    }

    const piece_shape most = shape_of_pieces(patch->rows, patch->columns, y.type);
    for (size_t line = 0; line < patch->rows; line += most.lines) {
        for (size_t at = 0; at < patch->columns; at += most.length) {
            block.lines = a64k_min(most.lines, patch->rows - line);
            block.length = a64k_min(most.length, patch->columns - at);
            block.from = floats_from(patch->work, line, at);
            const a64k_panel packed = a64k_packed_panel((char *)patch->spare, y.type, block.length);
            block.to = (a64k_lines){packed.data, packed.row_step};
            pass(&block, &output);
            const a64k_panel to = a64k_panel_at(&y, line, at);
            a64k_copy_panel(&to, &packed, block.lines, block.length);
        }
    }
}
#endif
