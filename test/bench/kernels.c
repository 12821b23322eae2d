#include "kernels.h"

#include <stdio.h>
#include <string.h>

#define HAS(layout) (1U << (layout))

enum {
    COPY_LAYOUTS = HAS(TRANSPOSED) | HAS(STRIDED) | HAS(MIXED),
    UNARY_LAYOUTS = HAS(TENSOR) | COPY_LAYOUTS,
    BINARY_LAYOUTS = UNARY_LAYOUTS | HAS(ROW) | HAS(COLUMN) | HAS(SCALAR),
    MASK_LAYOUTS = HAS(MASKED) | HAS(SINK) | HAS(ALIBI),
    SOFTMAX_LAYOUTS = HAS(TENSOR) | MASK_LAYOUTS | HAS(OUTER),
    ATTENTION_LAYOUTS = MASK_LAYOUTS | HAS(CAUSAL) | HAS(PADDED) | HAS(SOFTCAP),
    HASH_LAYOUTS = HAS(MISALIGNED) | HAS(STREAMED) | HAS(VERIFIED),
};

#define ON_TENSORS(function, suffix, from, to, ...)                                                \
    {#function #suffix, #function, __VA_ARGS__, .in = A64K_##from, .out = A64K_##to},
#define ON_ARRAYS(function, suffix, from, to, ...)                                                 \
    ON_TENSORS(function, suffix, from, to, __VA_ARGS__,                                            \
               .dense = (bench_function *)a64k_##function##suffix)
#define IN_EACH_TYPE(ON, function, ...)                                                            \
    ON(function, _f32, F32, F32, __VA_ARGS__)                                                      \
    ON(function, _f16, F16, F16, __VA_ARGS__)                                                      \
    ON(function, _bf16, BF16, BF16, __VA_ARGS__)
#define UNARY_OP(name, NAME) IN_EACH_TYPE(ON_ARRAYS, name, UNARY, A64K_OP_##NAME, UNARY_LAYOUTS)
#define BINARY_OP(name, NAME) IN_EACH_TYPE(ON_ARRAYS, name, BINARY, A64K_OP_##NAME, BINARY_LAYOUTS)

#define PARAMETRIC_OP(name, NAME, count)                                                           \
    IN_EACH_TYPE(ON_ARRAYS, name, PARAMETRIC, A64K_OP_##NAME, UNARY_LAYOUTS, .parameters = (count))

/* clang-format off */
static const bench_kernel functions[] = {
    IN_EACH_TYPE(ON_TENSORS, attention, ATTENTION, 0, ATTENTION_LAYOUTS)
    IN_EACH_TYPE(ON_ARRAYS, softmax, SOFTMAX, PLAIN_SOFTMAX, SOFTMAX_LAYOUTS)
    ON_ARRAYS(softmax, _s8, S8, S8, SOFTMAX, PLAIN_SOFTMAX, SOFTMAX_LAYOUTS)
    ON_ARRAYS(softmax, _u8, U8, U8, SOFTMAX, PLAIN_SOFTMAX, SOFTMAX_LAYOUTS)
    IN_EACH_TYPE(ON_ARRAYS, log_softmax, SOFTMAX, LOG_SOFTMAX, SOFTMAX_LAYOUTS)
    ON_ARRAYS(softmax_step, _f32, F32, F32, SOFTMAX_STEP)
    IN_EACH_TYPE(ON_ARRAYS, rms_norm, NORM, RMS_NORM)
    IN_EACH_TYPE(ON_ARRAYS, layer_norm, NORM, LAYER_NORM)
    A64K_UNARY_OPS(UNARY_OP)
    A64K_BINARY_OPS(BINARY_OP)
    A64K_PARAMETRIC_OPS(PARAMETRIC_OP)
    IN_EACH_TYPE(ON_TENSORS, copy, COPY, 0, COPY_LAYOUTS)
    ON_ARRAYS(f32_to_f16, , F32, F16, CONVERSION)
    ON_ARRAYS(f32_to_bf16, , F32, BF16, CONVERSION)
    ON_ARRAYS(f16_to_f32, , F16, F32, CONVERSION)
    ON_ARRAYS(bf16_to_f32, , BF16, F32, CONVERSION)
    ON_ARRAYS(lookup, , U8, U8, LOOKUP, LOOK_UP)
    ON_ARRAYS(make_table, , U8, U8, LOOKUP, MAKE_TABLE)
    ON_ARRAYS(blake2b, , U8, U8, HASH, HASH_ONE, HASH_LAYOUTS)
    ON_ARRAYS(blake2b_many, , U8, U8, HASH, HASH_MANY, HAS(RAGGED))
    ON_ARRAYS(blake2b_update_many, , U8, U8, HASH, HASH_UPDATE_MANY)
    ON_ARRAYS(blake2bp, , U8, U8, HASH, HASH_TREE, HAS(STREAMED))
    ON_ARRAYS(blake2b_compress, , U8, U8, HASH, HASH_COMPRESS)
};

static const char *const layout_names[] = {
    [DENSE] = "dense", [TENSOR] = "tensor", [TRANSPOSED] = "transposed", [STRIDED] = "strided",
    [MIXED] = "mixed", [ROW] = "row", [COLUMN] = "column", [SCALAR] = "scalar",
    [MASKED] = "masked", [SINK] = "sink", [ALIBI] = "alibi", [OUTER] = "outer",
    [CAUSAL] = "causal", [PADDED] = "padded", [SOFTCAP] = "softcap",
    [MISALIGNED] = "misaligned", [STREAMED] = "streamed", [VERIFIED] = "verified",
    [RAGGED] = "ragged",
};
/* clang-format on */

static bool has_layout(const bench_kernel *function, bench_layout layout) {
    if (layout == MIXED && function->in == A64K_F32)
        return false;
    return layout == DENSE || function->layouts & HAS(layout);
}

static size_t fill_catalogue(bench_kernel *kernels) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT(functions); i++) {
        for (bench_layout layout = DENSE; layout < COUNT(layout_names); layout++) {
            if (!has_layout(&functions[i], layout))
                continue;
            bench_kernel *kernel = &kernels[count++];
            *kernel = functions[i];
            kernel->layout = layout;
            const size_t used = strlen(kernel->name);
            if (layout != DENSE)
                snprintf(kernel->name + used, sizeof kernel->name - used, ".%s",
                         layout_names[layout]);
        }
    }
    return count;
}

const bench_kernel *bench_kernel_at(size_t index) {
    static bench_kernel kernels[COUNT(functions) * COUNT(layout_names)];
    static size_t count;
    if (count == 0)
        count = fill_catalogue(kernels);
    return index < count ? &kernels[index] : NULL;
}

bool bench_takes_parts(const bench_kernel *kernel) {
    return !kernel->dense || kernel->layouts & HAS(TENSOR);
}

size_t bench_fixed_size(const bench_kernel *kernel) {
    if (kernel->family == LOOKUP && kernel->op == MAKE_TABLE)
        return TABLE_ENTRIES;
    return kernel->family == HASH && kernel->op == HASH_COMPRESS ? BLOCK_BYTES : 0;
}

bool bench_takes_values(const bench_kernel *kernel) {
    return kernel->family != HASH && kernel->family != ATTENTION && !bench_fixed_size(kernel);
}

const char *bench_layout_name(bench_layout layout) {
    return layout_names[layout];
}

const char *bench_type_name(a64k_type type) {
    static const char *const names[] = {"f32", "f16", "bf16", "s8", "u8"};
    return names[type];
}
