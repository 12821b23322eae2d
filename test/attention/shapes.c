/* Attention over every tail, the shapes of real models, and random mixes of layouts and options. */
#include "test/attention/problem.h"

#include <math.h>

static problem p;

/* As many parts as rows: each row is then computed alone. */
static void check_with_rows_alone(void) {
    check(&p);
    check_parts(&p, element_count(&p.log_sum.tensor));
}

START_TEST(every_tail_of_depth_and_width) {
    for (size_t channels = 1; channels <= 72; channels++) {
        pose(&p, (attention_sizes){1, 1, 1 + channels % 9, 1, 11, channels, 73 - channels}, _i,
             false, channels);
        check(&p);
    }
}

START_TEST(every_block_of_rows_with_every_tail_of_keys) {
    for (size_t rows = 1; rows <= 9; rows++)
        for (size_t keys = 1; keys <= 9; keys++) {
            pose(&p, (attention_sizes){1, 1, rows, 1, keys, 16, 56}, _i, false, 16 * rows + keys);
            check(&p);
            if (keys == 9)
                check_parts(&p, rows);
        }
}

START_TEST(every_length_of_mask) {
    for (size_t keys = 1; keys <= 148; keys += keys < 20 || keys > 124 ? 1 : 7) {
        pose(&p, (attention_sizes){1, 1, 1, 2, keys, 8, 8}, A64K_F16, false, keys);
        add_mask(&p, _i, NULL);
        set(&p.mask, 0, 0, 0, random_below(&p.random, keys), 3);
        for (size_t key = 0; key < keys; key++)
            if (one_in(&p.random, 3))
                set(&p.mask, 0, 0, key % 2, key, -INFINITY);
        check_with_rows_alone();
    }
}

START_TEST(rows_of_several_passes) {
    pose(&p, (attention_sizes){1, 2, 3, 23, 140, 8, 8}, _i, false, 1);
    p.options.causal = true;
    check(&p);
    check_parts(&p, 5);
}

/* The first queries end in the first segment of f32 keys, and some rows see nothing there. */
START_TEST(rows_of_several_segments) {
    pose(&p, (attention_sizes){1, 1, 1, 10, 8196, 2, 3}, A64K_F32, false, 1);
    p.options.causal = true;
    add_mask(&p, A64K_F16, NULL);
    for (size_t key = 0; key < 8192; key++)
        for (size_t query = 0; query < 9; query++)
            if (key > 50 || query == 3 || query == 8)
                store_bits(A64K_F16, p.mask.data, 8196 * query + key, 0xfc00);
    set(&p.mask, 0, 0, 7, 8193, 9);
    add_sink(&p, NULL, 0, 3);
    check_with_rows_alone();
}

START_TEST(the_channels_of_real_models_and_the_limits) {
    static const size_t channels[][3] = {{64, 64, 3},    {80, 80, 2},     {100, 100, 1},
                                         {128, 128, 33}, {192, 128, 7},   {256, 256, 5},
                                         {576, 512, 9},  {1024, 1024, 5}, {1023, 1017, 3}};
    for (size_t i = 0; i < A64K_COUNT(channels); i++) {
        const size_t *c = channels[i];
        pose(&p, (attention_sizes){1, 1, c[2], 1, 6, c[0], c[1]}, _i, false, i);
        p.options.softcap = i % 2 ? 0 : 30;
        check(&p);
    }
}

static size_t up_to(random_state *random, size_t most) {
    return 1 + random_below(random, most);
}

static void add_random_mask(void) {
    const shape full = {4, {p.sizes.batch, p.q.shape[1], p.sizes.queries, p.sizes.keys}};
    shape extents = random_broadcast(&p.random, full);
    if (!one_in(&p.random, 4))
        extents.extent[3] = p.sizes.keys;
    add_mask(&p, (a64k_type)random_below(&p.random, FLOAT_TYPES), extents.extent);
    const size_t run_length = up_to(&p.random, one_in(&p.random, 2) ? 3 : 150);
    const bool biased = one_in(&p.random, 2);
    bool hidden = one_in(&p.random, 2);
    for (size_t i = element_count(&p.mask); i-- > 0;) {
        hidden ^= one_in(&p.random, run_length + 1);
        const double bias = biased ? random_between(&p.random, -4, 4) : 0;
        store_value(p.mask.type, element_at(&p.mask, &p.mask, i), 0, hidden ? -INFINITY : bias);
    }
}

START_TEST(random_layouts_and_options) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        random_state random = {3 * seed + _i};
        const attention_sizes sizes = {up_to(&random, 2),
                                       up_to(&random, 2),
                                       up_to(&random, 3),
                                       up_to(&random, 4),
                                       up_to(&random, one_in(&random, 3) ? 280 : 24),
                                       up_to(&random, 18),
                                       up_to(&random, 18)};
        pose(&p, sizes, _i, true, random.seed);
        const shape rows = {4, {sizes.batch, p.q.shape[1], sizes.queries, 1}};
        p.options.causal = one_in(&random, 2);
        p.options.softcap = one_in(&random, 4) ? 1.5F : 0;
        if (one_in(&random, 4))
            p.options.scale = 3;
        if (!one_in(&random, 3))
            add_random_mask();
        if (p.options.mask && one_in(&random, 3))
            add_slope(&p, random_broadcast(&random, rows).extent, -1, 2);
        if (one_in(&random, 3))
            add_sink(&p, random_broadcast(&random, rows).extent, -3, 6);
        check(&p);
        check_parts(&p, 1 + up_to(&random, one_in(&random, 2) ? 4 : 60));
    }
}

START_TEST(the_stride_of_a_mask_changes_no_bit) {
    pose(&p, (attention_sizes){1, 1, 2, 1, 40, 8, 8}, A64K_F32, false, 1);
    add_mask(&p, _i, (size_t[]){1, 1, 2, 40});
    add_slope(&p, NULL, 0, 1);
    for (size_t key = 0; key < 40; key++) {
        set(&p.mask, 0, 0, 0, key, -0.37 * (double)key);
        set(&p.mask, 0, 0, 1, 39 - key, -0.37 * (double)key);
    }
    void *const last = element_of(&p.mask, 0, 0, 1, 39);
    p.mask.shape[2] = 1;
    check(&p);
    p.mask.data = last;
    p.mask.stride[3] *= -1;
    check_parts(&p, 1);
}

START_TEST(y_may_be_q) {
    pose(&p, (attention_sizes){1, 2, 4, 9, 12, 24, 24}, _i, false, 1);
    set(&p.q, 0, 1, 2, 3, 1e6); /* with FHM, this row is computed after the others are written */
    run(&p, 1);
    const placed_view apart = p.y;
    p.y.tensor = p.q;
    run(&p, 3);
    ck_assert_mem_eq(p.q.data, apart.start, apart.bytes);
}

START_TEST(parts_share_rows_and_causal_work_evenly) {
    static const attention_sizes sizes[] = {{1, 1, 8, 1, 4, 1, 1},
                                            {1, 3, 3, 1, 4, 1, 1},
                                            {1, 1, 1, 64, 64, 1, 1},
                                            {1, 3, 2, 48, 48, 1, 1}};
    enum { PARTS = 4 };
    pose(&p, sizes[_i], A64K_F32, false, 1);
    p.options.causal = true;
    size_t least = SIZE_MAX, most = 0;
    for (a64k_part part = {0, PARTS}; part.index < PARTS; part.index++) {
        float *y = p.y.tensor.data;
        const size_t rows = element_count(&p.y.tensor);
        for (size_t row = 0; row < rows; row++)
            y[row] = NAN;
        ck_assert_int_eq(a64k_attention(&p.y.tensor, &p.q, &p.k, &p.v, &p.options, part), A64K_OK);
        size_t pairs = 0;
        for (size_t row = 0; row < rows; row++)
            pairs += isnan(y[row]) ? 0 : row % p.sizes.queries + 1 + p.sizes.keys - p.sizes.queries;
        least = a64k_min(least, pairs);
        most = pairs > most ? pairs : most;
    }
    ck_assert_uint_le(most - least, p.sizes.keys);
}

/* The other tests take this CPU's best kernels. */
START_TEST(every_subset_of_features) {
    FOR_EACH_FEATURE_SUBSET(features, A64K_CPU_FHM | A64K_CPU_SVE) {
        pose(&p, (attention_sizes){1, 1, 3, 3, 131, 12, 9}, _i, false, features);
        p.options.causal = true;
        add_random_mask();
        add_sink(&p, NULL, 0, 3);
        check_with_rows_alone();
    }
}

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, map_operands, NULL);
    tcase_add_loop_test(tests, every_tail_of_depth_and_width, 0, FLOAT_TYPES);
    tcase_add_loop_test(tests, every_block_of_rows_with_every_tail_of_keys, 0, FLOAT_TYPES);
    tcase_add_loop_test(tests, every_length_of_mask, 0, FLOAT_TYPES);
    tcase_add_loop_test(tests, rows_of_several_passes, 0, FLOAT_TYPES);
    tcase_add_test(tests, rows_of_several_segments);
    tcase_add_loop_test(tests, the_channels_of_real_models_and_the_limits, 0, FLOAT_TYPES);
    tcase_add_loop_test(tests, random_layouts_and_options, 0, FLOAT_TYPES);
    tcase_add_loop_test(tests, the_stride_of_a_mask_changes_no_bit, 0, FLOAT_TYPES);
    tcase_add_loop_test(tests, y_may_be_q, 0, FLOAT_TYPES);
    tcase_add_loop_test(tests, parts_share_rows_and_causal_work_evenly, 0, 4);
    tcase_add_loop_test(tests, every_subset_of_features, 0, FLOAT_TYPES);
}
