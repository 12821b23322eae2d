/* Debian 12's XNNPACK, with an operator for each function and type. */
#include "xnnpack_api.h"

#if XNNPACK_API == 2022
#include <math.h>
#include <string.h>

typedef bool set_up_function(const bench_work *work, pthreadpool_t pool, xnn_operator_t *prepared);

#define OVER_ROWS(name, xnn_name, ...)                                                             \
    static bool set_up_##name(const bench_work *work, pthreadpool_t pool,                          \
                              xnn_operator_t *prepared) {                                          \
        const size_t cols = work->shape.cols;                                                      \
        return !xnn_create_##xnn_name(cols, cols, cols, __VA_ARGS__, prepared) &&                  \
               !xnn_setup_##xnn_name(*prepared, work->shape.rows, work->x.data, work->y.data,      \
                                     pool);                                                        \
    }
#define BROADCASTING(name, xnn_name, ...)                                                          \
    static bool set_up_##name(const bench_work *work, pthreadpool_t pool,                          \
                              xnn_operator_t *prepared) {                                          \
        return !xnn_create_##xnn_name(-INFINITY, INFINITY, __VA_ARGS__, prepared) &&               \
               !xnn_setup_##xnn_name(*prepared, 2, work->x.shape, 2, work->b.shape, work->x.data,  \
                                     work->b.data, work->y.data, pool);                            \
    }

/* X(how it is set up, a64k's name, XNNPACK's, its parameters and flags) */
#define OPERATORS(X)                                                                               \
    X(OVER_ROWS, softmax_f32, softmax_nc_f32, 0)                                                   \
    X(OVER_ROWS, abs_f32, abs_nc_f32, 0)                                                           \
    X(OVER_ROWS, neg_f32, negate_nc_f32, 0)                                                        \
    X(OVER_ROWS, relu_f32, clamp_nc_f32, 0, INFINITY, 0)                                           \
    X(OVER_ROWS, relu_f16, clamp_nc_f16, 0, INFINITY, 0)                                           \
    X(OVER_ROWS, sqr_f32, square_nc_f32, 0)                                                        \
    X(OVER_ROWS, sqrt_f32, square_root_nc_f32, 0)                                                  \
    X(OVER_ROWS, hardswish_f32, hardswish_nc_f32, 0)                                               \
    X(OVER_ROWS, hardswish_f16, hardswish_nc_f16, 0)                                               \
    X(OVER_ROWS, sigmoid_f32, sigmoid_nc_f32, 0)                                                   \
    X(OVER_ROWS, elu_f32, elu_nc_f32, 1, 0)                                                        \
    X(OVER_ROWS, leaky_relu_f32, leaky_relu_nc_f32, ALPHA, 0)                                      \
    X(OVER_ROWS, f32_to_f16, convert_nc_f32_f16, 0)                                                \
    X(OVER_ROWS, f16_to_f32, convert_nc_f16_f32, 0)                                                \
    X(BROADCASTING, add_f32, add_nd_f32, 0)                                                        \
    X(BROADCASTING, add_f16, add_nd_f16, 0)                                                        \
    X(BROADCASTING, sub_f32, subtract_nd_f32, 0)                                                   \
    X(BROADCASTING, mul_f32, multiply_nd_f32, 0)                                                   \
    X(BROADCASTING, mul_f16, multiply_nd_f16, 0)                                                   \
    X(BROADCASTING, div_f32, divide_nd_f32, 0)

#define DEFINE(how, ...) how(__VA_ARGS__)
OPERATORS(DEFINE)

static set_up_function *set_up_for(const bench_kernel *kernel) {
#define ROW_OF(how, name, ...) {#name, set_up_##name},
    static const struct {
        const char *name;
        set_up_function *set_up;
    } operators[] = {OPERATORS(ROW_OF)};
    const size_t length = strcspn(kernel->name, ".");
    for (size_t i = 0; i < COUNT(operators); i++)
        if (strlen(operators[i].name) == length &&
            strncmp(operators[i].name, kernel->name, length) == 0)
            return operators[i].set_up;
    return NULL;
}

bool bench_xnnpack_has(const bench_kernel *kernel) {
    return set_up_for(kernel) != NULL;
}

bool bench_xnnpack_set_up(const bench_work *work, pthreadpool_t pool, xnn_operator_t *prepared) {
    return set_up_for(work->kernel)(work, pool, prepared);
}
#endif
