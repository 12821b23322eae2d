#include "defaults.h"

#include <fnmatch.h>

/* With their small shapes, these are the cases that scripts/bench --check guards. */
/* clang-format off */
static const char *const kernels[] = {
    "attention_f16.masked", "attention_f16.causal", "softmax_step_f32",
    "softmax_f32", "log_softmax_f32", "softmax_f16", "softmax_s8",
    "softmax_f32.masked", "softmax_bf16.masked", "softmax_f32.sink", "softmax_f32.outer",
    "rms_norm_f32", "layer_norm_f32", "lookup",
    "exp_f32", "log_f32", "sin_f32", "tanh_f32", "sigmoid_f32", "silu_f32", "elu_f32", "gelu_f32",
    "gelu_erf_f32", "softplus_f32", "swiglu_f32", "leaky_relu_f32", "sqrt_f32", "add_f32",
    "exp_f16", "tanh_f16", "sigmoid_f16", "silu_f16", "gelu_f16", "hardswish_f16", "add_f16",
    "add_bf16",
    "add_f32.row", "add_f16.mixed", "copy_f32.transposed",
    "blake2b", "blake2b_many", "blake2bp",
};
/* clang-format on */

#define ROW_SWEEP "300x3 90x23 40x100 12x333 3x2053 30011 1000 8x1000/masked 8x1000/far 8x1000/huge"
#define HEAD_SWEEP "1x1x17x64 2x1x300x256 7x1x300x128 8x1x300x64 1x1x300x80 5x1x100x96 1x37x77x72"
#define LONG_CONTEXT "8x4x1x4096x128" /* a layer of Llama 3 8B */
#define ARRAY_SWEEP "5 37 100 387 3001 20011"

/* The first line whose pattern matches a kernel gives its shapes. The small ones are those of real
 * models' rows and heads, in the numbers that the recorded peers were given. In real time, larger
 * ones join them; softmax's are those of oneDNN's published table. */
static const struct {
    const char *pattern, *small, *larger, *sweep;
} table[] = {
    {"attention_f16.masked", "1x1x256x64 3x1x256x64 4x1x256x128 1x64x128x64", LONG_CONTEXT,
     HEAD_SWEEP},
    {"attention_*.causal", "1x64x64x64", "3x3x512x512x64", "4x17x17x128 1x40x100x80"},
    {"attention_*", "3x1x256x64", LONG_CONTEXT, HEAD_SWEEP},
    {"softmax_step_f32", "64x64", "", "4x128 32x256 7x37 1000"},
    {"softmax_f32", "8x4096 16x387 64x64 256x10", "1539x387 1024x4096 4096x4096", ROW_SWEEP},
    {"softmax_?8", "8x1000", "", "12 64x12 37x111 4x1000 30011"},
    {"*softmax_*.outer", "64x64", "1539x387", "400x10 37x111 16x387 4x1000"},
    {"*softmax_*.tensor", "16x387", "1539x387", "400x10 37x111 4x1000"},
    {"*softmax_*.*", "16x512", "1024x512", "400x10 37x111 4x1000"},
    {"*softmax_*", "8x4096", "1539x387", ROW_SWEEP},
    {"*_norm_*", "8x768", "512x4096", "576 4096 32x64 16x128 3x2053 8x1000/far"},
    {"blake2b_update_many", "3x16384", "3x1m", "2x3001 8x8192 25x500"},
    {"blake2b", "8192 64", "1m", "5 129 1000 20011"},
    {"blake2b.*", "8192", "1m", "1000 20011"},
    {"blake2b_many*", "12x1024", "", "2x1024 7x3001 30x64 25x500"},
    {"blake2bp*", "32768", "1m", "100 3001 50021"},
    {"blake2b_compress", "128", "", "128"},
    {"*.tensor", "1024x4", "", "100 111x37"},
    {"*.*", "64x64", "", "1024x4 111x37 9x500"},
    {"sin_*", "4096", "", ARRAY_SWEEP " 3001/angles"},
    {"cos_*", "4096", "", ARRAY_SWEEP " 3001/angles"},
    {"*", "4096", "", ARRAY_SWEEP},
};

enum { LARGE, SMALL, SWEEP, SIZE_SETS };

static const char *size_set_name_at(size_t index) {
    static const char *const names[SIZE_SETS + 1] = {"large", "small", "sweep"};
    return names[index];
}

void bench_add_default_shapes(bench_words *shapes, const bench_kernel *kernel, const char *sizes) {
    const size_t set = bench_parse_choice("set of sizes", sizes, size_set_name_at);
    size_t line = 0;
    while (fnmatch(table[line].pattern, kernel->name, 0) != 0)
        line++;
    bench_words_add(shapes, set == SWEEP ? table[line].sweep : table[line].small, " ");
    if (set == LARGE)
        bench_words_add(shapes, table[line].larger, " ");
}

const char *bench_default_kernel_at(size_t index) {
    return index < COUNT(kernels) ? kernels[index] : NULL;
}
