/* Which method and route a softmax call takes, by the passes that first read x and write y. */
#include "test/support/suite.h"

#include <stdio.h>
#include <string.h>

enum { ROWS = 8, SHORT = 10, LONG = 200 };
enum { LOG = 1, SCALE = 2, MASK = 4, SINK = 8, OUTER = 16, QUANTIZED = 32, ONE_ROW = 64 };

/* In a name, * stands for the instruction set. */
typedef struct {
    a64k_type type;
    unsigned options;
    size_t columns;
    const char *reader, *writer;
} route;

static float memory[3][ROWS * LONG];

typedef struct {
    const route *route;
    bool forbids_y;
} attempt;

static void follow(void *forbidden, const void *context) {
    const attempt *a = context;
    const route *r = a->route;
    const bool outer = r->options & OUTER;
    const size_t rows = r->options & ONE_ROW ? 1 : ROWS;
    const size_t extents[] = {outer ? r->columns : rows, outer ? rows : r->columns};
    const a64k_tensor y = a64k_dense(a->forbids_y ? forbidden : memory[0], r->type, 2, extents);
    const a64k_tensor x = a64k_dense(a->forbids_y ? memory[1] : forbidden, r->type, 2, extents);
    const a64k_tensor mask = a64k_dense(memory[2], A64K_F16, 2, extents);
    const a64k_tensor sink = a64k_dense(memory[2], A64K_F32, 2, (size_t[]){1, 1});
    a64k_softmax_options options = a64k_softmax_defaults(!outer);
    options.log = r->options & LOG;
    options.scale = r->options & SCALE ? 0.5F : 1;
    options.mask = r->options & MASK ? &mask : NULL;
    options.sink = r->options & SINK ? &sink : NULL;
    options.out_scale = r->options & QUANTIZED ? 256 : 1;
    ck_assert_int_eq(a64k_softmax(&y, &x, &options, A64K_WHOLE), A64K_OK);
}

static void expect_pass(const route *r, bool forbids_y, const char *pattern) {
    const char *star = strchr(pattern, '*');
    const char *set = a64k_cpu_features() & A64K_CPU_SVE ? "sve" : "asimd";
    char want[64];
    snprintf(want, sizeof want, "a64k_%.*s%s", (int)strcspn(pattern, "*"), pattern,
             star ? set : "");
    const char *got = first_to_touch(follow, &(attempt){r, forbids_y});
    expect(strncmp(got, want, strlen(want)) == 0,
           "features %#x, type %d, options %#x, %zu columns: %s ran, not %s", a64k_cpu_features(),
           r->type, r->options, r->columns, got, want);
}

static void expect_route(const route *r) {
    expect_pass(r, false, r->reader);
    expect_pass(r, true, r->writer);
}

static const route routes[] = {
    {A64K_F32, 0, LONG, "softmax_survey_f32_*", "softmax_terms_f32_*"},
    {A64K_F32, LOG, LONG, "softmax_max_f32_*", "softmax_subtract_f32_*"},
    {A64K_F32, 0, SHORT, "softmax_short_shift_asimd", "softmax_short_scale_asimd"},
    {A64K_F32, LOG, SHORT, "softmax_short_shift_log_asimd", "softmax_short_shift_log_asimd"},
    {A64K_F32, ONE_ROW, LONG, "softmax_one_row_f32_*", "softmax_one_row_f32_*"},
    {A64K_F32, ONE_ROW, SHORT, "softmax_one_short_row_f32_*", "softmax_one_short_row_f32_*"},
    {A64K_BF16, 0, SHORT, "bf16_to_f32_", "f32_to_bf16_"},
    {A64K_F32, SCALE, SHORT, "softmax_weigh_f32_*", "softmax_short_scale_asimd"},
    {A64K_F32, SCALE | MASK, LONG, "softmax_weigh_onto_f16_*", "softmax_weigh_onto_f16_*"},
    {A64K_F32, MASK | SINK, LONG, "softmax_weigh_onto_f16_*", "softmax_weigh_onto_f16_*"},
    {A64K_F16, MASK, LONG, "softmax_weigh_pair_f16_*", "softmax_terms_of_logits_f16_*"},
    {A64K_F16, MASK | SINK, LONG, "softmax_weigh_pair_f16_*", "softmax_terms_of_logits_f16_*"},
    {A64K_BF16, SCALE, LONG, "softmax_weigh_bf16_*", "softmax_terms_of_logits_bf16_*"},
    {A64K_F16, SCALE | LOG, LONG, "softmax_weigh_f16_*", "softmax_emit_f16_*"},
    {A64K_F32, OUTER, LONG, "softmax_max_outer_*", "softmax_terms_outer_*"},
    {A64K_F32, OUTER | LOG, SHORT, "softmax_max_outer_*", "softmax_subtract_outer_*"},
    {A64K_F32, OUTER | SCALE, LONG, "softmax_weigh_f32_*", "softmax_weigh_f32_*"},
    {A64K_F16, OUTER, SHORT, "transpose_8x8_2", "transpose_8x8_2"},
    {A64K_U8, SCALE, LONG, "softmax_weigh_u8_*", "softmax_emit_u8_*"},
    {A64K_U8, SCALE | QUANTIZED, LONG, "softmax_byte_row_asimd", "lookup_asimd"},
};

START_TEST(each_call_takes_its_route) {
    FOR_EACH_FEATURE_SUBSET(features, A64K_CPU_SVE) {
        if (features)
            expect_route(&routes[_i]);
    }
}

START_TEST(half_types_use_the_extensions_that_the_cpu_has) {
    FOR_EACH_FEATURE_SUBSET(features, A64K_CPU_SVE | A64K_CPU_FP16 | A64K_CPU_FHM | A64K_CPU_BF16) {
        const bool sve = features & A64K_CPU_SVE;
        const bool f16 = sve || (features & A64K_CPU_FP16),
                   bf16 = sve && (features & A64K_CPU_BF16);
        const char *f16_max = f16 ? "softmax_max_native_f16_*" : "softmax_max_f16_*";
        const char *f16_terms =
            f16 && !sve ? "softmax_terms_packed_f16_asimd" : "softmax_terms_f16_*";
        if ((features & A64K_CPU_FP16) && (features & A64K_CPU_FHM))
            f16_terms = "softmax_terms_packed_fhm_asimd";
        const route halves[] = {
            {A64K_F16, 0, LONG, f16_max, f16_terms},
            {A64K_F16, LOG, LONG, f16_max,
             f16 ? "softmax_subtract_native_f16_*" : "softmax_subtract_f16_*"},
            {A64K_BF16, 0, LONG, "softmax_max_bf16_*",
             bf16 ? "softmax_terms_native_bf16_*" : "softmax_terms_bf16_*"},
            {A64K_BF16, LOG, LONG, "softmax_max_bf16_*",
             bf16 ? "softmax_subtract_native_bf16_*" : "softmax_subtract_bf16_*"},
        };
        for (size_t i = 0; features && i < A64K_COUNT(halves); i++)
            expect_route(&halves[i]);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_call_takes_its_route, 0, A64K_COUNT(routes));
    tcase_add_test(tests, half_types_use_the_extensions_that_the_cpu_has);
}
