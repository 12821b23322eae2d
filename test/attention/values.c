/* Attention on the values that a fused kernel can get wrong. */
#include "test/attention/problem.h"

#include <float.h>
#include <math.h>
#include <string.h>

static problem p;

static const double non_finite[] = {NAN, INFINITY, -INFINITY};

static size_t count_finite_rows(void) {
    size_t count = 0;
    for (size_t head = 0; head < p.q.shape[1]; head++)
        for (size_t query = 0; query < p.sizes.queries; query++)
            count += isfinite(get(&p.y.tensor, 0, head, query, 0)) != 0;
    return count;
}

START_TEST(an_unwritten_cache_has_no_effect) {
    pose(&p, (attention_sizes){1, 1, 3, 2, 300, 12, 12}, _i, false, 1);
    add_mask(&p, A64K_F16, NULL);
    for (size_t key = 0; key < 300; key++)
        for (size_t query = 0; query < 2; query++)
            if (key < 5 || key % 7 == 3 || key > 140)
                set(&p.mask, 0, 0, query, key, -INFINITY);
    check(&p);
    float clean[3 * 2 * 12];
    memcpy(clean, p.y.start, sizeof clean);
    for (size_t key = 0; key < 300; key++)
        if (get(&p.mask, 0, 0, 0, key) == -INFINITY) {
            set_position(&p.k, key, non_finite[key % 3]);
            set_position(&p.v, key, non_finite[key / 3 % 3]);
        }
    run(&p, 1);
    ck_assert_mem_eq(p.y.start, clean, sizeof clean);
}

/* The last three of 10 queries see key 130. The others share their blocks, and keep their bits. */
START_TEST(a_bad_key_spoils_only_the_rows_that_see_it) {
    for (size_t i = 0; i < 8; i++) {
        pose(&p, (attention_sizes){1, 1, 1, 10, 133, 8, 12}, _i, false, i);
        p.options.causal = i % 2;
        if (!p.options.causal) {
            add_mask(&p, A64K_F32, NULL);
            for (size_t query = 0; query < 7; query++)
                set(&p.mask, 0, 0, query, 130, -INFINITY);
        }
        run(&p, 1);
        float clean[7 * 12];
        memcpy(clean, p.y.start, sizeof clean);
        if (i < 6)
            set_position(&p.v, 130, non_finite[i / 2]);
        else
            set_position(&p.k, 130, NAN);
        check(&p);
        ck_assert_uint_eq(count_finite_rows(), 7);
        ck_assert_mem_eq(p.y.start, clean, sizeof clean);
    }
}

START_TEST(a_bad_query_mask_slope_or_sink_spoils_only_its_row) {
    const size_t each_query[] = {1, 1, 9, 1};
    pose(&p, (attention_sizes){1, 1, 1, 9, 150, 8, 8}, _i, false, 1);
    add_mask(&p, _i, NULL);
    add_slope(&p, each_query, -2, -1);
    add_sink(&p, each_query, 0, 1);
    set(&p.q, 0, 0, 0, 5, NAN);
    set(&p.mask, 0, 0, 1, 3, NAN);
    set(&p.mask, 0, 0, 2, 3, INFINITY);
    set(&p.mask, 0, 0, 3, 149, INFINITY);
    set(&p.slope, 0, 0, 4, 0, NAN);
    set(&p.sink, 0, 0, 5, 0, NAN);
    set(&p.sink, 0, 0, 6, 0, INFINITY);
    set(&p.sink, 0, 0, 7, 0, -INFINITY);
    check(&p);
    ck_assert_uint_eq(count_finite_rows(), 2);
}

START_TEST(rows_with_no_visible_key_are_zeros) {
    for (size_t keys = 0; keys <= 3; keys += 3) {
        pose(&p, (attention_sizes){1, 1, 2, 6, keys, 8, 8}, _i, false, 1);
        p.options.causal = true;
        add_mask(&p, A64K_F16, NULL);
        for (size_t key = 0; key < keys; key++)
            set(&p.mask, 0, 0, 4, key, -INFINITY);
        if (keys == 0)
            p.k.data = p.v.data = p.mask.data = NULL;
        check(&p);
        ck_assert(get(&p.y.tensor, 0, 1, 4, 7) == 0 &&
                  get(&p.log_sum.tensor, 0, 1, 4, 0) == -INFINITY);
        add_sink(&p, NULL, -3, 3);
        check(&p);
    }
}

/* As frameworks that have no -inf in their masks write them. */
START_TEST(a_mask_of_the_lowest_finite_value_hides_nothing) {
    pose(&p, (attention_sizes){1, 1, 1, 1, 140, 8, 8}, _i, false, 1);
    add_mask(&p, A64K_F32, NULL);
    set_position(&p.mask, 0, -FLT_MAX);
    for (size_t key = 0; key < 140; key++)
        set_position(&p.v, key, key % 2 ? 3 : 1);
    run(&p, 1);
    ck_assert_double_eq_tol(get(&p.y.tensor, 0, 0, 0, 0), 2, 1e-5);
}

START_TEST(q_may_lie_beyond_the_range_of_f16) {
    static const double sizes[] = {1e-30, 1e-8, 300, 7e4, 1e9, 1e30};
    for (size_t i = 0; i < A64K_COUNT(sizes); i++) {
        pose(&p, (attention_sizes){1, 1, 3, 1, 20, 16, 8}, _i, false, i);
        for (size_t channel = 0; channel < 48; channel++)
            ((float *)p.q.data)[channel] *= (float)sizes[i];
        p.options.scale /= (float)sizes[i];
        check(&p);

        /* One element is huge, where every key has 0, and the small ones must still count. */
        pose(&p, p.sizes, _i, false, i);
        set(&p.q, 0, 1, 0, 9, sizes[i]);
        for (size_t key = 0; key < 20; key++)
            set(&p.k, 0, 0, key, 9, 0);
        check(&p);
        check_parts(&p, 3);
    }
}

START_TEST(a_tiny_q_counts_against_huge_keys) {
    pose(&p, (attention_sizes){1, 1, 1, 1, 2, 1024, 8}, _i, false, 1);
    set_position(&p.k, 0, 65280);
    set_position(&p.k, 1, -65280);
    for (int exponent = -34; exponent < -20; exponent++) {
        set_position(&p.q, 0, ldexp(0.99, exponent));
        check(&p);
    }
}

START_TEST(scales_and_softcaps_of_any_size) {
    static const float factors[] = {1e-44F, 1e-30F, 1e-3F, 50, 1e30F, FLT_MAX};
    for (size_t i = 0; i < A64K_COUNT(factors); i++) {
        pose(&p, (attention_sizes){1, 1, 2, 1, 20, 8, 8}, _i, false, i);
        p.options.softcap = factors[i];
        check(&p);
        p.options.softcap = 0;
        p.options.scale = fminf(factors[i], 1e30F);
        check(&p);
    }
}

START_TEST(sums_of_values_may_overflow_f16) {
    pose(&p, (attention_sizes){1, 1, 2, 1, 300, 8, 8}, _i, false, 1);
    p.options.scale = 1e-3F;
    for (size_t key = 0; key < 300; key++)
        set_position(&p.v, key, 60000);
    check(&p);
}

/* Only the faint keys have a value. The mask makes them faint, so A lends the bound nothing. */
START_TEST(faint_weights_count) {
    for (size_t i = 0; i < 48; i++) {
        const size_t strong = i % 2 ? 0 : 135;
        pose(&p, (attention_sizes){1, 1, 1, 1, 140, 8, 8}, _i, false, 1);
        add_mask(&p, A64K_F32, NULL);
        set_position(&p.q, 0, 0);
        set_position(&p.mask, 0, -M_LN2 * (31.99 - (double)i / 16));
        set(&p.mask, 0, 0, 0, strong, 0);
        for (size_t key = 0; key < 140; key++)
            set_position(&p.v, key, key == strong ? 0 : 1000);
        if (i % 3 == 0)
            add_sink(&p, NULL, 20, 20);
        check(&p);
    }
}

/* The maximum rises in every tile: so slowly that all keys count, or fast. No error cancels, since
 * the values are positive. */
START_TEST(a_maximum_that_rises_through_100000_keys) {
    pose(&p, (attention_sizes){1, 1, 2, 1, 100000, 1, 1}, _i, false, 1);
    add_mask(&p, A64K_F32, NULL);
    add_slope(&p, NULL, 0, 0);
    set(&p.slope, 0, 0, 0, 0, 1e-5);
    set(&p.slope, 0, 1, 0, 0, 1e-2);
    set_position(&p.q, 0, 0);
    const uint32_t early = bits_of_value(_i, 1.7), late = bits_of_value(_i, 0.1);
    for (size_t key = 0; key < 100000; key++) {
        ((float *)p.mask.data)[key] = (float)key - 100000;
        store_bits(_i, p.v.data, key, key < 30000 ? early : late);
    }
    check(&p);
}

/* Adding the same number again and again rounds the same way each time. */
START_TEST(equal_weights_and_values_of_100000_keys) {
    enum { KEYS = 100000 };
    pose(&p, (attention_sizes){1, 1, 1, 1, 1, 1, 16}, A64K_F32, false, 1);
    set_position(&p.k, 0, 0);
    p.k.shape[2] = p.v.shape[2] = KEYS;
    p.k.stride[2] = p.v.stride[2] = 0;
    run(&p, 1);
    for (size_t i = 0; i < 16; i++) {
        const double value = get(&p.v, 0, 0, 0, i);
        ck_assert_double_eq_tol(get(&p.y.tensor, 0, 0, 0, i), value, 0x1p-16 * fabs(value));
    }
}

/* As the manual does it. The reference then judges the merged result against all the keys. */
START_TEST(keys_may_be_divided_and_merged) {
    enum { HEADS = 3, WIDTH = 8, PIECES = 4 };
    static const size_t starts[PIECES + 1] = {0, 100, 100, 270, 300};
    float y[PIECES][HEADS][WIDTH], log_sums[HEADS][PIECES], weights[HEADS][PIECES];
    pose(&p, (attention_sizes){1, 1, HEADS, 1, 300, 16, WIDTH}, _i, false, 1);
    add_sink(&p, NULL, 4, 7);
    for (size_t i = 0; i < PIECES; i++) {
        const a64k_tensor own_y = a64k_dense(y[i], A64K_F32, 4, p.y.tensor.shape);
        const a64k_tensor log_sum = {
            &log_sums[0][i], A64K_F32, 4, {1, HEADS, 1, 1}, {0, sizeof log_sums[0]}};
        a64k_tensor k = p.k, v = p.v;
        k.data = element_of(&k, 0, 0, starts[i], 0);
        v.data = element_of(&v, 0, 0, starts[i], 0);
        k.shape[2] = v.shape[2] = starts[i + 1] - starts[i];
        a64k_attention_options options = p.options;
        options.log_sum = &log_sum;
        options.sink = i == 0 ? options.sink : NULL;
        ck_assert_int_eq(a64k_attention(&own_y, &p.q, &k, &v, &options, A64K_WHOLE), A64K_OK);
    }
    a64k_softmax_f32(weights[0], log_sums[0], HEADS, PIECES);
    for (size_t head = 0; head < HEADS; head++)
        for (size_t channel = 0; channel < WIDTH; channel++) {
            float sum = 0;
            for (size_t i = 0; i < PIECES; i++)
                sum += weights[head][i] * y[i][head][channel];
            set(&p.y.tensor, 0, head, 0, channel, sum);
        }
    p.options.log_sum = NULL;
    ck_assert_double_le(worst_attention_error(&p.y.tensor, &p.q, &p.k, &p.v, &p.options).share, 1);
}

START_TEST(flush_to_zero_keeps_the_bound) {
    pose(&p, (attention_sizes){1, 1, 5, 2, 140, 16, 16}, _i, false, 1);
    p.options.causal = true;
    set_flush_to_zero(true);
    run(&p, 1);
    set_flush_to_zero(false);
    ck_assert_double_le(worst_attention_error(&p.y.tensor, &p.q, &p.k, &p.v, &p.options).share, 1);
}

void add_tests(TCase *tests) {
    const TTest *const for_each_type[] = {an_unwritten_cache_has_no_effect,
                                          a_bad_key_spoils_only_the_rows_that_see_it,
                                          a_bad_query_mask_slope_or_sink_spoils_only_its_row,
                                          rows_with_no_visible_key_are_zeros,
                                          a_mask_of_the_lowest_finite_value_hides_nothing,
                                          q_may_lie_beyond_the_range_of_f16,
                                          a_tiny_q_counts_against_huge_keys,
                                          scales_and_softcaps_of_any_size,
                                          sums_of_values_may_overflow_f16,
                                          faint_weights_count,
                                          keys_may_be_divided_and_merged,
                                          flush_to_zero_keeps_the_bound};
    tcase_add_unchecked_fixture(tests, map_operands, NULL);
    for (size_t i = 0; i < A64K_COUNT(for_each_type); i++)
        tcase_add_loop_test(tests, for_each_type[i], 0, FLOAT_TYPES);
    tcase_add_test(tests, equal_weights_and_values_of_100000_keys);
    /* bf16 has the sums and the step of f32, and a wider bound. */
    tcase_add_loop_test(tests, a_maximum_that_rises_through_100000_keys, A64K_F32, A64K_F16 + 1);
}
