/* Bad calls return their status and write nothing; odd but valid ones are accepted. */
#include "test/tensor/views.h"

#include <math.h>
#include <string.h>

enum { Y, A, B, SLOPE, SINK, OPERANDS, ROWS = 4, COLUMNS = 6 };
typedef enum { UNARY, PARAMETRIC, COPY, BINARY, SOFTMAX, FUNCTIONS } function;

/* A valid call, for a test to spoil. Softmax takes b as its mask. */
typedef struct {
    function function;
    int op;
    a64k_tensor view[OPERANDS];
    const a64k_tensor *pointer[OPERANDS];
    a64k_softmax_options options;
    a64k_part part;
} call;

static float memory[OPERANDS][2 * ROWS * COLUMNS];
static call c;

static void reset(function f) {
    memset(memory, UNWRITTEN, sizeof memory);
    static const int ops[FUNCTIONS] = {
        [UNARY] = A64K_OP_NEG, [PARAMETRIC] = A64K_OP_CLAMP, [BINARY] = A64K_OP_ADD};
    c = (call){.function = f, .op = ops[f], .part = A64K_WHOLE};
    for (int k = 0; k < OPERANDS; k++) {
        c.view[k] = a64k_dense(memory[k], A64K_F32, 2, (size_t[]){ROWS, k < SLOPE ? COLUMNS : 1});
        c.pointer[k] = &c.view[k];
    }
    c.options = a64k_softmax_defaults(1);
    c.options.mask = &c.view[B];
    c.options.slope = &c.view[SLOPE];
    c.options.sink = &c.view[SINK];
}

static a64k_status make_call(void) {
    if (c.function == UNARY)
        return a64k_unary(c.op, c.pointer[Y], c.pointer[A], c.part);
    if (c.function == PARAMETRIC)
        return a64k_parametric(c.op, c.pointer[Y], c.pointer[A], 0, 1, c.part);
    if (c.function == COPY)
        return a64k_copy(c.pointer[Y], c.pointer[A], c.part);
    if (c.function == BINARY)
        return a64k_binary(c.op, c.pointer[Y], c.pointer[A], c.pointer[B], c.part);
    return a64k_softmax(c.pointer[Y], c.pointer[A], &c.options, c.part);
}

static void expect_status(a64k_status want, int line) {
    const a64k_status got = make_call();
    const placed_view all = {.start = (char *)memory, .bytes = sizeof memory};
    expect(got == want, "line %d, function %d: status %d, not %d", line, c.function, got, want);
    expect(is_unwritten(all), "line %d, function %d: something was written", line, c.function);
    reset(c.function);
}

/* Makes the changes, then the call, which must write nothing. */
#define EXPECT(status, ...) (__VA_ARGS__, expect_status(status, __LINE__))

static int operand_count(void) {
    return c.function < BINARY ? 2 : c.function == BINARY ? 3 : OPERANDS;
}

static void set_every_extent(int axis, size_t extent) {
    for (int k = 0; k < OPERANDS; k++)
        if (c.view[k].shape[axis] != 1)
            c.view[k].shape[axis] = extent;
}

START_TEST(a_fault_in_any_operand_is_refused) {
    reset(_i);
    ck_assert_int_eq(make_call(), A64K_OK);
    reset(_i);
    for (int k = 0; k < operand_count(); k++) {
        a64k_tensor *view = &c.view[k];
        if (k <= A || c.function == BINARY)
            EXPECT(A64K_ERROR_ARGUMENT, c.pointer[k] = NULL);
        EXPECT(A64K_ERROR_ARGUMENT, view->data = NULL);
        EXPECT(A64K_ERROR_TYPE, view->type = A64K_U8 + 1);
        EXPECT(A64K_ERROR_TYPE, view->type = (a64k_type)INT32_MAX);
        if (k > A || c.function != SOFTMAX)
            EXPECT(A64K_ERROR_TYPE, view->type = A64K_S8);
        EXPECT(A64K_ERROR_SHAPE, view->rank = 3);
        EXPECT(A64K_ERROR_SHAPE, view->rank = -1);
        EXPECT(A64K_ERROR_SHAPE, view->rank = A64K_MAX_RANK + 1);
        EXPECT(A64K_ERROR_SHAPE, view->shape[0] = ROWS - 1);
        EXPECT(A64K_ERROR_SHAPE, view->stride[0] = PTRDIFF_MAX - 3);
        EXPECT(A64K_ERROR_SHAPE, view->stride[0] = PTRDIFF_MIN);
        EXPECT(A64K_ERROR_SHAPE, view->stride[0] = (PTRDIFF_MAX / 8 * 4));
        EXPECT(A64K_ERROR_ALIGNMENT, view->data = (char *)view->data + 2);
        EXPECT(A64K_ERROR_ALIGNMENT, view->stride[0] += 2);
        EXPECT(A64K_ERROR_ALIGNMENT, view->type = A64K_F16, view->stride[0] += 1);
        if (k == Y)
            continue;
        EXPECT(A64K_ERROR_SHAPE, view->shape[0] = 0);
        EXPECT(A64K_ERROR_SHAPE, view->shape[0] *= 2);
        EXPECT(A64K_ERROR_OVERLAP, view->data = &memory[Y][1]);
        EXPECT(A64K_ERROR_OVERLAP, view->data = &memory[Y][ROWS * COLUMNS - 1]);
        EXPECT(A64K_ERROR_OVERLAP, view->data = memory[Y], view->stride[0] = 0);
        EXPECT(A64K_ERROR_OVERLAP, view->data = memory[Y], view->type = A64K_BF16);
    }
}

START_TEST(a_fault_in_the_whole_call_is_refused) {
    reset(_i);
    EXPECT(A64K_ERROR_ARGUMENT, c.part = (a64k_part){0, 0});
    EXPECT(A64K_ERROR_ARGUMENT, c.part = (a64k_part){3, 3});
    EXPECT(A64K_ERROR_OVERLAP, c.view[Y].stride[0] = 0);
    EXPECT(A64K_ERROR_OVERLAP, c.view[Y].stride[0] -= sizeof(float));
    EXPECT(A64K_ERROR_OVERLAP, c.view[A].data = memory[Y], c.view[A].stride[0] = sizeof(float),
           c.view[A].stride[1] = ROWS * sizeof(float));
    EXPECT(A64K_ERROR_SHAPE, set_every_extent(0, SIZE_MAX / 4));
    EXPECT(A64K_ERROR_SHAPE, set_every_extent(0, SIZE_MAX / 2 / sizeof(float) / COLUMNS + 1));
    EXPECT(A64K_ERROR_SHAPE, set_every_extent(0, SIZE_MAX / sizeof(float) / COLUMNS + 2));
    /* A part with no elements of its own still judges the call. */
    EXPECT(A64K_ERROR_OVERLAP, c.part = (a64k_part){0, 1000}, c.view[Y].stride[1] = 0);
    if (c.function == SOFTMAX)
        return;
    EXPECT(A64K_ERROR_OVERLAP, c.view[A].data = memory[Y], c.view[A].shape[0] = ROWS / 2);
    if (c.function == COPY)
        return;
    EXPECT(A64K_ERROR_ARGUMENT, c.op = c.function == UNARY ? A64K_OP_ADD : A64K_OP_NEG);
    EXPECT(A64K_ERROR_ARGUMENT, c.op = -1);
    EXPECT(A64K_ERROR_ARGUMENT, c.op += 100);
}

START_TEST(bad_softmax_options_are_refused) {
    reset(SOFTMAX);
    ck_assert_int_eq(a64k_softmax(&c.view[Y], &c.view[A], NULL, A64K_WHOLE), A64K_ERROR_ARGUMENT);
    EXPECT(A64K_ERROR_ARGUMENT, c.options = (a64k_softmax_options){0});
    EXPECT(A64K_ERROR_ARGUMENT, c.options.axis = -1);
    EXPECT(A64K_ERROR_ARGUMENT, c.options.axis = 2);
    EXPECT(A64K_ERROR_ARGUMENT, c.options.mask = NULL);
    EXPECT(A64K_ERROR_ARGUMENT, c.options.out_zero_point = 1);
    static const float factors[] = {0, -0.0F, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < A64K_COUNT(factors); i++) {
        EXPECT(A64K_ERROR_ARGUMENT, c.options.scale = factors[i]);
        EXPECT(A64K_ERROR_ARGUMENT, c.options.out_scale = factors[i]);
    }
    EXPECT(A64K_ERROR_SHAPE, c.view[A].shape[0] = 1);
    EXPECT(A64K_ERROR_SHAPE, c.view[B].shape[1] = COLUMNS - 1);
    EXPECT(A64K_ERROR_SHAPE, c.view[SLOPE].shape[1] = COLUMNS);
    EXPECT(A64K_ERROR_SHAPE, c.view[SINK].shape[1] = 2);
}

START_TEST(a_call_with_no_elements_does_nothing) {
    reset(_i);
    for (int axis = 0; axis < 2; axis++) {
        EXPECT(A64K_OK, set_every_extent(axis, 0));
        EXPECT(A64K_OK, set_every_extent(axis, 0), c.view[Y].data = c.view[A].data = NULL);
        EXPECT(A64K_OK, set_every_extent(axis, 0), set_every_extent(1 - axis, SIZE_MAX));
        EXPECT(A64K_OK, c.view[Y].shape[axis] = c.view[A].shape[axis] = 0);
    }
    EXPECT(A64K_OK, c.part = (a64k_part){0, SIZE_MAX});
}

START_TEST(a64k_dense_gives_c_order_or_a_view_that_is_refused) {
    const a64k_tensor view = a64k_dense(memory, A64K_BF16, 3, (size_t[]){2, 3, 5});
    ck_assert(view.data == memory && view.type == A64K_BF16 && view.rank == 3);
    ck_assert(view.shape[0] == 2 && view.shape[1] == 3 && view.shape[2] == 5);
    ck_assert(view.stride[0] == 30 && view.stride[1] == 10 && view.stride[2] == 2);
    ck_assert_int_eq(a64k_dense(memory, A64K_F32, 0, NULL).rank, 0);

    const size_t huge = (size_t)1 << (sizeof(size_t) * 4);
    const a64k_tensor refused[] = {
        a64k_dense(memory, A64K_F32, -1, (size_t[]){1}),
        a64k_dense(memory, A64K_F32, A64K_MAX_RANK + 1, (size_t[]){1}),
        a64k_dense(memory, A64K_F32, 2, NULL),
        a64k_dense(memory, A64K_F32, 2, (size_t[]){huge, huge}),
        a64k_dense(memory, A64K_F32, 2, (size_t[]){huge, huge / 8}),
    };
    reset(_i);
    for (size_t i = 0; i < A64K_COUNT(refused); i++)
        EXPECT(A64K_ERROR_SHAPE, c.view[Y] = c.view[A] = c.view[B] = refused[i]);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_fault_in_any_operand_is_refused, 0, FUNCTIONS);
    tcase_add_loop_test(tests, a_fault_in_the_whole_call_is_refused, 0, FUNCTIONS);
    tcase_add_test(tests, bad_softmax_options_are_refused);
    tcase_add_loop_test(tests, a_call_with_no_elements_does_nothing, 0, FUNCTIONS);
    tcase_add_loop_test(tests, a64k_dense_gives_c_order_or_a_view_that_is_refused, 0, FUNCTIONS);
}
