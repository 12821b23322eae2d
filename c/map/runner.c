/* The walk hands out panels. A kernel takes an operand where it lies if its rows are contiguous and
 * long. Any other is staged: copied or converted into the tile or, for the output, out of it. */
#include "c/map/runner.h"

#define FOR_OPERANDS(k) A64K_FOR_OPERANDS(k, 0, A64K_MAP_OPERANDS)

/* What is decided once for all the panels of one shape. */
typedef struct {
    a64k_map_kernel *kernel;
    unsigned staged;                     /* a bit for each operand */
    unsigned repeat_down, repeat_across; /* likewise, for those whose blocks come out the same */
    bool in_output; /* the one staged operand is copied into y, and the kernel works in place */
    size_t rows, columns;               /* of a block: what is staged at once */
    char *stage[A64K_MAP_OPERANDS + 1]; /* in the tile; the last is for `transfer` */
} plan;

/* Whether a call for each row costs less than staging. A row that repeats is staged only once, so
 * it must be longer. */
A64K_INLINE bool has_long_rows(const a64k_panel *panel, size_t columns) {
    return columns >= (panel->row_step == 0 ? 32 : 24);
}

A64K_INLINE bool suits_dense_kernel(const a64k_panel *panel, size_t rows, size_t columns) {
    return a64k_is_one_run(panel, rows, columns) ||
           (a64k_has_contiguous_rows(panel) && has_long_rows(panel, columns));
}

A64K_INLINE bool suits_scalar_kernel(const a64k_panel *panel, size_t rows, size_t columns) {
    return panel->column_step == 0 &&
           (rows == 1 || panel->row_step == 0 || has_long_rows(panel, columns));
}

/* Whether both inputs are transposed, so that it is better to follow them and stage the output. */
A64K_INLINE bool is_better_transposed(const a64k_map *map, const a64k_panel *panels, size_t rows,
                                      size_t columns) {
    bool better = map->inputs == 2 && rows > 1;
    A64K_FOR_OPERANDS(k, A64K_A, A64K_MAP_OPERANDS) {
        const a64k_panel transposed = a64k_transposed(&panels[k]);
        better =
            better && transposed.row_step != 0 && suits_dense_kernel(&transposed, columns, rows);
    }
    return better;
}

/* Whether y can stand in for the tile, in a plan that converts nothing. */
A64K_INLINE bool can_stage_in_output(const plan *plan, const a64k_panel *panels) {
    const a64k_panel *y = &panels[A64K_Y];
    const int input = plan->staged == 1U << A64K_A ? A64K_A : A64K_B;
    return plan->staged == 1U << input && !plan->repeat_down && !plan->repeat_across &&
           panels[input].type == y->type && panels[A64K_A].data != y->data &&
           panels[A64K_B].data != y->data;
}

/* Sets the size of a block, of which each element takes `element_bytes`. */
A64K_INLINE void size_blocks(plan *plan, size_t element_bytes, bool transposes, size_t rows,
                             size_t columns) {
    enum {
        CACHED_BYTES = 16384, /* so that a block in the output is still in cache for the kernel */
        GRAIN = 32, /* blocks hold a multiple of it, so that kernels seldom run their tails */
        BAND = 8    /* the rows and columns that the transposes like to have a multiple of */
    };
    const unsigned bytes = plan->in_output ? CACHED_BYTES : A64K_TILE_BYTES;
    plan->rows = rows;
    plan->columns = columns;
    if (!plan->staged || (rows * columns <= bytes && rows * columns * element_bytes <= bytes))
        return;
    const unsigned capacity = bytes / GRAIN / (unsigned)element_bytes * GRAIN;
    const unsigned least_rows =
        transposes ? (unsigned)a64k_min(rows, plan->in_output ? 4 * BAND : BAND) : 1;
    if (columns > capacity || columns * least_rows > capacity) {
        plan->rows = least_rows;
        plan->columns = capacity / least_rows / BAND * BAND;
    } else {
        const unsigned most_rows = capacity / (unsigned)columns;
        plan->rows = most_rows >= BAND ? most_rows / BAND * BAND : most_rows;
    }
}

/* The f32 operands fill it from one end and the halves from the other, so that all are aligned. */
A64K_INLINE void divide_tile(plan *plan, const a64k_map *map, a64k_tile *tile) {
    const size_t elements = plan->in_output ? 0 : plan->rows * plan->columns;
    char *low = tile->bytes;
    char *high = tile->bytes + sizeof *tile;
    FOR_OPERANDS(k) {
        const size_t own = plan->staged >> k & 1 ? elements : 0;
        if (map->type[k] == A64K_F32) {
            plan->stage[k] = low;
            low += own * sizeof(float);
        } else {
            high -= own * sizeof(a64k_f16);
            plan->stage[k] = high;
        }
    }
    plan->stage[A64K_MAP_OPERANDS] = low;
}

A64K_INLINE void make_plan(plan *plan, const a64k_map *map, const a64k_panel *panels, size_t rows,
                           size_t columns, a64k_tile *tile) {
    size_t element_bytes = 0;
    bool transposes = false;
    bool converts_any = false;
    bool converts_scattered = false;
    plan->kernel = map->kernel;
    plan->staged = plan->repeat_down = plan->repeat_across = 0;
    FOR_OPERANDS(k) {
        const a64k_panel *panel = &panels[k];
        const bool converts = panel->type != map->type[k];
        if (k > map->inputs || (!converts && suits_dense_kernel(panel, rows, columns)))
            continue;
        if (k != A64K_Y && !converts && map->scalar[k - A64K_A] && plan->kernel == map->kernel &&
            suits_scalar_kernel(panel, rows, columns)) {
            plan->kernel = map->scalar[k - A64K_A];
            continue;
        }
        plan->staged |= 1U << k;
        element_bytes += a64k_type_size(map->type[k]);
        transposes |= rows > 1 && a64k_has_contiguous_columns(panel);
        converts_any |= converts;
        converts_scattered |= converts && !a64k_is_one_run(panel, rows, columns);
        if (k != A64K_Y && (rows == 1 || panel->row_step == 0)) {
            plan->repeat_down |= (unsigned)(rows > 1) << k;
            plan->repeat_across |= (unsigned)(panel->column_step == 0) << k;
        }
    }
    /* The blocks of a transpose may cut across an operand that is one run. */
    if (converts_scattered || (converts_any && transposes))
        element_bytes += sizeof(a64k_f16);
    plan->in_output = !map->kernel || (!converts_any && can_stage_in_output(plan, panels));
    size_blocks(plan, element_bytes, transposes, rows, columns);
    divide_tile(plan, map, tile);
}

/* Copies a block to or from the tile. One that must be both gathered and converted, or converted
 * and scattered, passes through `scratch`. */
static void transfer(const a64k_panel *to, const a64k_panel *from, size_t rows, size_t columns,
                     char *scratch) {
    if (to->type == from->type) {
        a64k_copy_panel(to, from, rows, columns);
        return;
    }
    const bool gathers = !a64k_is_one_run(from, rows, columns);
    const bool scatters = !a64k_is_one_run(to, rows, columns);
    const a64k_panel between = a64k_packed_panel(scratch, gathers ? from->type : to->type, columns);
    if (gathers)
        a64k_copy_panel(&between, from, rows, columns);
    a64k_pick_conversion(from->type, to->type)(
        scatters ? scratch : to->data, gathers ? scratch : from->data, NULL, rows * columns, 0, 0);
    if (scatters)
        a64k_copy_panel(to, &between, rows, columns);
}

/* Runs the kernel on panels whose rows suit it: once, if all their rows follow one another. */
static void run_rows(const a64k_map *map, a64k_map_kernel *kernel, const a64k_panel *panels,
                     size_t rows, size_t columns) {
    bool one_run = true;
    FOR_OPERANDS(k) {
        one_run = one_run && panels[k].row_step == (ptrdiff_t)columns * panels[k].column_step;
    }
    if (one_run) {
        columns *= rows;
        rows = 1;
    }
    /* Copies, which stay in registers across the calls. */
    const a64k_panel y = panels[A64K_Y], a = panels[A64K_A], b = panels[A64K_B];
    const float alpha = map->alpha, beta = map->beta;
    for (size_t row = 0; row < rows; row++)
        kernel(a64k_panel_at(&y, row, 0).data, a64k_panel_at(&a, row, 0).data,
               a64k_panel_at(&b, row, 0).data, columns, alpha, beta);
}

/* `ready` has a bit for each operand whose place in the tile already holds what it should. */
A64K_INLINE void run_block(const a64k_map *map, const plan *plan, const a64k_panel *block,
                           size_t rows, size_t columns, unsigned ready) {
    char *scratch = plan->stage[A64K_MAP_OPERANDS];
    a64k_panel used[A64K_MAP_OPERANDS];
    FOR_OPERANDS(k) {
        if (!(plan->staged >> k & 1)) {
            used[k] = k > map->inputs ? used[A64K_A] : block[k];
            continue;
        }
        used[k] = plan->in_output ? block[A64K_Y]
                                  : a64k_packed_panel(plan->stage[k], map->type[k], columns);
        if (k != A64K_Y && !(ready >> k & 1))
            transfer(&used[k], &block[k], rows, columns, scratch);
    }
    run_rows(map, plan->kernel, used, rows, columns);
    if (plan->staged >> A64K_Y & 1)
        transfer(&block[A64K_Y], &used[A64K_Y], rows, columns, scratch);
}

/* Blocks go down the panel and then across, so that a repeated row is staged once per column. */
A64K_INLINE void run_blocks(const a64k_map *map, const plan *plan, const a64k_panel *panels,
                            size_t rows, size_t columns) {
    for (size_t column = 0; column < columns; column += plan->columns) {
        const size_t width = a64k_min(plan->columns, columns - column);
        unsigned ready = column > 0 ? plan->repeat_across : 0;
        for (size_t row = 0; row < rows; row += plan->rows, ready = plan->repeat_down) {
            const size_t height = a64k_min(plan->rows, rows - row);
            const a64k_panel block[] = {a64k_panel_at(&panels[A64K_Y], row, column),
                                        a64k_panel_at(&panels[A64K_A], row, column),
                                        a64k_panel_at(&panels[A64K_B], row, column)};
            if (plan->kernel)
                run_block(map, plan, block, height, width, ready);
            else
                a64k_copy_panel(&block[A64K_Y], &block[A64K_A], height, width);
        }
    }
}

/* Does the walk's panel and the alike ones after it. */
A64K_INLINE void run_panels(const a64k_map *map, const a64k_layout *layout, a64k_walk *walk) {
    a64k_panel panels[A64K_MAP_OPERANDS];
    FOR_OPERANDS(k) {
        panels[k] = a64k_operand_panel(walk, layout, k);
    }
    const bool transposed = is_better_transposed(map, panels, walk->rows, walk->columns);
    const size_t rows = transposed ? walk->columns : walk->rows;
    const size_t columns = transposed ? walk->rows : walk->columns;
    FOR_OPERANDS(k) {
        if (transposed)
            panels[k] = a64k_transposed(&panels[k]);
    }
    a64k_tile tile;
    plan plan;
    make_plan(&plan, map, panels, rows, columns, &tile);
    do {
        FOR_OPERANDS(k) {
            panels[k].data = walk->data[k];
        }
        if (plan.staged)
            run_blocks(map, &plan, panels, rows, columns);
        else if (plan.kernel)
            run_rows(map, plan.kernel, panels, rows, columns);
        else
            a64k_copy_panel(&panels[A64K_Y], &panels[A64K_A], rows, columns);
    } while (a64k_next_alike_panel(walk, layout, A64K_MAP_OPERANDS));
}

/* The loop to use for the panels' rows. If an input is transposed, it is the one along which that
 * input is contiguous. If the panels would be tiny, it is the longest, unless the rows are under
 * a vector wide: those are fast only where they follow one another. */
static int choose_rows(const a64k_layout *layout) {
    enum { TINY_PANEL = 256, VECTOR_BYTES = 16, WORTH_JOINING = 32 };
    const a64k_loop *loop = layout->loop;
    for (int k = A64K_A; k <= A64K_B; k++) {
        const ptrdiff_t size = (ptrdiff_t)a64k_type_size(layout->operand[k]->type);
        if (loop[0].step[k] == size || loop[0].step[k] == 0)
            continue;
        for (int i = 1; i < layout->loops; i++)
            if (loop[i].step[k] == size && loop[0].extent * loop[i].extent >= TINY_PANEL)
                return i;
    }
    if (loop[0].extent * (size_t)loop[0].step[A64K_Y] < VECTOR_BYTES &&
        loop[0].extent * loop[1].extent >= WORTH_JOINING)
        return 1;
    int best = 1;
    for (int i = 2; i < layout->loops && loop[0].extent * loop[best].extent < TINY_PANEL; i++)
        if (loop[i].extent > loop[best].extent)
            best = i;
    return best;
}

a64k_status a64k_run_map(const a64k_map *map, const a64k_tensor *y, const a64k_tensor *a,
                         const a64k_tensor *b, a64k_part part) {
    a64k_layout layout;
    layout.operands = A64K_MAP_OPERANDS;
    layout.operand[A64K_Y] = y;
    layout.operand[A64K_A] = a;
    layout.operand[A64K_B] = b;
    const a64k_status status = a64k_lay_out(&layout, A64K_NO_AXIS);
    const bool copies_onto_itself = !map->kernel && y->data == a->data;
    if (status != A64K_OK || layout.elements == 0 || copies_onto_itself)
        return status;
    if (layout.loops > 2)
        a64k_move_loop(&layout, choose_rows(&layout), 1);

    a64k_walk walk;
    a64k_start_walk(&walk, &layout, a64k_share_lines(layout.elements, y->type, part),
                    A64K_MAP_OPERANDS);
    while (a64k_seek_panel(&walk, &layout, A64K_MAP_OPERANDS))
        run_panels(map, &layout, &walk);
    return A64K_OK;
}
