/* Debian 13's XNNPACK, with one operator for every unary function and one for every binary. */
#include "xnnpack_api.h"

#if XNNPACK_API == 2024
#include <math.h>
#include <string.h>

typedef struct {
    const char *function;
    int type;
    union xnn_unary_params parameters;
} mapping;

static const mapping *mapping_of(const bench_kernel *kernel) {
    static const mapping convert = {.type = xnn_unary_convert};
    static const mapping mappings[] = {
        {"softmax", .type = 0},
        {"abs", .type = xnn_unary_abs},
        {"neg", .type = xnn_unary_negate},
        {"relu", xnn_unary_clamp, {.clamp = {0, INFINITY}}},
        {"sqr", .type = xnn_unary_square},
        {"sqrt", .type = xnn_unary_square_root},
        {"hardswish", .type = xnn_unary_hardswish},
        {"exp", .type = xnn_unary_exp},
        {"log", .type = xnn_unary_log},
        {"tanh", .type = xnn_unary_tanh},
        {"sigmoid", .type = xnn_unary_sigmoid},
        {"elu", xnn_unary_elu, {.elu = {1}}},
        {"gelu_erf", .type = xnn_unary_gelu},
        {"floor", .type = xnn_unary_floor},
        {"ceil", .type = xnn_unary_ceiling},
        {"leaky_relu", xnn_unary_leaky_relu, {.leaky_relu = {ALPHA}}},
        {"clamp", xnn_unary_clamp, {.clamp = {ALPHA, BETA}}},
        {"add", .type = xnn_binary_add},
        {"sub", .type = xnn_binary_subtract},
        {"mul", .type = xnn_binary_multiply},
        {"div", .type = xnn_binary_divide},
        {"min", .type = xnn_binary_minimum},
        {"max", .type = xnn_binary_maximum},
    };
    for (size_t i = 0; i < COUNT(mappings); i++)
        if (strcmp(mappings[i].function, kernel->function) == 0)
            return &mappings[i];
    return kernel->family == CONVERSION ? &convert : NULL;
}

static enum xnn_datatype datatype_of(a64k_type type) {
    if (type == A64K_F32)
        return xnn_datatype_fp32;
    return type == A64K_F16 ? xnn_datatype_fp16 : xnn_datatype_invalid;
}

bool bench_xnnpack_has(const bench_kernel *kernel) {
    return mapping_of(kernel) && datatype_of(kernel->in) != xnn_datatype_invalid &&
           datatype_of(kernel->out) != xnn_datatype_invalid;
}

bool bench_xnnpack_set_up(const bench_work *work, pthreadpool_t pool, xnn_operator_t *prepared) {
    const bench_kernel *kernel = work->kernel;
    const mapping *found = mapping_of(kernel);
    const enum xnn_datatype in = datatype_of(kernel->in);
    const size_t rows = work->shape.rows;
    const size_t cols = work->shape.cols;
    const void *x = work->x.data;
    void *y = work->y.data;
#define SET_UP_SOFTMAX(type)                                                                       \
    (!xnn_create_softmax_nc_##type(0, prepared) &&                                                 \
     !xnn_reshape_softmax_nc_##type(*prepared, cols, cols, cols, rows, pool) &&                    \
     !xnn_setup_softmax_nc_##type(*prepared, x, y))
    if (kernel->family == SOFTMAX)
        return kernel->in == A64K_F32 ? SET_UP_SOFTMAX(f32) : SET_UP_SOFTMAX(f16);
    if (kernel->family == BINARY)
        return !xnn_create_binary_elementwise_nd(found->type, in, NULL, NULL, NULL, 0, prepared) &&
               !xnn_reshape_binary_elementwise_nd(*prepared, 2, work->x.shape, 2, work->b.shape,
                                                  pool) &&
               !xnn_setup_binary_elementwise_nd(*prepared, x, work->b.data, y);
    return !xnn_create_unary_elementwise_nc(found->type, in, datatype_of(kernel->out),
                                            &found->parameters, NULL, NULL, 0, prepared) &&
           !xnn_reshape_unary_elementwise_nc(*prepared, rows, cols, cols, cols, pool) &&
           !xnn_setup_unary_elementwise_nc(*prepared, x, y);
}
#endif
