/* Decides which of a panel's operands are staged, and in tiles of what shape. */
#ifndef A64K_TENSOR_STAGE_PLAN_H
#define A64K_TENSOR_STAGE_PLAN_H

#include "c/tensor/layout.h"
#include "c/tensor/operation.h"
#include "c/tensor/panel.h"

typedef struct {
    a64k_kernel *kernel;
    unsigned staged;                     /* a bit for each operand */
    unsigned repeat_down, repeat_across; /* likewise, for those whose tiles come out the same */
    size_t element_bytes;                /* of the tiles and the scratch space together */
    bool transposes;
    bool in_output; /* the one staged operand is copied into y, and the kernel works in place */
} a64k_stage_plan;

typedef struct {
    size_t rows, columns;
} a64k_tile_shape;

A64K_INLINE bool a64k_is_one_run(const a64k_plane *plane, size_t rows, size_t columns) {
    return a64k_has_straight_rows(plane) &&
           (rows == 1 || plane->row_step == (ptrdiff_t)columns * plane->column_step);
}

/* Whether a call for each row costs less than staging the plane. A row that repeats is staged only
 * once, so it must be longer. */
A64K_INLINE bool a64k_has_long_rows(const a64k_plane *plane, size_t columns) {
    return columns >= (plane->row_step == 0 ? 256 : 64);
}

A64K_INLINE bool a64k_suits_dense_kernel(const a64k_plane *plane, size_t rows, size_t columns) {
    return a64k_is_one_run(plane, rows, columns) ||
           (a64k_has_straight_rows(plane) && a64k_has_long_rows(plane, columns));
}

A64K_INLINE bool a64k_suits_scalar_kernel(const a64k_plane *plane, size_t rows, size_t columns) {
    return plane->column_step == 0 &&
           (rows == 1 || plane->row_step == 0 || a64k_has_long_rows(plane, columns));
}

/* Whether both inputs are transposed, so that it is better to follow them and stage the output. */
A64K_INLINE bool a64k_is_better_turned(const a64k_operation *operation, const a64k_plane *planes,
                                       size_t rows, size_t columns) {
    bool better = operation->operands == A64K_PLANES && rows > 1;
    A64K_FOR_OPERANDS(k, A64K_A, A64K_PLANES) {
        const a64k_plane turned = a64k_turned_plane(&planes[k]);
        better = better && turned.row_step != 0 && a64k_suits_dense_kernel(&turned, columns, rows);
    }
    return better;
}

/* Whether y can stand in for the tiles of a plan that converts nothing. */
A64K_INLINE bool a64k_can_stage_in_output(const a64k_stage_plan *plan, const a64k_plane *planes) {
    const a64k_plane *y = &planes[A64K_Y];
    const int input = plan->staged == 1U << A64K_A ? A64K_A : A64K_B;
    return plan->staged == 1U << input && !plan->repeat_down && !plan->repeat_across &&
           planes[input].type == y->type && planes[A64K_A].data != y->data &&
           planes[A64K_B].data != y->data;
}

A64K_INLINE a64k_stage_plan a64k_plan_staging(const a64k_operation *operation,
                                              const a64k_plane *planes, size_t rows,
                                              size_t columns) {
    const a64k_forms *forms = operation->forms;
    a64k_stage_plan plan = {.kernel = forms->dense};
    bool converts_any = false;
    bool converts_scattered = false;
    A64K_FOR_OPERANDS(k, 0, A64K_PLANES) {
        const a64k_plane *plane = &planes[k];
        const bool converts = plane->type != operation->type[k];
        if (k == operation->operands ||
            (!converts && a64k_suits_dense_kernel(plane, rows, columns)))
            continue;
        if (k != A64K_Y && !converts && forms->scalar[k - A64K_A] && plan.kernel == forms->dense &&
            a64k_suits_scalar_kernel(plane, rows, columns)) {
            plan.kernel = forms->scalar[k - A64K_A];
            continue;
        }
        plan.staged |= 1U << k;
        plan.element_bytes += a64k_type_size(operation->type[k]);
        plan.transposes |= rows > 1 && a64k_has_straight_columns(plane);
        converts_any |= converts;
        converts_scattered |= converts && !a64k_is_one_run(plane, rows, columns);
        if (k != A64K_Y && (rows == 1 || plane->row_step == 0)) {
            plan.repeat_down |= (unsigned)(rows > 1) << k;
            plan.repeat_across |= (unsigned)(plane->column_step == 0) << k;
        }
    }
    /* The tiles of a transpose may cut across an operand that is one run. */
    if (converts_scattered || (converts_any && plan.transposes))
        plan.element_bytes += sizeof(a64k_f16);
    plan.in_output = !converts_any && a64k_can_stage_in_output(&plan, planes);
    return plan;
}

A64K_INLINE a64k_tile_shape a64k_shape_tiles(const a64k_stage_plan *plan, unsigned tile_bytes,
                                             size_t rows, size_t columns) {
    enum {
        CACHED_BYTES = 16384, /* so that a tile in the output is still in cache for the kernel */
        GRAIN = 32, /* tiles hold a multiple of it, so that kernels seldom run their tails */
        BAND = 8    /* the rows and columns that the transposes like to have a multiple of */
    };
    const unsigned bytes = plan->in_output ? CACHED_BYTES : tile_bytes;
    if (rows * columns <= bytes && rows * columns * plan->element_bytes <= bytes)
        return (a64k_tile_shape){rows, columns};
    const unsigned capacity = bytes / GRAIN / (unsigned)plan->element_bytes * GRAIN;
    const unsigned least_rows =
        plan->transposes ? (unsigned)a64k_min(rows, plan->in_output ? 4 * BAND : BAND) : 1;
    if (columns > capacity || columns * least_rows > capacity)
        return (a64k_tile_shape){least_rows, capacity / least_rows / BAND * BAND};
    const unsigned most_rows = capacity / (unsigned)columns;
    return (a64k_tile_shape){most_rows >= BAND ? most_rows / BAND * BAND : most_rows, columns};
}

#endif
