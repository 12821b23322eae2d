/* RMS norm and layer norm against double precision, between guard pages. */
#include "test/norm/reference.h"
#include "test/support/suite.h"

#include <math.h>
#include <string.h>

enum { TYPES = 3, CAPACITY = 300000, NORM_FEATURES = A64K_CPU_FP16 | A64K_CPU_FHM | A64K_CPU_SVE };
enum { Y, X, WEIGHT, BIAS, ALONE, ARRAYS };
typedef enum {
    PLAIN,
    POSITIVE,
    OFFSET,
    HUGE_MEAN,
    OUTLIER,
    CONSTANT,
    ZEROS,
    OVERFLOWING,
    UNDERFLOWING,
    WITH_NAN,
    WITH_INFINITY,
    KINDS
} row_kind;

static guarded_region regions[ARRAYS];

static void map_regions(void) {
    for (size_t k = 0; k < ARRAYS; k++)
        regions[k] = guarded_map(CAPACITY * sizeof(float));
}

static void fill_row(random_state *random, a64k_type type, void *row, size_t columns,
                     row_kind kind) {
    const double largest = float_formats[type].max_finite;
    const double constant = random_between(random, -100, 100);
    const double means[KINDS] = {[POSITIVE] = 1,
                                 [OFFSET] = random_between(random, -6, 6),
                                 [HUGE_MEAN] = type == A64K_F32 ? 1e5 : 200,
                                 [CONSTANT] = constant};
    const double spread = kind == CONSTANT || kind == ZEROS ? 0
                          : kind == OVERFLOWING             ? largest
                          : kind == UNDERFLOWING            ? float_formats[type].min_normal * 4
                                                            : 1;
    for (size_t i = 0; i < columns; i++)
        store_value(type, row, i, means[kind] + spread * random_between(random, -1, 1));
    const double odd[KINDS] = {[OUTLIER] = random_below(random, 2) ? 6000 : largest,
                               [WITH_NAN] = NAN,
                               [WITH_INFINITY] = -INFINITY};
    if (odd[kind] != 0)
        store_value(type, row, random_below(random, columns), odd[kind]);
}

static const void *random_vector(random_state *random, int array, a64k_type type, size_t columns,
                                 guard_side side) {
    if (random_below(random, 4) == 0)
        return NULL;
    void *vector = guarded_array(regions[array], side, columns * float_formats[type].size);
    for (size_t i = 0; i < columns; i++)
        store_value(type, vector, i, random_between(random, -8, 8));
    return vector;
}

/* Each row is of the given kind or, for KINDS, of any. Alone and in place, it must keep its bits.
 */
static void check_rows(uint64_t seed, a64k_type type, bool centred, size_t rows, size_t columns,
                       row_kind kind) {
    static const float epsilons[] = {1e-5F, 1e-6F, 1e-12F, 0};
    random_state random = {seed};
    const guard_side side = seed % GUARD_SIDES;
    const size_t row_bytes = columns * float_formats[type].size;
    const norm_call call = {centred,
                            type,
                            random_vector(&random, WEIGHT, type, columns, side),
                            centred ? random_vector(&random, BIAS, type, columns, side) : NULL,
                            columns,
                            epsilons[random_below(&random, A64K_COUNT(epsilons))]};
    char *x = guarded_array(regions[X], side, rows * row_bytes);
    char *y = guarded_array(regions[Y], side, rows * row_bytes);
    char *alone = guarded_array(regions[ALONE], side, row_bytes);
    for (size_t row = 0; row < rows; row++)
        fill_row(&random, type, x + row * row_bytes, columns,
                 kind == KINDS ? random_below(&random, KINDS) : kind);
    call_norm(&call, y, x, rows);
    for (size_t row = 0; row < rows; row++) {
        const double error = norm_row_error(&call, y + row * row_bytes, x + row * row_bytes);
        memcpy(alone, x + row * row_bytes, row_bytes);
        call_norm(&call, alone, alone, 1);
        expect(error <= 1 && memcmp(alone, y + row * row_bytes, row_bytes) == 0,
               "seed %ju, features %x, type %d, centred %d, row %zu of %zu x %zu: %g of the bound",
               (uintmax_t)seed, a64k_cpu_features(), type, centred, row, rows, columns, error);
    }
}

START_TEST(every_tail_keeps_the_bound) {
    FOR_EACH_FEATURE_SUBSET(features, _i / 2 == A64K_F16 ? NORM_FEATURES : A64K_CPU_SVE) {
        const size_t lanes = features & A64K_CPU_SVE ? sve_bytes() / sizeof(float) : 4;
        for (size_t columns = 1; columns < 18 * lanes; columns += 1 + lanes / 8 * 2)
            check_rows(columns, _i / 2, _i % 2, 1 + columns % 2, columns,
                       columns % 3 ? PLAIN : POSITIVE);
    }
}

START_TEST(hard_rows_keep_the_bound_and_spoil_no_other) {
    FOR_EACH_FEATURE_SUBSET(features, _i / 2 == A64K_F16 ? NORM_FEATURES : A64K_CPU_SVE) {
        for (uint64_t seed = 0; seed < 8; seed++)
            check_rows(seed, _i / 2, _i % 2, 37, 1 + 9 * seed, KINDS);
        for (row_kind kind = 0; kind < KINDS; kind++)
            check_rows(kind + features, _i / 2, _i % 2, 1, 1100, kind);
    }
}

/* Equal terms all round the same way, which is the worst case for a sum. */
START_TEST(the_error_does_not_grow_with_the_length) {
    float *x = (float *)regions[X].start;
    float *y = (float *)regions[Y].start;
    const norm_call call = {_i, A64K_F32, NULL, NULL, CAPACITY, 0};
    for (size_t i = 0; i < CAPACITY; i++)
        x[i] = i % 2 ? 1.1F : -0.7F;
    call_norm(&call, y, x, 1);
    ck_assert_double_le(norm_row_error(&call, y, x), 1);
}

START_TEST(known_answers) {
    const float x[] = {1, -1, 5, 7};
    const float weight[] = {1, 2, 3, 4};
    const float bias[] = {10, 10, 10, 10};
    float y[4];
    a64k_rms_norm_f32(y, x, weight, 1, 4, 45); /* the mean square is 19 */
    ck_assert(y[0] == 0.125F && y[1] == -0.25F && y[2] == 1.875F && y[3] == 3.5F);
    a64k_layer_norm_f32(y, x, weight, bias, 1, 4, 6); /* the mean is 3, and the variance 10 */
    ck_assert(y[0] == 9.5F && y[1] == 8 && y[2] == 11.5F && y[3] == 14);
}

START_TEST(nothing_happens_without_elements) {
    char *forbidden = regions[X].end;
    const norm_call calls[] = {{_i % 2, _i / 2, forbidden, forbidden, 5, 1},
                               {_i % 2, _i / 2, NULL, NULL, 0, 1}};
    call_norm(&calls[0], forbidden, forbidden, 0);
    call_norm(&calls[1], NULL, NULL, SIZE_MAX);
}

#if A64K_WITH_ASM
static void call_with_every_kind(const norm_call *call, char *rows) {
    call_norm(call, rows, rows, KINDS);
}

START_TEST(the_abi_is_kept) {
    enum { COLUMNS = 100 };
    random_state random = {1};
    char *x = regions[X].start;
    const norm_call call = {
        _i % 2, _i / 2, regions[WEIGHT].start, _i % 2 ? regions[BIAS].start : NULL, COLUMNS, 0};
    FOR_EACH_FEATURE_SUBSET(features, NORM_FEATURES) {
        for (row_kind kind = 0; kind < KINDS; kind++)
            fill_row(&random, call.type, x + kind * COLUMNS * float_formats[call.type].size,
                     COLUMNS, kind);
        const abi_report report = ABI_CALL(call_with_every_kind, (uintptr_t)&call, (uintptr_t)x);
        ck_assert_pstr_eq(report.broken, NULL);
        ck_assert_uint_lt(report.stack_bytes, STACK_LIMIT);
    }
}

static void read_from(void *forbidden, const void *call) {
    call_norm(call, regions[Y].start, forbidden, 1);
}

static void write_to(void *forbidden, const void *call) {
    call_norm(call, forbidden, regions[X].start, 1);
}

START_TEST(each_pass_uses_its_variant) {
    const norm_call call = {_i % 2, _i / 2, NULL, NULL, 100, 1};
    memset(regions[X].start, 0, call.columns * sizeof(float));
    FOR_EACH_FEATURE_SUBSET(features, NORM_FEATURES) {
        const char *want = call.type == A64K_F16 && (features & A64K_CPU_FHM) ? "_fhm"
                           : features & A64K_CPU_SVE                          ? "_sve"
                                                                              : "_asimd";
        const char *reader = first_to_touch(read_from, &call);
        const char *writer = first_to_touch(write_to, &call);
        expect(!features || (strstr(reader, want) && strstr(writer, want)),
               "with features %#x, %s reads and %s writes", features, reader, writer);
    }
}
#endif

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, map_regions, NULL);
    tcase_add_loop_test(tests, every_tail_keeps_the_bound, 0, 2 * TYPES);
    tcase_add_loop_test(tests, hard_rows_keep_the_bound_and_spoil_no_other, 0, 2 * TYPES);
    tcase_add_loop_test(tests, the_error_does_not_grow_with_the_length, 0, 2);
    tcase_add_test(tests, known_answers);
    tcase_add_loop_test(tests, nothing_happens_without_elements, 0, 2 * TYPES);
#if A64K_WITH_ASM
    tcase_add_loop_test(tests, the_abi_is_kept, 0, 2 * TYPES);
    tcase_add_loop_test(tests, each_pass_uses_its_variant, 0, 2 * TYPES);
#endif
}
