/* Softmax at every width and row count. Each row is checked against double precision once, alone,
 * and must then give the same bits among any others. */
#include "test/dense/harness.h"

#include <math.h>

enum { CAPACITY = 1 << 20, EVERY_WIDTH_TO = 300 };

typedef struct {
    const dense_function *function;
    void *x, *want;
    size_t columns;
    bool flushing;
    random_state random;
} matrix;

static matrix new_matrix(int function_index) {
    const dense_function *function = &dense_functions[function_index];
    return (matrix){function, test_array(function->in, CAPACITY),
                    test_array(function->in, CAPACITY), .random = {function_index}};
}

static void *row_of(const matrix *m, const void *array, size_t row) {
    return element_at(m->function->in, array, row * m->columns);
}

static void set_row(matrix *m, size_t row, row_kind kind) {
    fill_row(m->function->in, row_of(m, m->x, row), m->columns, kind, &m->random);
    expect_accurate_rows(m->function, row_of(m, m->want, row), row_of(m, m->x, row), 1, m->columns,
                         m->flushing);
}

static void expect_rows(const matrix *m, size_t rows, placement where) {
    expect_same_bits(m->function, (known_call){m->x, NULL, m->want, rows, m->columns}, where,
                     m->flushing);
}

static row_kind any_kind(matrix *m) {
    return random_below(&m->random, ROW_KINDS);
}

/* Beyond EVERY_WIDTH_TO, those beside a whole number of vectors, less and less often. */
static size_t next_width(size_t columns, size_t lanes) {
    if (columns < EVERY_WIDTH_TO || (columns + 1) % lanes < 2)
        return columns + 1;
    return (columns + columns / 3 + lanes) / lanes * lanes - 1;
}

START_TEST(every_width) {
    matrix m = new_matrix(_i);
    const size_t lanes = vector_lanes();
    for (m.columns = 1; m.columns < 4500; m.columns = next_width(m.columns, lanes)) {
        const size_t rows = m.columns <= 40 ? 9 : 3, plain = m.columns % rows;
        m.flushing = m.columns % 5 == 0;
        for (size_t row = 0; row < rows; row++)
            set_row(&m, row, row == plain ? NARROW : any_kind(&m));
        for (placement where = 0; where < PLACEMENTS; where++)
            expect_rows(&m, where == IN_PLACE ? rows : 1 + (m.columns + where) % rows, where);
    }
}
END_TEST

static const size_t batch_widths[] = {1,  2,  3,  4,  5,  7,  8,  10,  12,  13,  16, 17,
                                      24, 31, 32, 33, 48, 64, 65, 100, 128, 129, 257};

/* Short rows share vectors, so their batches are as long as two vectors' lanes. */
static size_t most_rows(size_t columns) {
    return columns <= 17 ? 4 * vector_lanes() + 3 : columns <= 65 ? 19 : 10;
}

START_TEST(every_row_count) {
    matrix m = new_matrix(_i);
    for (size_t i = 0; i < A64K_COUNT(batch_widths); i++) {
        m.columns = batch_widths[i];
        const size_t rows = most_rows(m.columns);
        for (size_t row = 0; row < rows; row++)
            set_row(&m, row, PLAIN);
        for (size_t count = 1; count <= rows; count += 1 + count / 40 * 6)
            expect_rows(&m, count, (count + i) % PLACEMENTS);
    }
}
END_TEST

START_TEST(an_unusual_row_leaves_its_neighbours_alone) {
    matrix m = new_matrix(_i);
    for (size_t i = 0; i < A64K_COUNT(batch_widths); i++) {
        m.columns = batch_widths[i];
        const size_t rows = a64k_min(most_rows(m.columns), 35);
        for (size_t row = 0; row < rows; row++)
            set_row(&m, row, PLAIN);
        for (row_kind kind = 0; kind < ROW_KINDS; kind++) {
            const size_t row = random_below(&m.random, rows);
            set_row(&m, row, kind);
            expect_rows(&m, rows, kind % PLACEMENTS);
            set_row(&m, row, PLAIN);
        }
    }
}
END_TEST

/* Three rows of -inf, with a finite value, a NaN and +inf in one column. */
START_TEST(a_lone_entry_at_every_position) {
    matrix m = new_matrix(_i);
    const a64k_type type = m.function->in;
    const bool take_log = m.function->kind == LOG_SOFTMAX;
    const size_t widths[] = {1, 3, 10, 16, 23, 64, 77, 19 * vector_lanes() + 1};
    for (size_t i = 0; i < A64K_COUNT(widths); i++) {
        m.columns = widths[i];
        for (size_t column = 0; column < m.columns; column += 1 + m.columns / 100 * 2) {
            const uint32_t nan = special_bits(type, special_count - 1 - column % 4);
            const uint32_t lone[] = {bits_of_value(type, random_between(&m.random, -200, 200)), nan,
                                     bits_of_value(type, INFINITY)};
            const uint32_t masked = bits_of_value(type, -INFINITY);
            for (size_t k = 0; k < 3 * m.columns; k++)
                store_bits(type, m.x, k, k % m.columns == column ? lone[k / m.columns] : masked);
            call_rows(m.function, m.want, m.x, 3, m.columns);
            for (size_t k = 0; k < 3 * m.columns; k++) {
                const double got = load_value(type, m.want, k), share = k == column;
                expect(k >= m.columns ? isnan(got) : got == (take_log ? log(share) : share),
                       "%s, %zu wide: %#x at column %zu among -inf gives %a at column %zu",
                       m.function->name, m.columns, lone[k / m.columns], column, got,
                       k % m.columns);
            }
        }
    }
}
END_TEST

START_TEST(a_dominant_class_keeps_its_log_probability) {
    float y[3];
    FOR_EACH_FEATURE_SUBSET(features, A64K_CPU_SVE) {
        a64k_log_softmax_f32(y, (const float[]){0, -19, -19}, 1, 3);
        ck_assert_float_eq_tol(y[0], -1.120559e-8F, 1e-13F);
        a64k_log_softmax_f32(y, (const float[]){15, 0}, 1, 2);
        ck_assert_float_eq_tol(y[0], -3.059023e-7F, 2e-12F);
    }
}
END_TEST

/* Where one term is the whole sum, the rounding of its reciprocal must not pass 1. */
START_TEST(no_probability_exceeds_one) {
    enum { ROWS = 300, COLUMNS = 70 };
    static float x[ROWS][COLUMNS], y[ROWS][COLUMNS];
    random_state random = {1};
    for (size_t row = 0; row < ROWS; row++) {
        x[row][0] = row % 2 ? -INFINITY : 0;
        x[row][1] = (float)random_between(&random, 25, 55);
    }
    a64k_softmax_f32(&y[0][0], &x[0][0], ROWS, COLUMNS);
    for (size_t row = 0; row < ROWS; row++)
        expect(y[row][1] <= 1, "a lead of %a gives %a", x[row][1], y[row][1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_dominant_class_keeps_its_log_probability);
    tcase_add_test(tests, no_probability_exceeds_one);
    tcase_add_loop_test(tests, every_width, elementwise_count, dense_count);
    tcase_add_loop_test(tests, every_row_count, elementwise_count, dense_count);
    tcase_add_loop_test(tests, an_unusual_row_leaves_its_neighbours_alone, elementwise_count,
                        dense_count);
    tcase_add_loop_test(tests, a_lone_entry_at_every_position, elementwise_count, dense_count);
}
