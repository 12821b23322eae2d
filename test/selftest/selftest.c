/* Shows that each checker catches the fault that it is there for. */
#include "test/support/softmax.h"
#include "test/support/suite.h"

#include <float.h>
#include <math.h>
#include <signal.h>
#include <unistd.h>

START_TEST(half_types_round_to_nearest_even) {
    for (a64k_type type = A64K_F16; type <= A64K_BF16; type++) {
        for (uint32_t bits = 0; isfinite(value_of_bits(type, bits)); bits++) {
            const double value = value_of_bits(type, bits), tie = value + ulp_at(type, value) / 2;
            expect(bits_of_value(type, -value) == (bits | 0x8000) &&
                       bits_of_value(type, tie) == bits + bits % 2 &&
                       bits_of_value(type, nextafter(tie, 0)) == bits &&
                       bits_of_value(type, nextafter(tie, INFINITY)) == bits + 1,
                   "%s %#x", float_formats[type].name, bits);
        }
    }
    ck_assert(value_of_bits(A64K_F16, 0x0001) == 0x1p-24);
    ck_assert(value_of_bits(A64K_F16, 0xfbff) == -65504);
    ck_assert(value_of_bits(A64K_BF16, 0x3fc0) == 1.5);
    ck_assert(isnan(value_of_bits(A64K_F16, 0x7c01)));
}
END_TEST

START_TEST(bounds_refuse_wrong_elements) {
    ck_assert(unary_error(A64K_OP_EXP, A64K_F32, 0, 1 + 2 * FLT_EPSILON) == 1);
    ck_assert(unary_error(A64K_OP_EXP, A64K_F16, 0, 1 + 0x1p-9) == 2);
    ck_assert(unary_error(A64K_OP_GELU_ERF, A64K_F32, -20, 0x1p-21) == 2);
    ck_assert(unary_error(A64K_OP_GELU, A64K_F32, -6, 0) > 1);
    ck_assert(binary_error(A64K_OP_GEGLU, A64K_F32, -20, 4, 0x1p-19) == 2);
    ck_assert(unary_error(A64K_OP_EXP, A64K_F32, 89, FLT_MAX) > 1);
    ck_assert(unary_error(A64K_OP_EXP, A64K_F32, 88.7, INFINITY) > 1);
    ck_assert(unary_error(A64K_OP_EXP, A64K_F32, 1, NAN) > 1);
    ck_assert(unary_error(A64K_OP_RELU, A64K_F32, NAN, 0) > 1);
    ck_assert(unary_error(A64K_OP_NEG, A64K_F32, 0, 0) > 1);
    ck_assert(unary_error(A64K_OP_TANH, A64K_F32, 20, 1 + FLT_EPSILON) > 1);
    ck_assert(unary_error(A64K_OP_SILU, A64K_F32, -INFINITY, -FLT_MIN) > 1);
}
END_TEST

START_TEST(bounds_refuse_wrong_rows) {
    const softmax_totals row = softmax_totals_of((double[]){3, -INFINITY, 3}, 3);
    ck_assert(softmax_error(false, A64K_F32, row, 3, 0.5 + 8 * FLT_EPSILON) == 1);
    ck_assert(softmax_error(false, A64K_F32, row, -INFINITY, FLT_TRUE_MIN) > 1);
    ck_assert(softmax_error(true, A64K_F32, row, -INFINITY, -FLT_MAX) > 1);
    ck_assert(softmax_error(true, A64K_F32, row, 3, -0.69315) > 1);
    const softmax_totals poisoned = softmax_totals_of((double[]){-INFINITY, INFINITY}, 2);
    ck_assert(softmax_error(false, A64K_F32, poisoned, -INFINITY, 0) > 1);
}
END_TEST

START_TEST(feature_subsets_reach_the_whole_cpu) {
    const unsigned all = a64k_cpu_features();
    unsigned last = ~0u;
    FOR_EACH_FEATURE_SUBSET(features, ALL_FEATURES) {
        ck_assert_uint_eq(a64k_cpu_features(), features);
        last = features;
    }
    ck_assert_uint_eq(last, all);
    ck_assert_uint_eq(a64k_cpu_features(), all);
}
END_TEST

START_TEST(flush_to_zero_takes_effect) {
    volatile float tiny = FLT_MIN, halved;
    set_flush_to_zero(true);
    halved = tiny / 2;
    set_flush_to_zero(false);
    ck_assert(halved == 0 && tiny / 2 > 0);
}
END_TEST

START_TEST(guards_fault) {
    const guard_side side = _i;
    const volatile char *array = guarded_array(guarded_map(100), side, 100);
    signal(GUARD_SIGNAL, _exit); /* neither a core dump nor a sanitizer's report */
    (void)array[side == AT_START ? -1 : 100];
}
END_TEST

#if A64K_WITH_ASM
/* clang-format off */
#define PRESERVED(X)                                                                               \
    X(x18) X(x19) X(x20) X(x21) X(x22) X(x23) X(x24) X(x25) X(x26) X(x27) X(x28) X(x29)            \
    X(d8) X(d9) X(d10) X(d11) X(d12) X(d13) X(d14) X(d15) X(sp) X(fpcr)
/* clang-format on */
#define DECLARE(name) void a64k_breaks_##name(void);
PRESERVED(DECLARE)
DECLARE(stack)
void a64k_uses_4112_stack_bytes(void);
void a64k_reads_argument(void *argument, const void *unused);

START_TEST(abi_checker_catches_broken_functions) {
#define SPECIMEN(name) {#name, a64k_breaks_##name},
    const struct {
        const char *broken;
        void (*function)(void);
    } specimens[] = {PRESERVED(SPECIMEN){"the caller's stack", a64k_breaks_stack}};
    for (size_t i = CHECKS_X18 ? 0 : 1; i < A64K_COUNT(specimens); i++)
        ck_assert_pstr_eq(ABI_CALL(specimens[i].function, 1 << 24).broken, specimens[i].broken);
}
END_TEST

START_TEST(abi_checker_measures_a_sound_function) {
    const abi_report report = ABI_CALL(a64k_uses_4112_stack_bytes, 40, 0, 0, 0, 0, 0, 0, 2);
    ck_assert_ptr_null(report.broken);
    ck_assert_uint_eq(report.stack_bytes, 4112);
    ck_assert_uint_eq(report.result, 42);
}
END_TEST

START_TEST(witness_names_the_function) {
    ck_assert_str_eq(first_to_touch(a64k_reads_argument, NULL), "a64k_reads_argument");
}
END_TEST
#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, half_types_round_to_nearest_even);
    tcase_add_test(tests, bounds_refuse_wrong_elements);
    tcase_add_test(tests, bounds_refuse_wrong_rows);
    tcase_add_test(tests, feature_subsets_reach_the_whole_cpu);
    tcase_add_test(tests, flush_to_zero_takes_effect);
    tcase_add_loop_exit_test(tests, guards_fault, GUARD_SIGNAL, AT_START, GUARD_SIDES);
#if A64K_WITH_ASM
    tcase_add_test(tests, abi_checker_catches_broken_functions);
    tcase_add_test(tests, abi_checker_measures_a_sound_function);
    tcase_add_test(tests, witness_names_the_function);
#endif
}
