#include "test/support/dense.h"

#include "c/map/kernels.h"
#include "test/support/cpu.h"
#include "test/support/witness.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Only tensor calls reach the forms with a scalar, so they get dense functions here. */
#define SCALAR_FORM(form, type)                                                                    \
    static void a64k_##form##_##type(void *y, const void *a, const void *b, size_t n) {            \
        a64k_pick_##form##_##type()(y, a, b, n, 0, 0);                                             \
    }
#define SCALAR_FORMS(op, OP)                                                                       \
    A64K_FLOAT_TYPES(SCALAR_FORM, op##_scalar) A64K_FLOAT_TYPES(SCALAR_FORM, scalar_##op)
A64K_ARITHMETIC_OPS(SCALAR_FORMS)

#define FUNCTION(symbol, from, to, ...)                                                            \
    {#symbol, (void (*)(void))a64k_##symbol, .in = A64K_TYPE_##from, .out = A64K_TYPE_##to,        \
     __VA_ARGS__},
#define IN_EACH_TYPE(stem, ...)                                                                    \
    FUNCTION(stem##_f32, f32, f32, __VA_ARGS__)                                                    \
    FUNCTION(stem##_f16, f16, f16, __VA_ARGS__)                                                    \
    FUNCTION(stem##_bf16, bf16, bf16, __VA_ARGS__)

#define UNARY_OP(name, NAME) IN_EACH_TYPE(name, .kind = UNARY, .op = A64K_OP_##NAME)
#define BINARY_OP(name, NAME) IN_EACH_TYPE(name, .kind = BINARY, .op = A64K_OP_##NAME)
#define SCALAR_OP(name, NAME)                                                                      \
    IN_EACH_TYPE(name##_scalar, .kind = BINARY, .op = A64K_OP_##NAME, .scalar_b = true)            \
    IN_EACH_TYPE(scalar_##name, .kind = BINARY, .op = A64K_OP_##NAME, .scalar_a = true)
#define PARAMETRIC_OP(name, NAME, count)                                                           \
    IN_EACH_TYPE(name, .kind = PARAMETRIC, .op = A64K_OP_##NAME, .alpha = -0.3F, .beta = 2.7F)
#define CONVERT(from, to) FUNCTION(from##_to_##to, from, to, .kind = CONVERSION)

#define ELEMENTWISE                                                                                \
    A64K_UNARY_OPS(UNARY_OP)                                                                       \
    A64K_PARAMETRIC_OPS(PARAMETRIC_OP)                                                             \
    A64K_BINARY_OPS(BINARY_OP) A64K_ARITHMETIC_OPS(SCALAR_OP) A64K_CONVERSIONS(CONVERT)
#define ROWWISE                                                                                    \
    IN_EACH_TYPE(softmax, .kind = SOFTMAX) IN_EACH_TYPE(log_softmax, .kind = LOG_SOFTMAX)

const dense_function dense_functions[] = {ELEMENTWISE ROWWISE};
const int elementwise_count = sizeof((dense_function[]){ELEMENTWISE}) / sizeof(dense_function);
const int dense_count = A64K_COUNT(dense_functions);

const dense_function *dense_function_named(const char *name) {
    for (int i = 0; i < dense_count; i++)
        if (strcmp(dense_functions[i].name, name) == 0)
            return &dense_functions[i];
    errx(EXIT_FAILURE, "there is no function %s", name);
}

void call_rows(const dense_function *function, void *y, const void *x, size_t rows,
               size_t columns) {
    ((void (*)(void *, const void *, size_t, size_t))function->address)(y, x, rows, columns);
}

void call_dense(const dense_function *function, void *y, const void *a, const void *b, size_t n) {
    if (function->kind == BINARY)
        ((void (*)(void *, const void *, const void *, size_t))function->address)(y, a, b, n);
    else if (function->kind == PARAMETRIC) /* the ABI lets a function ignore a last argument */
        ((void (*)(void *, const void *, size_t, float, float))function->address)(
            y, a, n, function->alpha, function->beta);
    else if (function->kind == UNARY || function->kind == CONVERSION)
        ((void (*)(void *, const void *, size_t))function->address)(y, a, n);
    else
        call_rows(function, y, a, 1, n);
}

double element_reference(const dense_function *function, double a, double b) {
    if (function->kind == BINARY)
        return binary_reference(function->op, a, b);
    if (function->kind == PARAMETRIC)
        return parametric_reference(function->op, a, function->alpha, function->beta);
    return function->kind == UNARY ? unary_reference(function->op, a) : a;
}

static double unflushed_error(const dense_function *function, double a, double b, double want,
                              double got) {
    if (function->kind == BINARY)
        return binary_error(function->op, function->out, a, b, got);
    if (function->kind == UNARY)
        return unary_error_from(function->op, function->out, a, got, want);
    return rounding_error(function->out, got, want);
}

/* `got` may stand for any subnormal. The hardware flushes before it rounds. */
static double flushed_output_error(const dense_function *function, double a, double b, double got) {
    const double want = element_reference(function, a, b);
    const double error = unflushed_error(function, a, b, want, got);
    if (got != 0)
        return error;
    if (fabs(want) < float_formats[function->out].min_normal)
        return 0;
    return fmin(error,
                unflushed_error(function, a, b, want, nearest_subnormal(function->out, want)));
}

static double flushed(a64k_type type, double value) {
    return fabs(value) < float_formats[type].min_normal ? copysign(0, value) : value;
}

double element_error(const dense_function *function, double a, double b, double got,
                     bool flushing) {
    const double error = unflushed_error(function, a, b, element_reference(function, a, b), got);
    if (error <= 1 || !flushing)
        return error;
    return fmin(
        flushed_output_error(function, a, b, got),
        flushed_output_error(function, flushed(function->in, a), flushed(function->in, b), got));
}

#if A64K_WITH_ASM
typedef struct {
    const dense_function *function;
    size_t n;
} dense_call;

static void call_on(void *memory, const void *context) {
    const dense_call *call = context;
    call_dense(call->function, memory, memory, memory, call->n);
}

const char *kernel_of(const dense_function *function, size_t n) {
    return first_to_touch(call_on, &(dense_call){function, n});
}
#else
const char *kernel_of(const dense_function *function, size_t n) {
    (void)n;
    return function->name;
}
#endif

bool limit_to_next_kernel(kernel_walk *walk, const dense_function *function) {
    if (function->kind >= SOFTMAX) {
        /* Its variants share their first pass, so that cannot tell them apart. */
        const unsigned extensions[] = {
            [A64K_F16] = A64K_CPU_FP16 | A64K_CPU_FHM, [A64K_BF16] = A64K_CPU_BF16};
        const unsigned among = A64K_CPU_SVE | extensions[function->in];
        return limit_to_next_subset(&walk->features, among);
    }
    for (; limit_to_next_subset(&walk->features, FLOAT_FEATURES); walk->features++) {
        const char *kernel = kernel_of(function, 1024);
        size_t i = 0;
        while (i < walk->count && strcmp(walk->seen[i], kernel) != 0)
            i++;
        if (i == walk->count) {
            walk->seen[walk->count++] = kernel;
            return true;
        }
    }
    return false;
}
