/* What a64k_attention refuses, with nothing written, and the neighbours that it accepts. */
#include "test/attention/problem.h"

#include <math.h>

static problem p;
static a64k_tensor *const operands[] = {&p.y.tensor, &p.log_sum.tensor, &p.q,     &p.k,
                                        &p.v,        &p.mask,           &p.slope, &p.sink};

static void start(void) {
    pose(&p, (attention_sizes){4, 2, 2, 4, 4, 8, 8}, A64K_F32, false, 1);
    add_mask(&p, A64K_F32, NULL);
    add_slope(&p, NULL, 1, 2);
    add_sink(&p, NULL, 1, 2);
}

static void expect_status(a64k_status want, const char *change) {
    for (a64k_part part = {0, 2}; part.index < part.count; part.index++) {
        const a64k_status got = a64k_attention(&p.y.tensor, &p.q, &p.k, &p.v, &p.options, part);
        expect(got == want, "%s: %s", change, a64k_status_string(got));
    }
    expect(want == A64K_OK || (is_unwritten(p.y) && is_unwritten(p.log_sum)), "%s: wrote", change);
}

#define AFTER(status, ...) (start(), __VA_ARGS__, expect_status(A64K_##status, #__VA_ARGS__))

START_TEST(arguments) {
    start();
    const a64k_tensor *y = &p.y.tensor;
    const a64k_status statuses[] = {
        a64k_attention(NULL, &p.q, &p.k, &p.v, &p.options, A64K_WHOLE),
        a64k_attention(y, NULL, &p.k, &p.v, &p.options, A64K_WHOLE),
        a64k_attention(y, &p.q, NULL, &p.v, &p.options, A64K_WHOLE),
        a64k_attention(y, &p.q, &p.k, NULL, &p.options, A64K_WHOLE),
        a64k_attention(y, &p.q, &p.k, &p.v, NULL, A64K_WHOLE),
        a64k_attention(y, &p.q, &p.k, &p.v, &p.options, (a64k_part){0, 0}),
        a64k_attention(y, &p.q, &p.k, &p.v, &p.options, (a64k_part){2, 2})};
    for (size_t i = 0; i < A64K_COUNT(statuses); i++)
        ck_assert_int_eq(statuses[i], A64K_ERROR_ARGUMENT);
    ck_assert(is_unwritten(p.y));

    AFTER(ERROR_ARGUMENT, p.options = (a64k_attention_options){0});
    AFTER(ERROR_ARGUMENT, p.options = a64k_attention_defaults(0));
    AFTER(ERROR_ARGUMENT, p.options.mask = NULL);
    static const float bad[] = {-1, -1e-45F, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < A64K_COUNT(bad); i++) {
        AFTER(ERROR_ARGUMENT, p.options.scale = bad[i]);
        AFTER(ERROR_ARGUMENT, p.options.softcap = bad[i]);
    }
    AFTER(OK, p.options.softcap = -0.0F);
}

START_TEST(faults_of_any_operand) {
    a64k_tensor *x = operands[_i];
    const int axis = x == &p.mask ? 2 : 1; /* one whose extent is over 1 */
    AFTER(ERROR_ARGUMENT, x->data = NULL);
    AFTER(ERROR_TYPE, x->type = A64K_S8);
    AFTER(ERROR_TYPE, x->type = (a64k_type)-1);
    AFTER(ERROR_SHAPE, x->rank = 3);
    AFTER(ERROR_SHAPE, x->rank = 5);
    for (int i = 0; i < 4; i++) {
        AFTER(ERROR_SHAPE, x->shape[i] = 3);
        AFTER(ERROR_SHAPE, x->shape[i] = 0);
    }
    AFTER(ERROR_SHAPE, x->stride[axis] = PTRDIFF_MAX - 3);
    AFTER(ERROR_SHAPE, x->stride[axis] = PTRDIFF_MIN);
    AFTER(ERROR_ALIGNMENT, x->data = (char *)x->data + 2);
    AFTER(ERROR_ALIGNMENT, x->stride[axis] += 2);
    if (x != &p.y.tensor)
        AFTER(ERROR_OVERLAP, x->data = p.y.start + 4);
    if (x != &p.log_sum.tensor)
        AFTER(ERROR_OVERLAP, p.log_sum.tensor.data = x->data);
}

START_TEST(types_and_shapes) {
    AFTER(ERROR_TYPE, p.v.type = A64K_F16, p.v.stride[3] = 2);
    AFTER(ERROR_TYPE, p.log_sum.tensor.type = A64K_F16);
    AFTER(ERROR_SHAPE, p.k.shape[1] = p.v.shape[1] = 3);
    AFTER(ERROR_SHAPE, p.k.shape[1] = p.v.shape[1] = 0);
    AFTER(ERROR_SHAPE, p.k.shape[0] = 2);
    AFTER(ERROR_SHAPE, p.v.shape[0] = 2);
    AFTER(ERROR_SHAPE, p.q.shape[0] = 1);
    AFTER(ERROR_SHAPE, p.log_sum.tensor.shape[1] = 1);
    AFTER(ERROR_SHAPE, p.q.shape[3] = p.k.shape[3] = 0);
    AFTER(ERROR_SHAPE, p.q.shape[3] = p.k.shape[3] = 1025);
    AFTER(ERROR_SHAPE, p.y.tensor.shape[3] = p.v.shape[3] = 0);
    AFTER(ERROR_SHAPE, p.y.tensor.shape[3] = p.v.shape[3] = 1025);
    AFTER(ERROR_SHAPE, p.y.tensor.stride[3] = 8);
    AFTER(ERROR_SHAPE, p.q.stride[3] = 0);
    AFTER(ERROR_SHAPE, p.k.stride[3] = -4);
    AFTER(ERROR_SHAPE, p.v.stride[3] = 8);
}

START_TEST(overlap) {
    AFTER(ERROR_OVERLAP, p.y.tensor.stride[0] = 0);
    AFTER(ERROR_OVERLAP, p.y.tensor.stride[2] = 28);
    AFTER(ERROR_OVERLAP, p.y.tensor.stride[1] = p.y.tensor.stride[2]);
    AFTER(ERROR_OVERLAP, p.log_sum.tensor.stride[2] = 0);
    AFTER(ERROR_OVERLAP, p.k = p.v = p.y.tensor);
    AFTER(ERROR_OVERLAP, p.sink = p.log_sum.tensor);
    AFTER(ERROR_OVERLAP, p.q = p.y.tensor, p.q.type = A64K_F16, p.q.stride[3] = 2);
    AFTER(OK, p.q = p.y.tensor);
    AFTER(OK, p.v = p.k, p.v.shape[3] = p.y.tensor.shape[3] = 5);
}

/* Each token has q, k, v, y and log_sum side by side, as after a fused projection. */
START_TEST(outputs_may_interleave_with_inputs) {
    static float tokens[5][2][4 * 8 + 1];
    a64k_tensor views[5];
    for (size_t i = 0; i < A64K_COUNT(views); i++)
        views[i] = (a64k_tensor){&tokens[0][0][8 * i],
                                 A64K_F32,
                                 4,
                                 {1, 2, 5, i < 4 ? 8 : 1},
                                 {0, sizeof tokens[0][0], sizeof tokens[0], sizeof(float)}};
    a64k_attention_options options = a64k_attention_defaults(8);
    options.log_sum = &views[4];
    ck_assert_int_eq(
        a64k_attention(&views[3], &views[0], &views[1], &views[2], &options, A64K_WHOLE), A64K_OK);
    ck_assert_float_eq_tol(tokens[4][1][32], logf(5), 1e-5F);
}

START_TEST(an_empty_output_needs_no_memory) {
    start();
    p.options = a64k_attention_defaults(8);
    p.y.tensor.shape[_i] = p.q.shape[_i] = 0;
    p.k.shape[0] = p.v.shape[0] = 1;
    p.y.tensor.data = p.q.data = p.k.data = p.v.data = NULL;
    expect_status(A64K_OK, "no rows");
}

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, map_operands, NULL);
    tcase_add_test(tests, arguments);
    tcase_add_loop_test(tests, faults_of_any_operand, 0, A64K_COUNT(operands));
    tcase_add_test(tests, types_and_shapes);
    tcase_add_test(tests, overlap);
    tcase_add_test(tests, outputs_may_interleave_with_inputs);
    tcase_add_loop_test(tests, an_empty_output_needs_no_memory, 0, 3);
}
