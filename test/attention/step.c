/* a64k_softmax_step_f32, against softmax of whole rows in double precision. */
#include "test/support/logits.h"
#include "test/support/softmax.h"
#include "test/support/suite.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MAX_ROWS = 40, MAX_ELEMENTS = 100000, MAX_PIECES = 512 };
enum { WEIGHTS, RESCALE, STATE, LOGITS, ARRAYS };

static guarded_region memory[ARRAYS];

static void map_arrays(void) {
    for (size_t i = 0; i < ARRAYS; i++)
        memory[i] = guarded_map(MAX_ELEMENTS * sizeof(float));
}

static float x[MAX_ELEMENTS];
static float weights[MAX_ELEMENTS];
static float rescales[MAX_PIECES][MAX_ROWS];

typedef struct {
    size_t rows, columns, piece;
    float scale;
} plan;

/* Fills `weights` and `rescales` from x, and returns the states. Odd pieces are done in place. */
static a64k_softmax_state *take_pieces(plan c, guard_side side) {
    a64k_softmax_state *state = guarded_array(memory[STATE], side, c.rows * sizeof *state);
    float *rescale = guarded_array(memory[RESCALE], side, c.rows * sizeof(float));
    memset(state, 0, c.rows * sizeof *state);
    for (size_t first = 0, piece = 0; first < c.columns; first += c.piece, piece++) {
        const size_t cols = a64k_min(c.piece, c.columns - first), bytes = cols * sizeof(float);
        float *logits = guarded_array(memory[LOGITS], side, c.rows * bytes);
        float *p = piece % 2 ? logits : guarded_array(memory[WEIGHTS], side, c.rows * bytes);
        for (size_t row = 0; row < c.rows; row++)
            memcpy(&logits[row * cols], &x[row * c.columns + first], bytes);
        a64k_softmax_step_f32(p, rescale, state, logits, c.rows, cols, c.scale);
        for (size_t row = 0; row < c.rows; row++)
            memcpy(&weights[row * c.columns + first], &p[row * cols], bytes);
        memcpy(rescales[piece], rescale, c.rows * sizeof(float));
    }
    return state;
}

static void check_row(plan c, size_t row, a64k_softmax_state state) {
    static double logits[MAX_ELEMENTS];
    for (size_t i = 0; i < c.columns; i++) {
        const double value = x[row * c.columns + i];
        logits[i] = isinf(value) ? value : value * c.scale;
    }
    const softmax_totals totals = softmax_totals_of(logits, c.columns);
    if (isnan(softmax_reference(false, totals, logits[0]))) {
        expect(isnan(state.sum), "a spoilt row has a sum of %g", state.sum);
        return;
    }
    if (state.sum != 0) {
        const double got = state.shift + log((double)state.sum);
        const double want = totals.max - softmax_reference(true, totals, totals.max);
        expect(fabs(got - want) <= 0x1p-18 + 0x1p-22 * fabs(want), "log-sum %g, not %g", got, want);
    }

    /* Twice softmax's bound, after the rounding of a logit that is not exact. */
    int exponent;
    const double rounding = fabsf(frexpf(c.scale, &exponent)) == 0.5F ? 0 : fabs(totals.max);
    double factor = state.sum == 0 ? 1 : 1 / (double)state.sum;
    for (size_t i = c.columns; i-- > 0;) {
        const float weight = weights[row * c.columns + i];
        const double want = softmax_reference(false, totals, logits[i]);
        const double relative = (2 * (16 + (totals.max - logits[i])) + rounding) * 0x1p-23;
        const double bound = logits[i] == -INFINITY ? 0 : fmax(relative * want, 0x1p-119);
        expect(weight >= 0 && weight <= 2 && fabs(weight * factor - want) <= bound,
               "features %x, %zu x %zu by %zu, scale %g: [%zu, %zu] is %a, not %a",
               a64k_cpu_features(), c.rows, c.columns, c.piece, c.scale, row, i, weight * factor,
               want);
        if (i % c.piece == 0)
            factor *= rescales[i / c.piece][row];
    }
}

static void check(plan c, guard_side side) {
    const a64k_softmax_state *state = take_pieces(c, side);
    for (size_t row = 0; row < c.rows; row++)
        check_row(c, row, state[row]);
}

static void fill_rows(plan c, random_state *random) {
    const size_t first_kind = random_below(random, ROW_KINDS);
    for (size_t row = 0; row < c.rows; row++)
        fill_row(A64K_F32, &x[row * c.columns], c.columns, (first_kind + row) % ROW_KINDS, random);
}

START_TEST(every_tail_of_rows_and_columns) {
    random_state random = {1};
    FOR_EACH_FEATURE_SUBSET(features, A64K_CPU_SVE) {
        for (size_t piece = 1; piece <= 70; piece++) {
            const plan c = {piece <= MAX_ROWS ? MAX_ROWS + 1 - piece : 2, 2 * piece + 1, piece, 1};
            fill_rows(c, &random);
            check(c, (guard_side)(piece % 3 != 0));
        }
    }
}

START_TEST(scales_of_any_size_and_sign) {
    static const float scales[] = {0.125F, 0.0883883F, 0.7F, 1e-10F, 1e-30F, -0.3F, 0};
    random_state random = {2};
    for (size_t i = 0; i < 4 * A64K_COUNT(scales); i++) {
        const plan c = {ROW_KINDS, 45, 20, scales[i / 4]};
        fill_rows(c, &random);
        check(c, AT_END);
    }
}

START_TEST(large_scales) {
    static const float scales[] = {3, 1e10F, 1e30F};
    random_state random = {3};
    for (size_t i = 0; i < A64K_COUNT(scales); i++) {
        const plan c = {3, 45, 20, scales[i]};
        fill_row(A64K_F32, x, 3 * c.columns, PLAIN, &random);
        for (size_t j = 0; j < c.columns; j++) {
            x[j] /= c.scale;
            x[c.columns + j] = j < c.piece ? -FLT_MAX : x[j]; /* a piece below f32's range */
        }
        check(c, AT_END);
    }
}

START_TEST(long_rows_that_rise_or_stay_level) {
    static const plan plans[] = {
        {1, 100000, 50000, 1}, {1, 8192, 16, 1}, {1, 400, 1, 1}, {1, 15360, 30, 0.3F}};
    static const float rises[] = {1, 3, 80, 0};
    const plan c = plans[_i];
    for (size_t i = 0; i < c.columns; i++)
        x[i] = 1 + rises[_i] * (float)i / (float)c.columns;
    check(c, AT_END);
}

START_TEST(a_row_has_its_own_bits) {
    random_state random = {4};
    const plan all = {MAX_ROWS, 50, 23, 0.3F}, one = {1, 50, 23, 0.3F};
    static float together[MAX_ROWS * 50];
    fill_row(A64K_F32, x, A64K_COUNT(together), WIDE, &random);
    take_pieces(all, AT_END);
    memcpy(together, weights, sizeof together);
    for (size_t row = 0; row < all.rows; row++) {
        memmove(x, &x[row * 50], 50 * sizeof *x);
        take_pieces(one, AT_START);
        ck_assert_mem_eq(weights, &together[row * 50], 50 * sizeof *x);
    }
}

START_TEST(an_empty_piece_leaves_the_state) {
    static const a64k_softmax_state before[] = {{0, 0}, {-7.3F, 1.25F}, {-INFINITY, 0}};
    FOR_EACH_FEATURE_SUBSET(features, A64K_CPU_SVE) {
        for (size_t cols = 0; cols <= 5; cols += 5) {
            a64k_softmax_state state[3];
            memcpy(state, before, sizeof state);
            float rescale[3] = {0};
            for (size_t i = 0; i < 3 * cols; i++)
                x[i] = -INFINITY;
            a64k_softmax_step_f32(x, rescale, state, x, 3, cols, 0.3F);
            for (size_t row = 0; row < 3; row++)
                ck_assert(state[row].shift == before[row].shift &&
                          state[row].sum == before[row].sum && rescale[row] == 1);
            for (size_t i = 0; i < 3 * cols; i++)
                ck_assert(x[i] == 0);
        }
        a64k_softmax_step_f32(NULL, NULL, NULL, NULL, 0, 5, 1);
        a64k_softmax_step_f32(NULL, NULL, NULL, NULL, 5, 0, 1);
    }
}

#if A64K_WITH_ASM
static void step_with_a_scale(a64k_softmax_state *state, size_t rows, size_t cols) {
    a64k_softmax_step_f32(weights, rescales[0], state, x, rows, cols, 0.3F);
}

START_TEST(keeps_the_abi) {
    static a64k_softmax_state state[MAX_ROWS];
    const abi_report report = ABI_CALL(step_with_a_scale, (uintptr_t)state, MAX_ROWS, 1001);
    expect(!report.broken, "%s did not survive", report.broken);
    ck_assert_uint_le(report.stack_bytes, STACK_LIMIT);
}
#endif

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, map_arrays, NULL);
    tcase_add_test(tests, every_tail_of_rows_and_columns);
    tcase_add_test(tests, scales_of_any_size_and_sign);
    tcase_add_test(tests, large_scales);
    tcase_add_loop_test(tests, long_rows_that_rise_or_stay_level, 0, 4);
    tcase_add_test(tests, a_row_has_its_own_bits);
    tcase_add_test(tests, an_empty_piece_leaves_the_state);
#if A64K_WITH_ASM
    tcase_add_test(tests, keeps_the_abi);
#endif
}
