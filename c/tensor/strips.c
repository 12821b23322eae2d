#include "c/tensor/strips.h"

#include "c/tensor/strip_plan.h"

#if A64K_WITH_ASM
enum {
    MAX_LANES = 8,
    BLOCK_BYTES = 16384 /* the kernels pass over a block several times, so it must stay in cache */
};

A64K_INLINE a64k_strip_panel current_panel(const a64k_layout *layout, const a64k_walk *walk,
                                           bool s_is_b) {
    return (a64k_strip_panel){a64k_panel_plane(walk, layout, A64K_Y),
                              a64k_panel_plane(walk, layout, s_is_b ? A64K_A : A64K_B),
                              a64k_panel_plane(walk, layout, s_is_b ? A64K_B : A64K_A),
                              walk->rows,
                              walk->columns,
                              s_is_b};
}

/* Moves the panel to the walk's, which is alike. */
A64K_INLINE void follow_walk(a64k_strip_panel *p, const a64k_walk *walk) {
    p->y.data = walk->data[A64K_Y];
    p->x.data = walk->data[p->s_is_b ? A64K_A : A64K_B];
    p->s.data = walk->data[p->s_is_b ? A64K_B : A64K_A];
}

/* Runs the kernel on `count` of its own rows, from row `first` of the panel. */
A64K_INLINE void run_block(a64k_strip_plan plan, const a64k_strip_panel *p, size_t first,
                           size_t count) {
    const ptrdiff_t joined = (ptrdiff_t)plan.joined;
    plan.kernel(a64k_plane_at(&p->y, first, 0).data, a64k_plane_at(&p->x, first, 0).data,
                a64k_plane_at(&p->s, first, 0).data, count, p->columns * plan.joined,
                p->y.row_step * joined, p->x.row_step * joined, p->s.row_step * joined);
}

/* The rows that are too few to join take a call each. */
A64K_INLINE void run_last_rows(const a64k_forms *forms, const a64k_strip_panel *p, size_t first) {
    a64k_kernel *kernel = a64k_is_row(&p->s) ? forms->dense : forms->scalar[p->s_is_b];
    for (size_t row = first; row < p->rows; row++) {
        const char *x = a64k_plane_at(&p->x, row, 0).data;
        const char *s = a64k_plane_at(&p->s, row, 0).data;
        kernel(a64k_plane_at(&p->y, row, 0).data, p->s_is_b ? x : s, p->s_is_b ? s : x, p->columns);
    }
}

/* Packs rows of the plane into `long_row`. */
A64K_INLINE char *write_out(char *long_row, a64k_plane plane, size_t rows, size_t columns) {
    const a64k_plane packed = a64k_packed_plane(long_row, plane.type, columns);
    a64k_copy_plane(&packed, &plane, rows, columns);
    return long_row;
}

/* For panels that are joined or large. Out of line, so that the others' loop stays in registers. */
static __attribute__((noinline)) void run_in_blocks(const a64k_operation *operation,
                                                    a64k_strip_plan plan, const a64k_layout *layout,
                                                    a64k_walk *walk, bool s_is_b) {
    a64k_strip_panel p = current_panel(layout, walk, s_is_b);
    const size_t rows = p.rows & ~(plan.joined - 1);
    const size_t height = rows * a64k_row_bytes(&p) <= BLOCK_BYTES
                              ? rows
                              : BLOCK_BYTES / a64k_row_bytes(&p) / MAX_LANES * MAX_LANES;
    const bool joins_s = plan.joined > 1 && a64k_is_row(&p.s);
    const bool joins_x = plan.joined > 1 && a64k_is_row(&p.x);
    do {
        follow_walk(&p, walk);
        if (joins_s)
            p.s.data =
                write_out(operation->tiles, a64k_plane_at(&p.s, 0, 0), plan.joined, p.columns);
        else if (joins_x)
            p.x.data =
                write_out(operation->tiles, a64k_plane_at(&p.x, 0, 0), plan.joined, p.columns);
        for (size_t row = 0; row < rows; row += height)
            run_block(plan, &p, row, a64k_min(height, rows - row) >> __builtin_ctzl(plan.joined));
        run_last_rows(operation->forms, &p, rows);
    } while (a64k_next_alike_panel(walk, layout, A64K_PLANES));
}

/* Whether the panel is one of many small ones along loop 2 that share their s. */
A64K_INLINE bool is_worth_flattening(const a64k_strip_panel *p, const a64k_layout *layout,
                                     const a64k_walk *walk) {
    enum { MANY_PANELS = 8 };
    const ptrdiff_t bytes = (ptrdiff_t)a64k_row_bytes(p);
    return walk->whole <= walk->after.count && walk->run[2] >= MANY_PANELS &&
           layout->loop[2].step[p->s_is_b ? A64K_B : A64K_A] == 0 && p->y.row_step == bytes &&
           p->x.row_step == bytes && walk->whole >= a64k_strip_lanes(p) &&
           walk->whole * a64k_type_size(p->s.type) <= A64K_LONG_ROW_BYTES;
}

/* Makes each panel one row, so that loop 2 can be the kernel's rows. */
static __attribute__((noinline)) void run_flattened(a64k_strip_kernel *row_kernel, char *long_row,
                                                    const a64k_layout *layout, a64k_walk *walk,
                                                    bool s_is_b) {
    const ptrdiff_t *step = layout->loop[2].step;
    do {
        const a64k_strip_panel p = current_panel(layout, walk, s_is_b);
        const size_t panels =
            a64k_take_panels(walk, layout, BLOCK_BYTES / sizeof(float), A64K_PLANES);
        row_kernel(p.y.data, p.x.data,
                   write_out(long_row, a64k_plane_at(&p.s, 0, 0), p.rows, p.columns), panels,
                   walk->whole, step[A64K_Y], step[s_is_b ? A64K_A : A64K_B], 0);
    } while (a64k_next_alike_panel(walk, layout, A64K_PLANES));
}

A64K_INLINE bool run(const a64k_operation *operation, const a64k_layout *layout, a64k_walk *walk,
                     bool s_is_b) {
    a64k_strip_panel p = current_panel(layout, walk, s_is_b);
    const a64k_strip_forms *forms = a64k_strip_forms_for(operation->op, &p);
    if (!forms)
        return false;
    if (is_worth_flattening(&p, layout, walk)) {
        run_flattened(forms->row, operation->tiles, layout, walk, s_is_b);
        return true;
    }
    const a64k_strip_plan plan = a64k_plan_strips(forms, &p);
    if (!plan.kernel)
        return false;
    if (plan.joined > 1 || p.rows * a64k_row_bytes(&p) > BLOCK_BYTES) {
        run_in_blocks(operation, plan, layout, walk, s_is_b);
        return true;
    }
    do {
        follow_walk(&p, walk);
        run_block(plan, &p, 0, p.rows);
    } while (a64k_next_alike_panel(walk, layout, A64K_PLANES));
    return true;
}

A64K_INLINE bool repeats(const a64k_layout *layout, int input) {
    return layout->loop[0].step[input] == 0 || layout->loop[1].step[input] == 0;
}

bool a64k_run_strips(const a64k_operation *operation, const a64k_layout *layout, a64k_walk *walk) {
    const bool s_is_b =
        layout->loop[0].step[A64K_A] != 0 && (repeats(layout, A64K_B) || !repeats(layout, A64K_A));
    return s_is_b ? run(operation, layout, walk, true) : run(operation, layout, walk, false);
}
#endif
