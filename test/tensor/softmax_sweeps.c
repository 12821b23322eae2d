/* The shapes at which a64k_softmax changes its method, which random ones seldom hit. */
#include "test/tensor/softmax_reference.h"

#include <math.h>
#include <string.h>

/* A matrix whose last dimension is contiguous, with `gap` unused elements after each line. */
static const a64k_tensor *place(random_state *random, call *c, int operand, a64k_type type,
                                const size_t extents[2], size_t gap) {
    placed_view *view = &c->view[operand];
    view->bytes = (extents[0] * (extents[1] + gap) - gap) * size_of(type);
    view->start = guarded_array(arenas[operand], random_below(random, GUARD_SIDES), view->bytes);
    view->tensor = a64k_dense(memset(view->start, UNWRITTEN, view->bytes), type, 2, extents);
    view->tensor.stride[0] += (ptrdiff_t)(gap * size_of(type));
    if (operand != Y)
        fill_between(random, &view->tensor, -8, 8);
    return &view->tensor;
}

/* Gives about half of the rows a NaN, a +inf, nothing but -inf, or one entry among -inf. */
static void add_special_rows(random_state *random, const a64k_tensor *view, int axis) {
    if (size_of(view->type) == 1)
        return;
    for (size_t row = 0; row < view->shape[1 - axis]; row++) {
        enum { A_NAN, AN_INFINITY, EXCLUDED, LONE_ENTRY, KINDS };
        const size_t kind = random_below(random, 2 * (size_t)KINDS);
        char *first = (char *)view->data + (ptrdiff_t)row * view->stride[1 - axis];
        char *chosen =
            first + (ptrdiff_t)random_below(random, view->shape[axis]) * view->stride[axis];
        for (size_t i = 0; (kind == EXCLUDED || kind == LONE_ENTRY) && i < view->shape[axis]; i++)
            store_value(view->type, first + (ptrdiff_t)i * view->stride[axis], 0, -INFINITY);
        if (kind == A_NAN) /* a careless rounding to bf16 carries this payload into the sign */
            store_bits(view->type, chosen, 0,
                       one_in(random, 2) ? UINT32_MAX
                                         : UINT32_MAX >> (33 - 8 * size_of(view->type)));
        if (kind == AN_INFINITY || kind == LONE_ENTRY)
            store_value(view->type, chosen, 0, kind == LONE_ENTRY ? 3 : (double)INFINITY);
    }
}

static void add_operands(random_state *random, call *c, a64k_type y_type, a64k_type x_type,
                         const size_t extents[2], bool masked) {
    const size_t gap = one_in(random, 4) ? 1 + random_below(random, 3) : 0;
    const bool in_place = x_type == y_type && one_in(random, 3);
    const a64k_tensor *special = place(random, c, X, x_type, extents, gap);
    if (in_place)
        c->view[Y] = c->view[X];
    else
        place(random, c, Y, y_type, extents, gap);
    if (masked) {
        const bool own_type = size_of(x_type) > 1 && one_in(random, 2);
        const a64k_type type = own_type ? x_type : random_below(random, FLOAT_TYPES);
        c->options.mask = place(random, c, MASK, type, extents, gap);
        c->options.scale = 0.125F;
        special = one_in(random, 2) ? c->options.mask : special;
    }
    c->options.log = one_in(random, 3);
    add_special_rows(random, special, c->options.axis);
}

START_TEST(an_outer_axis_with_each_number_of_rows) {
    static const size_t lengths[] = {63, 64, 65, 100, 777, 1100, 5000};
    uint64_t seed = 100000 * sve_bytes();
    for (size_t rows = 1; rows <= 33; rows += rows == 17 ? 14 : 1)
        for (size_t i = 0; i < A64K_COUNT(lengths); i++) {
            /* At the long ones the types take turns, to keep the suite quick. */
            const size_t variants = lengths[i] <= 100 ? FLOAT_TYPES : 1;
            for (size_t variant = 0; variant < variants; variant++) {
                random_state random = {seed++};
                const a64k_type type = (rows + i + variant) % FLOAT_TYPES;
                call c = {.options = a64k_softmax_defaults(0)};
                add_operands(&random, &c, type, type, (size_t[]){lengths[i], rows},
                             one_in(&random, 2));
                check_softmax(&c, one_in(&random, 2) ? 2 : rows, seed - 1);
            }
        }
}

/* Around these widths a row stops fitting in the tile on the stack. */
START_TEST(long_rows_in_each_pair_of_types) {
    for (uint64_t seed = 0; seed < 4 * (uint64_t)ALL_TYPES * ALL_TYPES; seed++) {
        random_state random = {seed + 100000 * sve_bytes()};
        const a64k_type y_type = seed % ALL_TYPES;
        const a64k_type x_type = seed / ALL_TYPES % ALL_TYPES;
        const size_t extents[] = {1 + random_below(&random, 4), 300 + random_below(&random, 701)};
        call c = {.options = a64k_softmax_defaults(1)};
        add_operands(&random, &c, y_type, x_type, extents, one_in(&random, 2));
        if (size_of(x_type) == 1)
            c.options.scale = 0.05F;
        if (size_of(y_type) == 1)
            c.options.out_scale = c.options.log ? -8 : 4000;
        if (one_in(&random, 3))
            c.options.sink = place(&random, &c, SINK, A64K_F32, (size_t[]){extents[0], 1}, 0);
        check_softmax(&c, 2, seed);
    }
}

/* These are summed in pieces, even where y holds the logits. */
START_TEST(scaled_and_masked_rows_as_long_as_a_vocabulary) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        random_state random = {seed + 100000 * sve_bytes()};
        call c = {.options = a64k_softmax_defaults(1)};
        add_operands(&random, &c, A64K_F32, A64K_F32, (size_t[]){1, 33000}, seed);
        c.options.scale = 0.3F;
        c.options.log = seed;
        check_softmax(&c, 1, seed);
    }
}

/* A product that overflows must not turn the other operand's -inf into NaN. */
START_TEST(minus_infinity_excludes_an_entry_whose_other_term_overflows) {
    static const size_t lengths[] = {2, 100, 1000};
    static float x[1000], mask[1000], y[1000];
    for (size_t variant = 0; variant < 8 * A64K_COUNT(lengths); variant++) {
        const size_t length = lengths[variant / 8], one = 1;
        const bool in_mask = variant & 1;
        const a64k_type type = variant & 2 ? A64K_F32 : A64K_BF16;
        const float factor = variant & 4 ? 2 : -2;
        for (size_t i = 0; i < length; i++) {
            store_value(type, in_mask ? mask : x, i, i ? -INFINITY : 0);
            store_value(type, in_mask ? x : mask, i, i ? factor * 1.5e38 : 0);
        }
        const a64k_tensor views[] = {
            a64k_dense(y, A64K_F32, 1, &length), a64k_dense(x, type, 1, &length),
            a64k_dense(mask, type, 1, &length), a64k_dense(&factor, A64K_F32, 1, &one)};
        a64k_softmax_options options = a64k_softmax_defaults(0);
        options.scale = factor;
        options.mask = &views[2];
        options.slope = &views[3];
        ck_assert_int_eq(a64k_softmax(&views[0], &views[1], &options, A64K_WHOLE), A64K_OK);
        for (size_t i = 0; i < length; i++)
            expect(y[i] == (i ? 0.0F : 1.0F), "variant %zu: element %zu is %g", variant, i, y[i]);
    }
}

/* The stride of an extent of 1 may be anything, and so may not decide a route. */
START_TEST(a_slice_of_extent_one_has_the_bits_of_the_whole) {
    enum { MOST = 3 * 70 * 9 };
    static float memory[4][MOST];
    for (uint64_t seed = 0; seed < 200; seed++) {
        random_state random = {seed};
        const a64k_type type = one_in(&random, 2) ? A64K_F32 : random_below(&random, FLOAT_TYPES);
        const ptrdiff_t size = (ptrdiff_t)size_of(type), strides[] = {0, size, -size, 20, 4096};
        const size_t extents[] = {1 + random_below(&random, 3), 2 + random_below(&random, 69),
                                  1 + random_below(&random, 9)};
        a64k_tensor view[3];
        for (int k = Y; k <= MASK; k++) {
            view[k] = a64k_dense(memory[k], type, 3, extents);
            if (k != Y && one_in(&random, 3)) { /* the inner dimension comes first in memory */
                view[k].stride[2] =
                    view[k].stride[0] / (ptrdiff_t)extents[2] * (ptrdiff_t)extents[0];
                view[k].stride[1] = size * (ptrdiff_t)extents[0];
                view[k].stride[0] = size;
            }
            fill_between(&random, &view[k], -8, 8);
        }
        a64k_softmax_options options = a64k_softmax_defaults(1);
        options.mask = one_in(&random, 2) ? &view[MASK] : NULL;
        options.scale = one_in(&random, 2) ? 0.3F : 1;
        options.log = one_in(&random, 3);
        ck_assert_int_eq(a64k_softmax(&view[Y], &view[X], &options, A64K_WHOLE), A64K_OK);

        for (size_t row = 0; row < extents[0] * extents[2]; row++) {
            a64k_tensor slice[3];
            for (int k = Y; k <= MASK; k++) {
                slice[k] = view[k];
                slice[k].data = (char *)memory[k == Y ? 3 : k] +
                                (ptrdiff_t)(row / extents[2]) * view[k].stride[0] +
                                (ptrdiff_t)(row % extents[2]) * view[k].stride[2];
                for (int i = 0; i < 3; i += 2) {
                    slice[k].shape[i] = 1;
                    slice[k].stride[i] = strides[random_below(&random, A64K_COUNT(strides))];
                }
            }
            options.mask = options.mask ? &slice[MASK] : NULL;
            ck_assert_int_eq(a64k_softmax(&slice[Y], &slice[X], &options, A64K_WHOLE), A64K_OK);
        }
        expect(memcmp((char *)memory[3], (char *)memory[Y], element_count(&view[Y]) * size) == 0,
               "seed %ju", (uintmax_t)seed);
    }
}

/* Log-probabilities as small as 1e-30, on every route. */
START_TEST(a_confident_class_keeps_its_log_probability) {
    static const size_t lengths[] = {2, 3, 21, 70, 300, 700};
    for (uint64_t seed = 0; seed < 30 * A64K_COUNT(lengths); seed++) {
        random_state random = {seed};
        const a64k_type type = one_in(&random, 2) ? A64K_F32 : random_below(&random, FLOAT_TYPES);
        const int axis = (int)random_below(&random, 2);
        const size_t columns = lengths[seed % A64K_COUNT(lengths)],
                     rows = 1 + random_below(&random, 9);
        const size_t extents[] = {axis ? rows : columns, axis ? columns : rows};
        call c = {.options = a64k_softmax_defaults(axis)};
        c.options.log = true;
        c.options.out_scale = one_in(&random, 4) ? 2 : 1;
        place(&random, &c, Y, one_in(&random, 4) ? A64K_F32 : type, extents,
              random_below(&random, 2));
        const a64k_tensor *x = place(&random, &c, X, type, extents, 0);
        for (size_t row = 0; row < rows; row++) {
            const double lead = random_between(&random, 10, 80);
            for (int ties = one_in(&random, 4); ties >= 0; ties--)
                store_value(type,
                            (char *)x->data + (ptrdiff_t)row * x->stride[1 - axis] +
                                (ptrdiff_t)random_below(&random, columns) * x->stride[axis],
                            0, lead);
        }
        if (one_in(&random, 4))
            c.options.sink = place(&random, &c, SINK, A64K_F32, (size_t[]){1, 1}, 0);
        check_softmax(&c, 2, seed);
    }
}

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, map_arenas, NULL);
    tcase_add_test(tests, an_outer_axis_with_each_number_of_rows);
    tcase_add_test(tests, long_rows_in_each_pair_of_types);
    tcase_add_test(tests, scaled_and_masked_rows_as_long_as_a_vocabulary);
    tcase_add_test(tests, minus_infinity_excludes_an_entry_whose_other_term_overflows);
    tcase_add_test(tests, a_confident_class_keeps_its_log_probability);
    tcase_add_test(tests, a_slice_of_extent_one_has_the_bits_of_the_whole);
}
