/* The accuracy of every softmax kernel, over the range of logits and on very long rows. */
#include "test/dense/harness.h"

#include <math.h>

enum { LONGEST = 1 << 18 };

/* One for each of the short, medium and long paths. */
static const size_t path_widths[] = {3, 10, 40, 300};

typedef struct {
    const dense_function *function;
    a64k_type type;
    void *x, *y;
    random_state random;
} sweep;

static sweep new_sweep(int function_index) {
    const dense_function *function = &dense_functions[function_index];
    return (sweep){function,
                   function->in,
                   test_array(function->in, LONGEST),
                   test_array(function->in, LONGEST),
                   {function_index}};
}

static void expect_accurate_kernels(const sweep *s, size_t rows, size_t columns, bool flushing) {
    FOR_EACH_KERNEL(s->function)
        expect_accurate_rows(s->function, s->y, s->x, rows, columns, flushing);
}

START_TEST(every_kind_of_row) {
    sweep s = new_sweep(_i);
    for (size_t columns = 1; columns < 3000; columns += 1 + columns / 2) {
        const size_t rows = (1 + 200 / columns) * ROW_KINDS;
        for (size_t row = 0; row < rows; row++)
            fill_row(s.type, element_at(s.type, s.x, row * columns), columns, row % ROW_KINDS,
                     &s.random);
        expect_accurate_kernels(&s, rows, columns, false);
        if (columns < 500)
            expect_accurate_kernels(&s, rows, columns, true);
    }
}
END_TEST

/* Maxima of either sign in each binade from 1 up, and then the largest. */
static size_t list_maxima(sweep *s, double *maxima) {
    const double max = float_formats[s->type].max_finite;
    size_t count = 0;
    for (int exponent = 0; exponent <= ilogb(max); exponent++) {
        const int samples = exponent < 32 ? 8 : 1;
        for (int i = 0; i < samples; i++) {
            const double fraction = i < 2 ? 1 : random_between(&s->random, 1, 1.99);
            maxima[count++] =
                round_to(s->type, ldexp((i + exponent) % 2 ? fraction : -fraction, exponent));
        }
    }
    maxima[count++] = max;
    maxima[count++] = -max;
    return count;
}

START_TEST(logits_far_from_zero) {
    sweep s = new_sweep(_i);
    double maxima[512];
    const size_t rows = list_maxima(&s, maxima);
    const double lowest = -float_formats[s.type].max_finite;
    for (size_t i = 0; i < A64K_COUNT(path_widths); i++) {
        const size_t columns = path_widths[i];
        for (size_t k = 0; k < rows * columns; k++) {
            const double below = k % columns == k / columns % columns ? 0 : k % 4 ? 4 : 130;
            const double logit = maxima[k / columns] - random_between(&s.random, 0, below);
            store_value(s.type, s.x, k, k % 7 == 6 && below > 0 ? lowest : fmax(logit, lowest));
        }
        expect_accurate_kernels(&s, rows, columns, false);
    }
}
END_TEST

START_TEST(a_lone_entry_of_any_value_takes_all) {
    sweep s = new_sweep(_i);
    const uint32_t masked = bits_of_value(s.type, -INFINITY);
    const double whole = s.function->kind == LOG_SOFTMAX ? 0 : 1;
    double values[1024];
    size_t rows = list_maxima(&s, values);
    while (rows < A64K_COUNT(values))
        values[rows++] = round_to(s.type, random_between(&s.random, -30, 30));
    for (size_t i = 0; i < A64K_COUNT(path_widths); i++) {
        const size_t columns = path_widths[i];
        rows = a64k_min(rows, LONGEST / 2 / columns);
        for (size_t k = 0; k < rows * columns; k++)
            store_bits(s.type, s.x, k, masked);
        for (size_t row = 0; row < rows; row++)
            store_value(s.type, s.x, row * columns + row % columns, values[row]);
        FOR_EACH_KERNEL(s.function) {
            call_rows(s.function, s.y, s.x, rows, columns);
            for (size_t row = 0; row < rows; row++) {
                const double got = load_value(s.type, s.y, row * columns + row % columns);
                expect(got == whole, "%s, %zu wide: a lone %a gives %a",
                       kernel_of(s.function, columns), columns, values[row], got);
            }
        }
    }
}
END_TEST

/* Equal terms round the same way each time, so a plain running sum drifts or stalls. */
START_TEST(long_sums_do_not_drift) {
    sweep s = new_sweep(_i);
    const struct {
        size_t columns;
        double rest;
    } cases[] = {{500, -0.3},   {4096, -0.3},   {4096, -1.1},
                 {4099, -16.7}, {32000, -10.4}, {LONGEST, -0.3}};
    for (size_t i = 0; i < A64K_COUNT(cases); i++) {
        const uint32_t rest = bits_of_value(s.type, cases[i].rest);
        for (size_t k = 0; k < cases[i].columns; k++)
            store_bits(s.type, s.x, k, k ? rest : 0);
        expect_accurate_kernels(&s, 1, cases[i].columns, false);
    }
}
END_TEST

/* Such rows are summed in pieces, so the maximum's piece comes first, last or between. */
START_TEST(a_confident_row_as_long_as_a_vocabulary) {
    sweep s = new_sweep(_i);
    enum { ROWS = 3, COLUMNS = 33003 };
    for (size_t row = 0; row < ROWS; row++) {
        fill_row(s.type, element_at(s.type, s.x, row * COLUMNS), COLUMNS, PLAIN, &s.random);
        store_value(s.type, s.x, row * COLUMNS + row * (COLUMNS / 2), 40);
    }
    expect_accurate_kernels(&s, ROWS, COLUMNS, false);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_kind_of_row, elementwise_count, dense_count);
    tcase_add_loop_test(tests, logits_far_from_zero, elementwise_count, dense_count);
    tcase_add_loop_test(tests, a_lone_entry_of_any_value_takes_all, elementwise_count, dense_count);
    tcase_add_loop_test(tests, a_confident_row_as_long_as_a_vocabulary, elementwise_count,
                        dense_count);
    tcase_add_loop_test(tests, long_sums_do_not_drift, elementwise_count, dense_count);
}
