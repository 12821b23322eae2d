/* Tables, lookup and softmax of 8-bit data, against double precision and between guard pages. */
#include "test/support/suite.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { CAPACITY = 1 << 18, LEVELS = 256 };

static guarded_region inputs, outputs, tables;

static void map_regions(void) {
    inputs = guarded_map(CAPACITY);
    outputs = guarded_map(CAPACITY);
    tables = guarded_map(LEVELS);
}

static int level_of(a64k_type type, uint8_t byte) {
    return type == A64K_S8 ? (int8_t)byte : byte;
}

START_TEST(lookup_reads_the_table_at_every_length) {
    random_state random = {1};
    FOR_EACH_FEATURE_SUBSET(features, A64K_CPU_ASIMD) {
        a64k_lookup(NULL, NULL, 0, NULL);
        for (size_t n = 1; n < 700; n += 1 + n / 100 * 50) {
            uint8_t *table = guarded_array(tables, n / 2 % GUARD_SIDES, LEVELS);
            uint8_t *x = guarded_array(inputs, n % GUARD_SIDES, n);
            uint8_t *y = guarded_array(outputs, n % GUARD_SIDES, n);
            random_bytes(&random, table, LEVELS);
            for (size_t i = 0; i < n; i++)
                x[i] = (uint8_t)(n + 37 * i);
            a64k_lookup(y, x, n, table);
            for (size_t i = 0; i < n; i++)
                expect(y[i] == table[x[i]], "byte %zu of %zu is wrong", i, n);
            a64k_lookup(x, x, n, table);
            ck_assert_mem_eq(x, y, n);
        }
    }
}

START_TEST(a_table_is_the_function_quantised) {
    const a64k_type type = _i ? A64K_S8 : A64K_U8;
    const int least = _i ? INT8_MIN : 0;
    const a64k_quantization in = {0.0625F, least + 100};
    const a64k_quantization out = {1.0F / LEVELS, least};
    uint8_t table[LEVELS];
    ck_assert_int_eq(a64k_make_table(table, a64k_sigmoid_f32, type, in, out), A64K_OK);
    for (int q = least; q < least + LEVELS; q++) {
        const double steps = LEVELS / (1 + exp(-in.scale * (double)(q - in.zero_point)));
        ck_assert_double_eq_tol(level_of(type, table[(uint8_t)q]), fmin(steps, 255) + least,
                                0.5001);
    }
}

START_TEST(entries_round_to_even_and_saturate) {
    uint8_t table[LEVELS];
    const a64k_quantization unit = {1, 0};
    ck_assert_int_eq(a64k_make_table(table, a64k_neg_f32, A64K_S8, unit, (a64k_quantization){2, 1}),
                     A64K_OK);
    ck_assert(table[1] == 1 && (int8_t)table[3] == -1 && (int8_t)table[5] == -1 && table[255] == 1);
    ck_assert_int_eq(
        a64k_make_table(table, a64k_log_f32, A64K_S8, unit, (a64k_quantization){1e-30F, 7}),
        A64K_OK);
    ck_assert(table[255] == 7 && (int8_t)table[0] == INT8_MIN && table[1] == 7 &&
              table[2] == INT8_MAX);
    ck_assert_int_eq(a64k_make_table(table, a64k_neg_f32, A64K_U8,
                                     (a64k_quantization){1, INT32_MIN},
                                     (a64k_quantization){FLT_MAX, 9}),
                     A64K_OK);
    ck_assert(table[0] == 9 && table[255] == 9);
}

START_TEST(a_bad_table_is_refused_with_nothing_written) {
    uint8_t *forbidden = (uint8_t *)tables.end;
    const a64k_quantization unit = {1, 0};
    ck_assert_int_eq(a64k_make_table(NULL, a64k_exp_f32, A64K_S8, unit, unit), A64K_ERROR_ARGUMENT);
    ck_assert_int_eq(a64k_make_table(forbidden, NULL, A64K_S8, unit, unit), A64K_ERROR_ARGUMENT);
    ck_assert_int_eq(a64k_make_table(forbidden, a64k_exp_f32, A64K_F32, unit, unit),
                     A64K_ERROR_TYPE);
    static const float scales[] = {0, -0.0F, -1, INFINITY, NAN};
    for (size_t i = 0; i < A64K_COUNT(scales); i++) {
        const a64k_quantization bad = {scales[i], 0};
        ck_assert_int_eq(a64k_make_table(forbidden, a64k_exp_f32, A64K_U8, bad, unit),
                         A64K_ERROR_ARGUMENT);
        ck_assert_int_eq(a64k_make_table(forbidden, a64k_exp_f32, A64K_U8, unit, bad),
                         A64K_ERROR_ARGUMENT);
    }
}

static void softmax(a64k_type type, void *y, const void *x, size_t rows, size_t columns,
                    float scale) {
    if (type == A64K_S8)
        a64k_softmax_s8(y, x, rows, columns, scale);
    else
        a64k_softmax_u8(y, x, rows, columns, scale);
}

/* The manual allows 0.6 of a step. The tensor call needs the closer bound of f32 softmax. */
static void check_row(a64k_type type, const uint8_t *y, const uint8_t *x, size_t columns,
                      double scale) {
    int max = INT8_MIN;
    for (size_t i = 0; i < columns; i++)
        max = level_of(type, x[i]) > max ? level_of(type, x[i]) : max;
    double terms[LEVELS];
    for (int below = 0; below < LEVELS; below++)
        terms[below] = exp(-scale * below);
    double sum = 0;
    for (size_t i = 0; i < columns; i++)
        sum += terms[max - level_of(type, x[i])];
    for (size_t i = 0; i < columns; i++) {
        const double want = fmin(LEVELS * terms[max - level_of(type, x[i])] / sum, 255);
        const int got = level_of(type, y[i]) - (type == A64K_S8 ? INT8_MIN : 0);
        expect(fabs(got - want) <= 0.5 + want * 0x1p-19, "scale %g, element %zu of %zu: %d, not %g",
               scale, i, columns, got, want);
    }
}

START_TEST(softmax_is_within_half_a_step) {
    static const float scales[] = {FLT_TRUE_MIN, 1e-3F, 0.0625F, 0.21F, 1, 5.5F, 12, 70, FLT_MAX};
    const a64k_type type = _i ? A64K_S8 : A64K_U8;
    random_state random = {2};
    FOR_EACH_FEATURE_SUBSET(features, A64K_CPU_ASIMD) {
        softmax(type, NULL, NULL, 0, 5, 1);
        softmax(type, NULL, NULL, SIZE_MAX, 0, 1);
        for (size_t columns = 1; columns < 1200; columns += 1 + columns / 100 * 77) {
            const size_t rows = 1 + columns % 3;
            const float scale = scales[random_below(&random, A64K_COUNT(scales))];
            uint8_t *x = guarded_array(inputs, columns % GUARD_SIDES, rows * columns);
            uint8_t *y = guarded_array(outputs, columns % GUARD_SIDES, rows * columns);
            const size_t lowest = random_below(&random, LEVELS);
            const size_t range = 1 + random_below(&random, LEVELS);
            for (size_t i = 0; i < rows * columns; i++)
                x[i] = (uint8_t)(lowest + random_below(&random, range));
            x[random_below(&random, columns)] = (uint8_t)random_bits(&random);
            softmax(type, y, x, rows, columns, scale);
            for (size_t row = 0; row < rows; row++)
                check_row(type, y + row * columns, x + row * columns, columns, scale);
            softmax(type, x, x, rows, columns, scale);
            ck_assert_mem_eq(x, y, rows * columns);
        }
    }
}

/* The many small terms add up to as much as the one large one. */
START_TEST(a_long_row_loses_none_of_its_sum) {
    uint8_t *x = (uint8_t *)inputs.start;
    uint8_t *y = (uint8_t *)outputs.start;
    memset(x, 0, CAPACITY);
    x[CAPACITY / 3] = 200;
    const float scale = logf(CAPACITY) / 200;
    a64k_softmax_u8(y, x, 1, CAPACITY, scale);
    ck_assert_uint_eq(y[CAPACITY / 3], 128);
    check_row(A64K_U8, y, x, CAPACITY, scale);
}

#if A64K_WITH_ASM
static void call_all(uint8_t *bytes, size_t columns) {
    uint8_t table[LEVELS];
    const a64k_quantization huge = {1e30F, 0};
    if (a64k_make_table(table, a64k_sin_f32, A64K_S8, huge, huge) == A64K_OK)
        a64k_lookup(bytes, bytes, columns, table);
    a64k_softmax_u8(bytes, bytes, 2, columns, 0.1F);
}

START_TEST(the_abi_is_kept) {
    for (size_t columns = 5; columns < 1000; columns *= 5) {
        const abi_report report = ABI_CALL(call_all, (uintptr_t)inputs.start, columns);
        ck_assert_pstr_eq(report.broken, NULL);
        ck_assert_uint_lt(report.stack_bytes, STACK_LIMIT);
    }
}
#endif

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, map_regions, NULL);
    tcase_add_test(tests, lookup_reads_the_table_at_every_length);
    tcase_add_loop_test(tests, a_table_is_the_function_quantised, 0, 2);
    tcase_add_test(tests, entries_round_to_even_and_saturate);
    tcase_add_test(tests, a_bad_table_is_refused_with_nothing_written);
    tcase_add_loop_test(tests, softmax_is_within_half_a_step, 0, 2);
    tcase_add_test(tests, a_long_row_loses_none_of_its_sum);
#if A64K_WITH_ASM
    tcase_add_test(tests, the_abi_is_kept);
#endif
}
