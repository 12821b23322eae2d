/* a64k_softmax: checks the options, then hands the rows on, a panel at a time. */
#include "c/rows/softmax.h"
#include "c/tensor/shortcut.h"
#include "c/tensor/walk.h"

enum { X = 1, MASK, SLOPE, SINK };

a64k_softmax_options a64k_softmax_defaults(int axis) {
    return (a64k_softmax_options){axis, false, 1, 1, 0, NULL, NULL, NULL};
}

/* Finite and not 0. It reads the bits, so flush-to-zero does not change the answer. */
static bool is_factor(float value) {
    const uint32_t magnitude = a64k_to_bits(value) & 0x7fffffff;
    return magnitude != 0 && magnitude < 0x7f800000;
}

static bool is_float_or_absent(const a64k_tensor *tensor) {
    return !tensor || a64k_is_float(tensor->type);
}

static bool has_one_per_row(const a64k_tensor *tensor, int axis) {
    return !tensor || (tensor->rank > axis && tensor->shape[axis] == 1);
}

/* Checks what a64k_lay_out does not. */
static a64k_status check(const a64k_tensor *y, const a64k_tensor *x,
                         const a64k_softmax_options *options) {
    if (!a64k_is_type(y->type) || !a64k_is_type(x->type) || !is_float_or_absent(options->mask) ||
        !is_float_or_absent(options->slope) || !is_float_or_absent(options->sink))
        return A64K_ERROR_TYPE;
    if (!a64k_is_rank(y->rank) || x->rank != y->rank)
        return A64K_ERROR_SHAPE;
    if (options->axis < 0 || options->axis >= y->rank || !is_factor(options->scale) ||
        !is_factor(options->out_scale) ||
        (options->out_zero_point != 0 && a64k_is_float(y->type)) ||
        (options->slope && !options->mask))
        return A64K_ERROR_ARGUMENT;
    for (int i = 0; i < y->rank; i++)
        if (x->shape[i] != y->shape[i])
            return A64K_ERROR_SHAPE;
    const bool fit = has_one_per_row(options->slope, options->axis) &&
                     has_one_per_row(options->sink, options->axis);
    return fit ? A64K_OK : A64K_ERROR_SHAPE;
}

/* Makes the axis the panels' columns. The innermost of the other loops becomes their rows. */
A64K_INLINE void move_axis_inward(a64k_layout *layout, int axis, int operands) {
    int place = 0;
    while (place < layout->loops && layout->loop[place].axis != axis)
        place++;
    if (place == layout->loops)
        a64k_add_unit_loop(layout, operands);
    if (place != 0)
        a64k_move_loop(layout, place, 0);
    layout->loop[0].axis = A64K_NO_AXIS; /* the kernels wrap the mask around themselves */
}

/* Sets all but the rows and the panels of the operands that are present. */
A64K_INLINE void start_job(a64k_softmax_job *job, const a64k_softmax_options *options,
                           size_t columns) {
    a64k_start_job(job, columns, options->log);
    if (options->mask)
        job->mask_columns = options->mask->shape[options->axis];
    job->scale = options->scale;
    job->out_scale = options->out_scale;
    job->out_zero_point = options->out_zero_point;
}

/* Dense rows with no optional operand are one panel. False, with nothing done, for other calls. */
A64K_INLINE bool run_if_dense(a64k_softmax_job *job, const a64k_tensor *y, const a64k_tensor *x,
                              const a64k_softmax_options *options, a64k_part part) {
    const ptrdiff_t size = (ptrdiff_t)a64k_type_size(y->type);
    if (options->mask || options->sink || x->type != y->type || y->stride[options->axis] != size)
        return false;
    const size_t elements = a64k_dense_elements(y, x, x);
    if (elements == 0)
        return false;
    const size_t columns = job->columns;
    const a64k_range rows = a64k_share(elements == columns ? 1 : elements / columns, 1, part);
    const ptrdiff_t row_step = (ptrdiff_t)columns * size;
    job->rows = rows.count;
    job->y = a64k_panel_at(&(a64k_panel){y->data, row_step, size, y->type}, rows.first, 0);
    job->x = a64k_panel_at(&(a64k_panel){x->data, row_step, size, x->type}, rows.first, 0);
    if (rows.count > 0)
        a64k_run_softmax(job);
    return true;
}

A64K_INLINE void run(a64k_softmax_job *job, a64k_layout *layout,
                     const a64k_softmax_options *options, a64k_part part, int operands) {
    move_axis_inward(layout, options->axis, operands);
    a64k_walk walk;
    a64k_start_walk(&walk, layout, a64k_share(layout->elements, job->columns, part), operands);
    while (a64k_next_panel(&walk, layout, operands)) {
        job->rows = walk.rows;
        job->y = a64k_operand_panel(&walk, layout, A64K_OUTPUT);
        job->x = a64k_operand_panel(&walk, layout, X);
        if (options->mask)
            job->mask = a64k_operand_panel(&walk, layout, MASK);
        if (operands > SLOPE && options->slope)
            job->slope = a64k_operand_panel(&walk, layout, SLOPE);
        if (operands > SINK && options->sink)
            job->sink = a64k_operand_panel(&walk, layout, SINK);
        a64k_run_softmax(job);
    }
}

a64k_status a64k_softmax(const a64k_tensor *y, const a64k_tensor *x,
                         const a64k_softmax_options *options, a64k_part part) {
    if (!y || !x || !options || !a64k_is_part(part))
        return A64K_ERROR_ARGUMENT;
    a64k_status status = check(y, x, options);
    if (status != A64K_OK)
        return status;
    a64k_softmax_job job;
    start_job(&job, options, y->shape[options->axis]);
    if (run_if_dense(&job, y, x, options, part))
        return A64K_OK;

    a64k_layout layout;
    layout.operands = options->slope || options->sink ? A64K_MAX_OPERANDS : A64K_FEW_OPERANDS;
    layout.operand[A64K_OUTPUT] = y;
    layout.operand[X] = x;
    layout.operand[MASK] = options->mask ? options->mask : x;
    layout.operand[SLOPE] = options->slope ? options->slope : x;
    layout.operand[SINK] = options->sink ? options->sink : x;
    status = a64k_lay_out(&layout, options->axis);
    if (status != A64K_OK || layout.elements == 0)
        return status;
    if (layout.operands == A64K_FEW_OPERANDS)
        run(&job, &layout, options, part, A64K_FEW_OPERANDS);
    else
        run(&job, &layout, options, part, A64K_MAX_OPERANDS);
    return A64K_OK;
}
