/* Each CPU's features are detected, and each set of features runs the kernel that it should. */
#include "test/support/dense.h"
#include "test/support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ASIMD = A64K_CPU_ASIMD,
    FP16 = A64K_CPU_FP16,
    BF16 = A64K_CPU_BF16,
    SVE = A64K_CPU_SVE,
    SVE2 = A64K_CPU_SVE2,
    BUILT_IN = !A64K_WITH_ASM  ? 0
               : A64K_WITH_SVE ? ALL_FEATURES
                               : ALL_FEATURES & ~(SVE | SVE2),
};

static const struct {
    const char *name;
    unsigned features;
    size_t sve_bytes;
} emulated_cpus[] = {
    {"a53", ASIMD, 0},
    {"n1", ASIMD | FP16, 0},
    {"a64fx", ASIMD | FP16 | SVE, 64},
    {"nosve", ALL_FEATURES & ~(SVE | SVE2), 0},
    {"sve16", ALL_FEATURES, 16},
    {"sve32", ALL_FEATURES, 32},
    {"sve48", ALL_FEATURES, 48},
    {"sve256", ALL_FEATURES, 256},
};

START_TEST(features_are_detected) {
    const char *cpu = getenv("A64K_TEST_CPU");
    if (!cpu || strcmp(cpu, "native") == 0) {
        ck_assert_uint_eq(a64k_cpu_features() & (ASIMD | SVE),
                          (ASIMD | (sve_bytes() ? SVE : 0)) & BUILT_IN);
        return;
    }
    for (size_t i = 0; i < A64K_COUNT(emulated_cpus); i++) {
        if (strcmp(cpu, emulated_cpus[i].name) == 0) {
            ck_assert_uint_eq(a64k_cpu_features(), emulated_cpus[i].features & BUILT_IN);
            ck_assert_uint_eq(sve_bytes(), emulated_cpus[i].sve_bytes);
            return;
        }
    }
    ck_abort_msg("no features are listed for %s", cpu);
}
END_TEST

START_TEST(limits_and_declarations_combine) {
    for (unsigned declared = 0; declared <= ALL_FEATURES; declared++) {
        for (unsigned limit = 0; limit <= ALL_FEATURES; limit++) {
            unsigned want = (declared | ASIMD) & limit & BUILT_IN;
            if (!(want & FP16))
                want &= ~A64K_CPU_FHM;
            if (!(want & SVE))
                want &= ~SVE2;
            a64k_cpu_declare(declared | 1u << 20); /* a feature of some later version */
            a64k_cpu_limit(limit);
            const unsigned declared_first = a64k_cpu_features();
            a64k_cpu_declare(declared);
            expect(declared_first == want && a64k_cpu_features() == want,
                   "%#x declared under the limit %#x gives %#x, then %#x", declared, limit,
                   declared_first, a64k_cpu_features());
        }
    }
}
END_TEST

#if A64K_WITH_ASM
/* Long enough that softmax does not count the row as short. */
enum { LENGTH = 1024 };

static bool ends_with(const char *name, const char *suffix) {
    return strlen(name) >= strlen(suffix) && strcmp(strchr(name, 0) - strlen(suffix), suffix) == 0;
}

static bool is_among(const dense_function *function, const char *names) {
    char word[64];
    snprintf(word, sizeof word, " %s ", function->name);
    return strstr(names, word) != NULL;
}

/* The rule of c/map/dense.c, and the variants that differ from their base kernel. */
static const char *elementwise_suffix(const dense_function *function, unsigned features) {
    const bool to_f16 = function->out == A64K_F16 && (features & FP16);
    const bool to_bf16 = function->out == A64K_BF16 && (features & BF16);
    const bool binary = function->kind == BINARY;
    const bool gated = binary && function->op > A64K_OP_REGLU;
    const bool piecewise =
        is_among(function, " tanh_f16 erf_f16 sigmoid_f16 silu_f16 gelu_f16 gelu_erf_f16 "
                           "gelu_quick_f16 elu_f16 softplus_f16 sin_f16 cos_f16 ");
    if (is_among(function, " log_f16 ") && (features & (SVE | FP16)))
        return "_asimd_fp16";
    if (piecewise && (features & SVE))
        return sve_bytes() > 16 ? "_sve" : "_asimd_fp16";
    if ((features & SVE) &&
        (sve_bytes() > 16 || !is_among(function, " relu_bf16 sqrt_bf16 f16_to_f32 ")))
        return to_bf16 && !is_among(function, " abs_bf16 neg_bf16 relu_bf16 ") ? "_sve_bf16"
                                                                               : "_sve";
    if (to_bf16 &&
        (binary ? !is_among(function, " min_bf16 max_bf16 ")
                : function->kind == PARAMETRIC || is_among(function, " sqr_bf16 f32_to_bf16 ")))
        return "_asimd_bf16";
    if (to_f16 &&
        ((binary && !gated) || piecewise ||
         is_among(function, " step_f16 sgn_f16 sqr_f16 sqrt_f16 hardsigmoid_f16 hardswish_f16 "
                            "floor_f16 ceil_f16 round_f16 trunc_f16 clamp_f16 exp_f16 ")))
        return "_asimd_fp16";
    return "_asimd";
}

START_TEST(each_feature_subset_runs_its_kernel) {
    FOR_EACH_FEATURE_SUBSET(features, ALL_FEATURES) {
        FOR_EACH_FUNCTION(function) {
            const char *kernel = kernel_of(function, LENGTH);
            bool right;
            if (!features)
                right = !strstr(kernel, "_asimd") && !strstr(kernel, "_sve");
            else if (function->kind >= SOFTMAX)
                right = strstr(kernel, "softmax") &&
                        ends_with(kernel, features & SVE ? "_sve" : "_asimd");
            else
                right = strstr(kernel, function->name) &&
                        ends_with(kernel, elementwise_suffix(function, features));
            expect(right, "with features %#x, %s runs %s", features, function->name, kernel);
        }
    }
}
END_TEST

START_TEST(sve2_without_sve_runs_asimd) {
    a64k_cpu_declare(SVE2);
    ck_assert_uint_eq(a64k_cpu_features(), ASIMD);
    FOR_EACH_FUNCTION(function) {
        const char *kernel = kernel_of(function, LENGTH);
        expect(ends_with(kernel, "_asimd"), "%s runs %s", function->name, kernel);
    }
}
END_TEST
#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, features_are_detected);
    tcase_add_test(tests, limits_and_declarations_combine);
#if A64K_WITH_ASM
    tcase_add_test(tests, each_feature_subset_runs_its_kernel);
    tcase_add_test(tests, sve2_without_sve_runs_asimd);
#endif
}
