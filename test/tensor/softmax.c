/* a64k_softmax against a naive loop over every row, with every option. */
#include "test/tensor/softmax_reference.h"

#include <math.h>
#include <string.h>

/* Often some -inf, at times little else, and rarely a NaN or +inf. */
static void fill(random_state *random, const a64k_tensor *view, double range) {
    const double offset = one_in(random, 8) ? random_between(random, -300, 300) : 0;
    fill_between(random, view, offset - range, offset + range);
    if (size_of(view->type) == 1)
        return;
    const size_t count = element_count(view);
    const size_t excluded = one_in(random, 2) ? 0 : one_in(random, 4) ? 3 * count : count / 4 + 1;
    for (size_t i = 0; i <= excluded; i++) {
        char *element = element_at(view, view, random_below(random, count));
        if (i < excluded)
            store_value(view->type, element, 0, -INFINITY);
        else if (one_in(random, 10))
            store_value(view->type, element, 0, one_in(random, 2) ? NAN : INFINITY);
    }
}

static float random_factor(random_state *random, double most) {
    if (one_in(random, 2))
        return 1;
    return (float)random_between(random, one_in(random, 3) ? -most : most / 16, most);
}

static const a64k_tensor *add_operand(random_state *random, call *c, int operand, shape extents) {
    const a64k_type type = random_below(random, FLOAT_TYPES);
    c->view[operand] = random_view(random, arenas[operand], type, random_broadcast(random, extents),
                                   FOR_INPUT, &c->view[Y].tensor);
    return &c->view[operand].tensor;
}

static void add_options(random_state *random, call *c, shape full) {
    a64k_softmax_options *options = &c->options;
    const bool quantises = size_of(c->view[Y].tensor.type) == 1;
    options->scale = random_factor(random, size_of(c->view[X].tensor.type) == 1 ? 0.1 : 2);
    options->out_scale = random_factor(random, quantises ? 600 : 4);
    options->out_zero_point = quantises ? (int32_t)random_below(random, 400) - 200 : 0;
    if (one_in(random, 12) && !quantises && c->view[X].start != c->view[Y].start)
        options->mask = &c->view[Y].tensor;
    else if (!one_in(random, 3))
        options->mask = add_operand(random, c, MASK, full);
    full.extent[options->axis] = 1;
    if (options->mask)
        fill(random, options->mask, 4);
    if (options->mask && one_in(random, 2)) {
        options->slope = add_operand(random, c, SLOPE, full);
        fill_between(random, options->slope, -1, 1);
        if (one_in(random, 4))
            store_value(options->slope->type, options->slope->data, 0, 0);
    }
    if (one_in(random, 3)) {
        options->sink = add_operand(random, c, SINK, full);
        fill(random, options->sink, 10);
    }
}

static void check_random_call(uint64_t seed) {
    random_state random = {seed};
    const shape full = random_shape(&random, 1, one_in(&random, 8) ? MAX_ELEMENTS : 600);
    const a64k_type type = one_in(&random, 2) ? A64K_F32 : random_below(&random, ALL_TYPES);
    call c = {.options = a64k_softmax_defaults((int)random_below(&random, (size_t)full.rank))};
    c.options.log = one_in(&random, 3);
    c.view[Y] = random_view(&random, arenas[Y], type, full, FOR_OUTPUT, NULL);
    c.view[X] = c.view[Y];
    if (!one_in(&random, 5))
        c.view[X] = random_view(&random, arenas[X],
                                one_in(&random, 3) ? random_below(&random, ALL_TYPES) : type, full,
                                FOR_INPUT, &c.view[Y].tensor);
    fill(&random, &c.view[X].tensor, one_in(&random, 6) ? 70 : 8);
    if (!one_in(&random, 4))
        add_options(&random, &c, full);
    check_softmax(&c, 2 + random_below(&random, one_in(&random, 4) ? 60 : 4), seed);
}

START_TEST(random_calls_match_the_naive_loop) {
    uint64_t seed = 0;
    FOR_EACH_FEATURE_SUBSET(features, FLOAT_FEATURES) {
        const unsigned calls = A64K_WITH_ASM ? 250 : 4000;
        for (unsigned i = 0; i < calls; i++)
            check_random_call(seed++ + 100000 * sve_bytes());
    }
}

START_TEST(a_row_has_the_same_bits_alone_as_among_others) {
    enum { ROWS = 9, MOST_COLUMNS = 150 };
    static float memory[3][ROWS * MOST_COLUMNS];
    static float among[ROWS * MOST_COLUMNS];
    for (uint64_t seed = 0; seed < 300; seed++) {
        random_state random = {seed};
        const a64k_type type = random_below(&random, FLOAT_TYPES);
        const int axis = (int)random_below(&random, 2);
        const size_t columns =
            2 + random_below(&random, one_in(&random, 2) ? 20 : MOST_COLUMNS - 2);
        const size_t extents[] = {axis ? ROWS : columns, axis ? columns : ROWS};
        a64k_tensor view[3];
        for (int k = Y; k <= MASK; k++) {
            view[k] = a64k_dense(memory[k], type, 2, extents);
            fill_between(&random, &view[k], -8, 8);
        }
        a64k_softmax_options options = a64k_softmax_defaults(axis);
        options.mask = one_in(&random, 2) ? &view[MASK] : NULL;
        options.log = one_in(&random, 3);
        ck_assert_int_eq(a64k_softmax(&view[Y], &view[X], &options, A64K_WHOLE), A64K_OK);
        memcpy(among, memory[Y], sizeof among);
        for (int k = Y; k <= MASK; k++)
            view[k].shape[1 - axis] = 1;
        fill_between(&random, &view[Y], 2, 3);
        ck_assert_int_eq(a64k_softmax(&view[Y], &view[X], &options, A64K_WHOLE), A64K_OK);
        expect(memcmp((char *)among, (char *)memory[Y], sizeof among) == 0, "seed %ju",
               (uintmax_t)seed);
    }
}

/* Rows with gaps between them and a lone row may take different routes. */
START_TEST(a_row_of_nan_has_the_same_bits_alone_too) {
    enum { ROWS = 3, STEP = 128 };
    static float x[ROWS * STEP], y[2][ROWS * STEP];
    const a64k_type type = _i / 2;
    a64k_softmax_options options = a64k_softmax_defaults(1);
    options.log = _i % 2;
    store_value(type, x, 0, NAN);
    store_value(type, x, STEP, INFINITY);
    store_value(type, x, 2 * STEP, -NAN);
    FOR_EACH_FEATURE_SUBSET(features, FLOAT_FEATURES | A64K_CPU_FHM) {
        for (size_t columns = 1; columns < STEP; columns = 3 * columns + 2) {
            a64k_tensor in = a64k_dense(x, type, 2, (size_t[]){ROWS, STEP});
            in.shape[1] = columns;
            a64k_tensor out = in;
            out.data = y[0];
            expect(a64k_softmax(&out, &in, &options, A64K_WHOLE) == A64K_OK, "refused");
            out.data = y[1];
            for (a64k_part part = {0, ROWS}; part.index < ROWS; part.index++)
                expect(a64k_softmax(&out, &in, &options, part) == A64K_OK, "refused");
            expect(memcmp((char *)y[0], (char *)y[1], sizeof y[0]) == 0, "features %x, %zu columns",
                   features, columns);
        }
    }
}

START_TEST(eight_bit_outputs_round_to_even_then_offset_and_saturate) {
    static const struct {
        float out_scale;
        int32_t zero_point;
        int want_s8, want_u8;
    } cases[] = {
        {5, 0, 2, 2},
        {7, 0, 4, 4},
        {5, 1, 3, 3},
        {-5, 0, -2, 0},
        {600, 0, 127, 255},
        {600, -200, 100, 100},
        {-600, 0, -128, 0},
        {2, INT32_MAX, 127, 255},
        {-2, INT32_MIN, -128, 0},
        {1e30F, INT32_MIN, 127, 255},
    };
    const size_t two = 2;
    const a64k_tensor x = a64k_dense((float[]){0, 0}, A64K_F32, 1, &two);
    for (size_t i = 0; i < 2 * A64K_COUNT(cases); i++) {
        uint8_t bytes[2];
        const a64k_tensor y = a64k_dense(bytes, i % 2 ? A64K_U8 : A64K_S8, 1, &two);
        a64k_softmax_options options = a64k_softmax_defaults(0);
        options.out_scale = cases[i / 2].out_scale;
        options.out_zero_point = cases[i / 2].zero_point;
        /* A tie may go either way if the result is an ULP away from one half. */
        float half[2] = {0};
        const a64k_tensor unscaled = a64k_dense(half, A64K_F32, 1, &two);
        const a64k_softmax_options plain = a64k_softmax_defaults(0);
        ck_assert_int_eq(a64k_softmax(&unscaled, &x, &plain, A64K_WHOLE), A64K_OK);
        ck_assert_int_eq(a64k_softmax(&y, &x, &options, A64K_WHOLE), A64K_OK);
        const int want = i % 2 ? cases[i / 2].want_u8 : cases[i / 2].want_s8;
        const bool tie = fmodf(options.out_scale, 2) != 0;
        ck_assert_int_le(fabs(value_at(&y, &y, 1) - want), tie && half[1] != 0.5F);
    }
}

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, map_arenas, NULL);
    tcase_add_test(tests, random_calls_match_the_naive_loop);
    tcase_add_test(tests, a_row_has_the_same_bits_alone_as_among_others);
    tcase_add_loop_test(tests, a_row_of_nan_has_the_same_bits_alone_too, 0, 2 * FLOAT_TYPES);
    tcase_add_test(tests, eight_bit_outputs_round_to_even_then_offset_and_saturate);
}
