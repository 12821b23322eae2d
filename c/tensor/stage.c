/* An operand that the kernel cannot use where it lies is staged: copied or converted into a tile on
 * the stack or, for the output, out of one. */
#include "c/tensor/stage.h"

#include "c/map/kernels.h"
#include "c/tensor/stage_plan.h"

#define ADAPT(from, to) A64K_ADAPT(from##_to_##to, a)
A64K_CONVERSIONS(ADAPT)

#define ENTRY(from, to) [A64K_TYPE_##from][A64K_TYPE_##to] = from##_to_##to,
static a64k_kernel *const conversions[][A64K_FLOAT_TYPE_COUNT] = {A64K_CONVERSIONS(ENTRY)};

/* Copies a block to or from a tile. One that must be both gathered and converted, or converted and
 * scattered, passes through `scratch`. */
static void transfer(const a64k_plane *to, const a64k_plane *from, size_t rows, size_t columns,
                     char *scratch) {
    if (to->type == from->type) {
        a64k_copy_plane(to, from, rows, columns);
        return;
    }
    a64k_kernel *convert = conversions[from->type][to->type];
    if (!a64k_is_one_run(from, rows, columns)) {
        const a64k_plane gathered = a64k_packed_plane(scratch, from->type, columns);
        a64k_copy_plane(&gathered, from, rows, columns);
        convert(to->data, scratch, NULL, rows * columns);
    } else if (!a64k_is_one_run(to, rows, columns)) {
        const a64k_plane converted = a64k_packed_plane(scratch, to->type, columns);
        convert(scratch, from->data, NULL, rows * columns);
        a64k_copy_plane(to, &converted, rows, columns);
    } else {
        convert(to->data, from->data, NULL, rows * columns);
    }
}

/* Runs the kernel on a block whose rows are straight: once if every operand is one run. */
A64K_INLINE void run_rows(a64k_kernel *kernel, const a64k_plane *planes, size_t rows,
                          size_t columns) {
    bool one_run = true;
    A64K_FOR_OPERANDS(k, 0, A64K_PLANES) {
        one_run = one_run && planes[k].row_step == (ptrdiff_t)columns * planes[k].column_step;
    }
    if (one_run) {
        columns *= rows;
        rows = 1;
    }
    for (size_t row = 0; row < rows; row++)
        kernel(a64k_plane_at(&planes[A64K_Y], row, 0).data,
               a64k_plane_at(&planes[A64K_A], row, 0).data,
               a64k_plane_at(&planes[A64K_B], row, 0).data, columns);
}

/* `tile` has a place for each staged operand, and then the scratch space. `ready` has a bit for
 * each tile that already holds what it should. */
A64K_INLINE void run_tile(const a64k_operation *operation, const a64k_stage_plan *plan,
                          const a64k_plane *block, char *const *tile, a64k_tile_shape shape,
                          unsigned ready) {
    a64k_plane used[A64K_PLANES];
    A64K_FOR_OPERANDS(k, 0, A64K_PLANES) {
        if (!(plan->staged >> k & 1)) {
            used[k] = k == A64K_B && operation->operands == 2 ? used[A64K_A] : block[k];
            continue;
        }
        used[k] = plan->in_output ? block[A64K_Y]
                                  : a64k_packed_plane(tile[k], operation->type[k], shape.columns);
        if (k != A64K_Y && !(ready >> k & 1))
            transfer(&used[k], &block[k], shape.rows, shape.columns, tile[A64K_PLANES]);
    }
    run_rows(plan->kernel, used, shape.rows, shape.columns);
    if (plan->staged >> A64K_Y & 1)
        transfer(&block[A64K_Y], &used[A64K_Y], shape.rows, shape.columns, tile[A64K_PLANES]);
}

/* Tiles go down the panel and then across, so that a repeated row is staged once per column. */
A64K_INLINE void run_tiles(const a64k_operation *operation, const a64k_stage_plan *plan,
                           const a64k_plane *planes, size_t rows, size_t columns) {
    const a64k_tile_shape most = a64k_shape_tiles(plan, operation->tile_bytes, rows, columns);
    char *tile[A64K_PLANES + 1];
    char *unused = operation->tiles;
    A64K_FOR_OPERANDS(k, 0, A64K_PLANES + 1) {
        tile[k] = unused;
        if (k < A64K_PLANES && (plan->staged >> k & 1) && !plan->in_output)
            unused += (most.rows * most.columns * a64k_type_size(operation->type[k]) + 3) / 4 * 4;
    }
    for (size_t column = 0; column < columns; column += most.columns) {
        for (size_t row = 0; row < rows; row += most.rows) {
            const a64k_plane block[] = {a64k_plane_at(&planes[A64K_Y], row, column),
                                        a64k_plane_at(&planes[A64K_A], row, column),
                                        a64k_plane_at(&planes[A64K_B], row, column)};
            const a64k_tile_shape shape = {a64k_min(most.rows, rows - row),
                                           a64k_min(most.columns, columns - column)};
            const unsigned ready = row > 0      ? plan->repeat_down
                                   : column > 0 ? plan->repeat_across
                                                : 0;
            run_tile(operation, plan, block, tile, shape, ready);
        }
    }
}

void a64k_run_staged(const a64k_operation *operation, const a64k_layout *layout, a64k_walk *walk) {
    a64k_plane planes[A64K_PLANES];
    A64K_FOR_OPERANDS(k, 0, A64K_PLANES) {
        planes[k] = a64k_panel_plane(walk, layout, k);
    }
    const bool turn = a64k_is_better_turned(operation, planes, walk->rows, walk->columns);
    const size_t rows = turn ? walk->columns : walk->rows;
    const size_t columns = turn ? walk->rows : walk->columns;
    A64K_FOR_OPERANDS(k, 0, A64K_PLANES) {
        if (turn)
            planes[k] = a64k_turned_plane(&planes[k]);
    }
    const a64k_stage_plan plan = a64k_plan_staging(operation, planes, rows, columns);
    do {
        A64K_FOR_OPERANDS(k, 0, A64K_PLANES) {
            planes[k].data = walk->data[k];
        }
        if (plan.staged)
            run_tiles(operation, &plan, planes, rows, columns);
        else
            run_rows(plan.kernel, planes, rows, columns);
    } while (a64k_next_alike_panel(walk, layout, A64K_PLANES));
}
