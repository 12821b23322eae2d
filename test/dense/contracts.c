/* What every dense function promises its caller, apart from its results. */
#include "test/dense/harness.h"

#include <string.h>

enum { CAPACITY = 1 << 16 };

START_TEST(nothing_happens_at_length_zero) {
    char *forbidden = guarded_map(0).end;
    FOR_EACH_FEATURE_SUBSET(features, FLOAT_FEATURES) {
        FOR_EACH_FUNCTION(function) {
            if (function->scalar_a || function->scalar_b)
                continue; /* not public, and always given a scalar */
            /* Any access faults, which fails the test. */
            call_dense(function, NULL, NULL, NULL, 0);
            call_dense(function, forbidden, forbidden, forbidden, 0);
            if (function->kind < SOFTMAX)
                continue;
            for (size_t extent = 0; extent < 3000; extent = 3 * extent + 1) {
                call_rows(function, NULL, NULL, 0, extent);
                call_rows(function, NULL, NULL, extent, 0);
            }
            call_rows(function, NULL, NULL, SIZE_MAX, 0);
        }
    }
}
END_TEST

#if A64K_WITH_ASM
typedef struct {
    const dense_function *function;
    size_t rows, columns;
} shape;

static void call_before(void *forbidden, const void *context) {
    const shape *call = context;
    char *arrays = (char *)forbidden - 256;
    if (call->function->kind >= SOFTMAX)
        call_rows(call->function, arrays, arrays, call->rows, call->columns);
    else
        call_dense(call->function, arrays, arrays, arrays, call->columns);
}

/* A count cut to 32 bits would end within the 256 bytes before the guard page. */
START_TEST(counts_have_64_bits) {
    const size_t huge = ((size_t)1 << 32) + 1;
    FOR_EACH_FUNCTION(function) {
        const shape calls[] = {{function, 1, huge}, {function, huge, 3}, {function, huge, 50}};
        for (size_t i = 0; i < (function->kind >= SOFTMAX ? A64K_COUNT(calls) : 1); i++)
            expect(*first_to_touch(call_before, &calls[i]), "%s stopped short of %zu x %zu",
                   function->name, calls[i].rows, calls[i].columns);
    }
}
END_TEST

static void expect_abi(const dense_function *function, void *y, const void *x, size_t rows,
                       size_t columns) {
    const uint64_t output = (uintptr_t)y, input = (uintptr_t)x;
    const abi_report report =
        function->kind >= SOFTMAX ? ABI_CALL(function->address, output, input, rows, columns)
        : function->kind == PARAMETRIC
            ? ABI_CALL(call_dense, (uintptr_t)function, output, input, input, columns)
        : function->kind == BINARY ? ABI_CALL(function->address, output, input, input, columns)
                                   : ABI_CALL(function->address, output, input, columns);
    expect(!report.broken, "%s on %zu x %zu broke %s", function->name, rows, columns,
           report.broken);
    expect(report.stack_bytes <= STACK_LIMIT, "%s on %zu x %zu used %zu bytes of stack",
           function->name, rows, columns, report.stack_bytes);
    /* The scratch registers held garbage, which must not have mattered. */
    expect_same_bits(function, (known_call){x, x, y, rows, columns}, END_AT_GUARD, false);
}

START_TEST(elementwise_functions_keep_the_abi) {
    void *x = test_array(A64K_F32, CAPACITY), *y = test_array(A64K_F32, CAPACITY);
    const size_t longest = 50 * vector_lanes() + 3,
                 lengths[] = {0, 1, 3 * vector_lanes() + 2, longest};
    for (const dense_function *function = dense_functions; function->kind < SOFTMAX; function++) {
        for (int special = false; special <= true; special++) {
            for (size_t i = 0; i < longest; i++)
                store_bits(function->in, x, i,
                           special ? special_bits(function->in, i + 14)
                                   : bits_of_value(function->in, 1.5));
            for (size_t i = 0; i < A64K_COUNT(lengths); i++)
                expect_abi(function, y, x, 1, lengths[i]);
        }
    }
}
END_TEST

START_TEST(softmax_keeps_the_abi) {
    const dense_function *function = &dense_functions[_i];
    void *x = test_array(function->in, CAPACITY), *y = test_array(function->in, CAPACITY);
    random_state random = {_i};
    expect_abi(function, y, x, 0, 5);
    expect_abi(function, y, x, 5, 0);
    for (size_t columns = 1; columns < 3000; columns += 1 + columns / 2) {
        for (size_t row = 0; row < ROW_KINDS; row++)
            fill_row(function->in, element_at(function->in, x, row * columns), columns, row,
                     &random);
        expect_abi(function, y, x, 1, columns);
        expect_abi(function, y, x, ROW_KINDS, columns);
    }
}
END_TEST

enum { FPCR_AH = 1 << 1, FPCR_FZ16 = 1 << 19, FPCR_FZ = 1 << 24, FPCR_DN = 1 << 25 };

static void set_fpcr(uint64_t bits) {
    __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory");
}

START_TEST(each_allowed_fpcr_bit_keeps_the_bounds) {
    const uint64_t allowed[] = {FPCR_FZ, FPCR_FZ16, FPCR_DN};
    void *x = test_array(A64K_F32, CAPACITY), *y = test_array(A64K_F32, CAPACITY);
    for (const dense_function *function = dense_functions; function->kind < SOFTMAX; function++) {
        for (size_t i = 0; i < special_count; i++)
            store_bits(function->in, x, i, special_bits(function->in, i));
        for (size_t i = 0; i < A64K_COUNT(allowed); i++) {
            set_fpcr(allowed[i]);
            call_dense(function, y, x, x, special_count);
            set_fpcr(0);
            expect_accurate(function, y, x, x, special_count, allowed[i] != FPCR_DN);
        }
    }
}
END_TEST

/* Where the CPU has AH, it stops FABS and FNEG on what looks like an f16 NaN. */
START_TEST(the_sign_of_a_bf16_is_changed_as_bits) {
    const a64k_bf16 x = 0xfe00;
    a64k_bf16 magnitude, negated;
    set_fpcr(FPCR_AH);
    a64k_abs_bf16(&magnitude, &x, 1);
    a64k_neg_bf16(&negated, &x, 1);
    set_fpcr(0);
    ck_assert_uint_eq(magnitude, 0x7e00);
    ck_assert_uint_eq(negated, 0x7e00);
}
END_TEST

START_TEST(the_vector_length_may_change_between_calls) {
    enum { ROWS = 3, COLUMNS = 167, COUNT = ROWS * COLUMNS };
    const size_t original = sve_bytes(), lengths[] = {original, 256, 16, 48, original};
    float x[COUNT], y[COUNT], first[COUNT];
    random_state random = {0};
    FOR_EACH_FUNCTION(function) {
        fill_row(function->in, x, COUNT, PLAIN, &random);
        for (size_t i = 0; i < A64K_COUNT(lengths); i++) {
            ck_assert_uint_eq(set_sve_bytes(lengths[i]), lengths[i]);
            memset(y, 0, sizeof y);
            if (function->kind >= SOFTMAX) {
                expect_accurate_rows(function, y, x, ROWS, COLUMNS, false);
            } else {
                call_dense(function, y, x, x, COUNT);
                expect_accurate(function, y, x, x, COUNT, false);
            }
            if (i == 0)
                memcpy(first, y, sizeof y);
        }
        expect(memcmp(first, y, bytes_of(function->out, COUNT)) == 0,
               "%s remembers a vector length", function->name);
    }
}
END_TEST
#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, nothing_happens_at_length_zero);
#if A64K_WITH_ASM
    tcase_add_test(tests, counts_have_64_bits);
    tcase_add_test(tests, elementwise_functions_keep_the_abi);
    tcase_add_loop_test(tests, softmax_keeps_the_abi, elementwise_count, dense_count);
    tcase_add_test(tests, each_allowed_fpcr_bit_keeps_the_bounds);
    tcase_add_test(tests, the_sign_of_a_bf16_is_changed_as_bits);
    const size_t original = sve_bytes();
    if (set_sve_bytes(48) == 48 && set_sve_bytes(256) == 256)
        tcase_add_test(tests, the_vector_length_may_change_between_calls);
    set_sve_bytes(original);
#endif
}
