/* Usage: every_function assembly|portable
 *
 * Calls every function of a64k.h, in portable C or with each instruction set in turn, at sizes that
 * reach short and long paths. Prints each function with the most stack that it used, as NAME BYTES.
 * The CPU must have every feature. */
#include <a64k.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ELEMENTS = 4200, MOST_ROWS = 64, MOST_NAMES = 256 };
#define PAINT UINT64_C(0xa64ca64ca64ca64c)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Twice what the next calls may use. */
static ptrdiff_t painted_words = 1024;

static struct {
    const char *name;
    size_t bytes;
} deepest[MOST_NAMES];

static void record(const char *name, size_t bytes) {
    size_t i = 0;
    while (deepest[i].name && deepest[i].name != name)
        i++;
    deepest[i].name = name;
    if (bytes > deepest[i].bytes)
        deepest[i].bytes = bytes;
}

/* Paints the stack below the caller's frame, and afterwards finds the lowest word that changed. */
#define MEASURE(name, statement)                                                                   \
    do {                                                                                           \
        volatile uint64_t *stack;                                                                  \
        __asm__ volatile("mov %0, sp" : "=r"(stack) : : "memory");                                 \
        for (ptrdiff_t word = 1; word <= painted_words; word++)                                    \
            stack[-word] = PAINT;                                                                  \
        statement;                                                                                 \
        ptrdiff_t used = painted_words;                                                            \
        while (used > 0 && stack[-used] == PAINT)                                                  \
            used--;                                                                                \
        record(name, (size_t)used * sizeof *stack);                                                \
    } while (0)
#define CALL(function, ...) MEASURE(#function, function(__VA_ARGS__))
#define CALL_OK(function, ...)                                                                     \
    do {                                                                                           \
        a64k_status status;                                                                        \
        MEASURE(#function, status = function(__VA_ARGS__));                                        \
        if (status != A64K_OK) {                                                                   \
            printf("%s: %s\n", #function, a64k_status_string(status));                             \
            exit(EXIT_FAILURE);                                                                    \
        }                                                                                          \
    } while (0)

static float x_f32[ELEMENTS], y_f32[ELEMENTS], row_results[MOST_ROWS];
static uint16_t x_f16[ELEMENTS], y_f16[ELEMENTS], x_bf16[ELEMENTS], y_bf16[ELEMENTS];
static const void *const inputs[] = {x_f32, x_f16, x_bf16};

#define UNARY(op, type) CALL(a64k_##op##_##type, y_##type, x_##type, n)
#define BINARY(op, type) CALL(a64k_##op##_##type, y_##type, x_##type, x_##type, n)
#define WITH_1(op, type) CALL(a64k_##op##_##type, y_##type, x_##type, n, 0.5f)
#define WITH_2(op, type) CALL(a64k_##op##_##type, y_##type, x_##type, n, 0.5f, 2)
#define SOFTMAX(op, type) CALL(a64k_##op##_##type, y_##type, x_##type, rows, columns)
#define RMS_NORM(op, type)                                                                         \
    CALL(a64k_##op##_##type, y_##type, x_##type, x_##type, rows, columns, 1e-5f)
#define LAYER_NORM(op, type)                                                                       \
    CALL(a64k_##op##_##type, y_##type, x_##type, x_##type, x_##type, rows, columns, 1e-5f)
#define IN_EACH_TYPE(call, op)                                                                     \
    call(op, f32);                                                                                 \
    call(op, f16);                                                                                 \
    call(op, bf16);
#define EACH_UNARY(op, OP) IN_EACH_TYPE(UNARY, op)
#define EACH_BINARY(op, OP) IN_EACH_TYPE(BINARY, op)
#define EACH_PARAMETRIC(op, OP, parameters) IN_EACH_TYPE(WITH_##parameters, op)

static void call_elementwise(size_t n) {
    CALL(a64k_f32_to_f16, y_f16, x_f32, n);
    CALL(a64k_f32_to_bf16, y_bf16, x_f32, n);
    CALL(a64k_f16_to_f32, y_f32, x_f16, n);
    CALL(a64k_bf16_to_f32, y_f32, x_bf16, n);
    A64K_UNARY_OPS(EACH_UNARY)
    A64K_BINARY_OPS(EACH_BINARY)
    A64K_PARAMETRIC_OPS(EACH_PARAMETRIC)

    uint8_t table[256];
    const a64k_quantization in = {0.1f, 3}, out = {1.0f / 128, 0};
    CALL_OK(a64k_make_table, table, a64k_sin_f32, A64K_S8, in, out);
    CALL(a64k_lookup, y_f32, x_f32, n, table);
}

static void call_rows(size_t rows, size_t columns) {
    IN_EACH_TYPE(SOFTMAX, softmax)
    IN_EACH_TYPE(SOFTMAX, log_softmax)
    IN_EACH_TYPE(RMS_NORM, rms_norm)
    IN_EACH_TYPE(LAYER_NORM, layer_norm)
    CALL(a64k_softmax_s8, (int8_t *)y_f32, (const int8_t *)x_f32, rows, columns, 0.1f);
    CALL(a64k_softmax_u8, (uint8_t *)y_f32, (const uint8_t *)x_f32, rows, columns, 0.1f);

    a64k_softmax_state states[MOST_ROWS] = {{0}};
    CALL(a64k_softmax_step_f32, y_f32, row_results, states, x_f32, rows, columns, 0.125f);
}

static a64k_tensor view(const void *data, a64k_type type, const size_t shape[2], bool transposed) {
    a64k_tensor tensor;
    MEASURE("a64k_dense", tensor = a64k_dense(data, type, 2, shape));
    if (transposed) {
        tensor.stride[0] = tensor.stride[1];
        tensor.stride[1] *= (ptrdiff_t)shape[0];
    }
    return tensor;
}

static void call_tensors(const size_t shape[2], a64k_type type, bool transposed) {
    const a64k_tensor x = view(inputs[type], type, shape, transposed);
    const a64k_tensor y = view(y_f32, type, shape, false);
    const a64k_tensor mask = view(x_f16, A64K_F16, shape, false);
    const a64k_tensor x_u8 = view(x_f16, A64K_U8, shape, transposed);
    const a64k_tensor y_s8 = view(y_f32, A64K_S8, shape, false);
    CALL_OK(a64k_unary, A64K_OP_SIN, &y, &x, A64K_WHOLE);
    CALL_OK(a64k_binary, A64K_OP_ADD, &y, &x, &mask, A64K_WHOLE);
    CALL_OK(a64k_parametric, A64K_OP_CLAMP, &y, &x, 0, 1, A64K_WHOLE);
    CALL_OK(a64k_copy, &y, &x, A64K_WHOLE);
    CALL_OK(a64k_copy, &y, &mask, A64K_WHOLE);

    for (int axis = 0; axis < 2; axis++) {
        const size_t reduced[2] = {axis == 0 ? 1 : shape[0], axis == 1 ? 1 : shape[1]};
        const a64k_tensor per_row = view(x_f32, A64K_F32, reduced, false);
        CALL_OK(a64k_binary, A64K_OP_DIV, &y, &x, &per_row, A64K_WHOLE);

        a64k_softmax_options options;
        MEASURE("a64k_softmax_defaults", options = a64k_softmax_defaults(axis));
        CALL_OK(a64k_softmax, &y, &x, &options, A64K_WHOLE);
        options.scale = 0.125f;
        CALL_OK(a64k_softmax, &y_s8, &x_u8, &options, A64K_WHOLE);
        options.mask = &mask;
        CALL_OK(a64k_softmax, &y, &x, &options, A64K_WHOLE);
        options.slope = options.sink = &per_row;
        options.log = true;
        CALL_OK(a64k_softmax, &y_s8, &x_u8, &options, A64K_WHOLE);
    }
}

/* Every operand has to pass through the tile, so each kernel's stack comes on top of that. */
static void call_each_operation(a64k_type type) {
    const size_t shape[2] = {9, 17};
    const a64k_tensor x = view(inputs[type], type, shape, true);
    const a64k_tensor y = view(y_f32, type, shape, false);
#define ON_ONE(op, OP) CALL_OK(a64k_unary, A64K_OP_##OP, &y, &x, A64K_WHOLE);
#define ON_TWO(op, OP) CALL_OK(a64k_binary, A64K_OP_##OP, &y, &x, &x, A64K_WHOLE);
    A64K_UNARY_OPS(ON_ONE)
    A64K_BINARY_OPS(ON_TWO)
}

static void call_attention(a64k_type type, size_t queries, size_t keys, size_t depth) {
    const size_t q_shape[] = {1, 2, queries, depth}, k_shape[] = {1, 1, keys, depth};
    const size_t mask_shape[] = {1, 1, queries, keys}, row_shape[] = {1, 2, queries, 1};
    const a64k_tensor y = a64k_dense(y_f32, A64K_F32, 4, q_shape);
    const a64k_tensor q = a64k_dense(x_f32, A64K_F32, 4, q_shape);
    const a64k_tensor k = a64k_dense(inputs[type], type, 4, k_shape);
    const a64k_tensor mask = a64k_dense(x_f16, A64K_F16, 4, mask_shape);
    const a64k_tensor per_row = a64k_dense(x_f32, A64K_F32, 4, row_shape);
    const a64k_tensor log_sum = a64k_dense(row_results, A64K_F32, 4, row_shape);
    a64k_attention_options options;
    MEASURE("a64k_attention_defaults", options = a64k_attention_defaults(depth));

    painted_words *= 8;
    CALL_OK(a64k_attention, &y, &q, &k, &k, &options, A64K_WHOLE);
    options = (a64k_attention_options){0.125f, 30, true, &mask, &per_row, &per_row, &log_sum};
    CALL_OK(a64k_attention, &y, &q, &k, &k, &options, A64K_WHOLE);
    painted_words /= 8;
}

static void call_blake2b(void) {
    const void *const data = x_f32;
    const a64k_blake2b_params params = {64, data, 32, data, data, 16, 5, NULL};
    uint64_t digest[8];
    a64k_blake2b_state state;
    CALL_OK(a64k_blake2b, digest, sizeof digest, data, 300, data, 32);
    CALL_OK(a64k_blake2b_init, &state, &params);
    CALL_OK(a64k_blake2b_update, &state, data, 300);
    a64k_blake2b_state copy = state;
    CALL_OK(a64k_blake2b_final, &state, digest, sizeof digest);
    CALL_OK(a64k_blake2b_verify, &copy, digest, sizeof digest);
    const uint64_t counter[2] = {128, 0}, flags[2] = {0, 0};
    CALL(a64k_blake2b_compress, digest, data, counter, flags);

    const void *const messages[] = {data, data, data, data, data, data, data};
    const size_t lengths[COUNT(messages)] = {700, 0, 129, 1000, 512, 3, 300};
    CALL_OK(a64k_blake2b_many, y_f32, messages, lengths, COUNT(messages), &params);

    a64k_blake2b_state states[COUNT(messages)], *each[COUNT(messages)];
    for (size_t i = 0; i < COUNT(messages); i++)
        CALL_OK(a64k_blake2b_init, each[i] = &states[i], &params);
    CALL_OK(a64k_blake2b_update_many, each, messages, lengths, COUNT(messages));
    CALL(a64k_blake2b_wipe, each[0]);

    a64k_blake2bp_state tree;
    CALL_OK(a64k_blake2bp, digest, sizeof digest, data, 1500, data, 32);
    CALL_OK(a64k_blake2bp_init, &tree, sizeof digest, data, 32);
    CALL_OK(a64k_blake2bp_update, &tree, data, 3000);
    CALL_OK(a64k_blake2bp_final, &tree, digest, sizeof digest);
    CALL(a64k_blake2bp_wipe, &tree);
}

static void call_everything(void) {
    static const size_t shapes[][2] = {{1, 1}, {19, 3}, {9, 17}, {3, 100}, {2, 2100}};
    call_elementwise(3);
    call_elementwise(301);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        call_rows(shapes[i][0], shapes[i][1]);
        call_tensors(shapes[i], A64K_F32, false);
        call_tensors(shapes[i], i % 2 ? A64K_F16 : A64K_BF16, true);
    }
    for (a64k_type type = A64K_F32; type <= A64K_BF16; type++) {
        call_each_operation(type);
        call_attention(type, 1, 40, 64);
        call_attention(type, 9, 70, 20);
        call_attention(type, 1, 3, 1024);
    }
    call_blake2b();
    CALL(a64k_status_string, A64K_OK);
}

int main(int argc, char **argv) {
    if (argc != 2)
        return EXIT_FAILURE;
    CALL(a64k_cpu_declare, ~0u); /* a freestanding archive detects nothing */

    for (size_t i = 0; i < ELEMENTS; i++)
        x_f32[i] = (float)(i % 37) * 0.25f - 4;
    /* Inputs for the slow paths. */
    x_f32[2] = 1e30f;
    x_f32[150] = -100;
    x_f32[151] = -INFINITY;
    a64k_f32_to_f16(x_f16, x_f32, ELEMENTS);
    a64k_f32_to_bf16(x_bf16, x_f32, ELEMENTS);

    const unsigned asimd = A64K_CPU_ASIMD, sve = A64K_CPU_SVE | A64K_CPU_SVE2;
    const unsigned limits[] = {
        asimd, asimd | A64K_CPU_FP16, ~sve, asimd | A64K_CPU_SVE, asimd | sve, ~0u};
    const bool portable = strcmp(argv[1], "portable") == 0;
    for (size_t i = 0; i < (portable ? 1 : COUNT(limits)); i++) {
        CALL(a64k_cpu_limit, portable ? 0 : limits[i]);
        MEASURE("a64k_cpu_features", a64k_cpu_features());
        call_everything();
    }
    for (size_t i = 0; deepest[i].name; i++)
        printf("%s %zu\n", deepest[i].name, deepest[i].bytes);
    return EXIT_SUCCESS;
}
