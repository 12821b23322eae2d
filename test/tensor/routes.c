/* Which way an elementwise call goes: whether it is laid out, and what first reads its input. */
#include "c/tensor/layout.h"
#include "test/support/suite.h"

#include <string.h>

/* The linker's --wrap sends the library's calls here. */
a64k_status __real_a64k_lay_out(a64k_layout *layout, int axis); /* NOLINT(*reserved*,cert-dcl*) */

static a64k_layout laid_out;

a64k_status __wrap_a64k_lay_out(a64k_layout *layout, int axis) { /* NOLINT(*reserved*,cert-dcl*) */
    const a64k_status status = __real_a64k_lay_out(layout, axis);
    laid_out = *layout;
    return status;
}

/* y = a op b, where y and a are dense and of one shape. */
typedef struct {
    a64k_binary_op op;
    unsigned rows, columns;
    a64k_type type;
    a64k_tensor b;
    bool is_laid_out;
    const char *reader; /* the start of the name of what first reads b */
} route;

#define VIEW(type, rows, columns, row_step, column_step)                                           \
    {                                                                                              \
        NULL, A64K_##type, 2, {rows, columns}, {                                                   \
            row_step, column_step                                                                  \
        }                                                                                          \
    }

static const route routes[] = {
    {A64K_OP_ADD, 8, 64, A64K_F32, VIEW(F32, 8, 64, 256, 4), false, "a64k_add_f32_"},
    {A64K_OP_ADD, 8, 64, A64K_F32, VIEW(F32, 8, 64, 512, 4), true, "a64k_add_f32_"},
    {A64K_OP_MUL, 8, 64, A64K_F32, VIEW(F32, 1, 64, 0, 4), true, "a64k_mul_f32_"},
    {A64K_OP_MUL, 64, 8, A64K_F32, VIEW(F32, 1, 8, 0, 4), true, "a64k_copy_rows"},
    {A64K_OP_SUB, 8, 64, A64K_F32, VIEW(F32, 8, 1, 4, 0), true, "a64k_sub_scalar_f32_"},
    {A64K_OP_SUB, 64, 8, A64K_F32, VIEW(F32, 64, 1, 4, 0), true, "a64k_fill_rows_4"},
    {A64K_OP_DIV, 8, 64, A64K_F32, VIEW(F32, 8, 64, 4, 32), true, "a64k_transpose_4x4_4"},
    {A64K_OP_DIV, 64, 3, A64K_F32, VIEW(F32, 64, 3, 4, 256), true, "a64k_interleave_3_4"},
    {A64K_OP_DIV, 8, 64, A64K_F32, VIEW(F32, 8, 64, 512, 8), true, "a64k_gather_4"},
    {A64K_OP_ADD, 8, 64, A64K_F16, VIEW(F32, 1, 64, 0, 4), true, "a64k_add_f16_f32_"},
    {A64K_OP_MUL, 8, 64, A64K_BF16, VIEW(F32, 1, 1, 0, 0), true, "a64k_mul_scalar_bf16_f32_"},
    {A64K_OP_ADD, 8, 64, A64K_F32, VIEW(F16, 8, 64, 128, 2), true, "a64k_add_f16_f32_to_f32_"},
    {A64K_OP_SUB, 8, 64, A64K_F32, VIEW(F16, 8, 64, 128, 2), true, "a64k_f16_to_f32_"},
};

static float memory[3][2048];

static void follow(void *forbidden, const void *context) {
    const route *r = context;
    const a64k_tensor y = a64k_dense(memory[0], r->type, 2, (size_t[]){r->rows, r->columns});
    const a64k_tensor a = a64k_dense(memory[1], r->type, 2, y.shape);
    a64k_tensor b = r->b;
    b.data = forbidden;
    ck_assert_int_eq(a64k_binary(r->op, &y, &a, &b, A64K_WHOLE), A64K_OK);
}

START_TEST(each_layout_takes_its_route) {
    const route *r = &routes[_i];
    laid_out.elements = 0;
    const char *reader = first_to_touch(follow, r);
    ck_assert_msg(strncmp(reader, r->reader, strlen(r->reader)) == 0, "%s read it", reader);
    ck_assert_int_eq(laid_out.elements != 0, r->is_laid_out);
}

/* Dense, with `before` extents of 1 ahead of the two that count, and the others after them. */
static a64k_tensor padded(float *data, int rank, int before, size_t rows, size_t columns) {
    size_t shape[] = {1, 1, 1, 1, 1, 1};
    shape[before] = rows;
    shape[before + 1] = columns;
    a64k_tensor view = a64k_dense(data, A64K_F32, rank, shape);
    for (int i = 0; i < rank; i++)
        view.stride[i] *= shape[i] == 1 ? -3 : 1;
    return view;
}

static a64k_layout lay_out_tiled(int rank, int before) {
    const a64k_tensor y = padded(memory[0], rank, before, 256, 8);
    const a64k_tensor a = padded(memory[1], rank, before, 256, 4);
    const a64k_tensor b = padded(memory[2], rank, before, 2, 2);
    ck_assert_int_eq(a64k_binary(A64K_OP_ADD, &y, &a, &b, A64K_WHOLE), A64K_OK);
    return laid_out;
}

START_TEST(extents_of_1_change_no_loop) {
    const a64k_layout plain = lay_out_tiled(2, 0);
    const a64k_layout with_ones = lay_out_tiled(A64K_MAX_RANK, _i);
    ck_assert(!with_ones.wraps && with_ones.loops == plain.loops);
    for (int i = 0; i < plain.loops; i++) {
        ck_assert_uint_eq(with_ones.loop[i].extent, plain.loop[i].extent);
        ck_assert_mem_eq(with_ones.loop[i].step, plain.loop[i].step,
                         A64K_FEW_OPERANDS * sizeof(ptrdiff_t));
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_layout_takes_its_route, 0, A64K_COUNT(routes));
    tcase_add_loop_test(tests, extents_of_1_change_no_loop, 0, A64K_MAX_RANK - 1);
}
