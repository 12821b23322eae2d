/* a64k: hand-written AArch64 kernels for attention, softmax, norms, activations and BLAKE2b.
 *
 * Outputs come first, as in memcpy. No function allocates, starts a thread or touches a byte
 * outside its arrays, and all may be called from several threads at once. docs/api.md has the full
 * contracts and docs/accuracy.md the error bounds.
 *
 * SPDX-License-Identifier: MIT */
#ifndef A64K_H
#define A64K_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define A64K_VERSION_MAJOR 0
#define A64K_VERSION_MINOR 2
#define A64K_VERSION_PATCH 0
#define A64K_VERSION "0.2.0"

#ifdef __GNUC__
#define A64K_MUST_CHECK __attribute__((warn_unused_result))
#define A64K_32_BITS __attribute__((__mode__(__SI__))) /* even under -fshort-enums */
#else
#define A64K_MUST_CHECK
#define A64K_32_BITS
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum A64K_32_BITS {
    A64K_OK = 0,
    A64K_ERROR_ARGUMENT = 1, /* a null pointer, or a length, op, axis, scale or part out of range */
    A64K_ERROR_TYPE = 2,     /* an element type that the call does not take */
    A64K_ERROR_SHAPE = 3,    /* ranks or extents that do not fit, or a size that overflows */
    A64K_ERROR_ALIGNMENT = 4, /* an address or stride that is not a multiple of the element size */
    A64K_ERROR_OVERLAP = 5,   /* an output that overlaps itself, or an input that is another view */
    A64K_ERROR_STATE = 6,   /* a hash state that is zeroed, finished, or spoilt by a refused call */
    A64K_ERROR_MISMATCH = 7 /* a digest that differs from the expected one */
} a64k_status;

/* A short description in English; never null. */
const char *a64k_status_string(a64k_status status);

/* ---- CPU features ---- */

enum {
    A64K_CPU_ASIMD = 1 << 0,
    A64K_CPU_FP16 = 1 << 1,
    A64K_CPU_BF16 = 1 << 2,
    A64K_CPU_SHA3 = 1 << 3,
    A64K_CPU_SVE = 1 << 4,
    A64K_CPU_SVE2 = 1 << 5,
    A64K_CPU_FHM = 1 << 6 /* FMLAL: f16 products added in f32 */
};

/* The features in use now. Hosted builds detect them at load time. */
unsigned a64k_cpu_features(void);

/* Use only those of the CPU's features that are in mask: 0 selects portable C, and ~0u lifts the
 * limit. Call this and a64k_cpu_declare while no other thread is inside the library. */
void a64k_cpu_limit(unsigned mask);

/* Firmware says what the CPU has and it has enabled. This replaces detection; ASIMD is implied. */
void a64k_cpu_declare(unsigned features);

/* ---- Dense arrays ----
 *
 * Element alignment is enough. The output may be exactly an input of the same type, and must not
 * otherwise overlap one. A length of 0 does nothing, even with null pointers. NaN gives NaN. */

typedef uint16_t a64k_f16;  /* the bits of an IEEE 754 binary16 */
typedef uint16_t a64k_bf16; /* the bits of a bfloat16 */

/* The operations, as X(name, NAME), or X(name, NAME, how many parameters it has). */
#define A64K_UNARY_OPS(X)                                                                          \
    X(abs, ABS)                                                                                    \
    X(sgn, SGN)                                                                                    \
    X(neg, NEG)                                                                                    \
    X(step, STEP)                                                                                  \
    X(relu, RELU)                                                                                  \
    X(sqr, SQR)                                                                                    \
    X(sqrt, SQRT)                                                                                  \
    X(hardsigmoid, HARDSIGMOID)                                                                    \
    X(hardswish, HARDSWISH)                                                                        \
    X(exp, EXP)                                                                                    \
    X(log, LOG)                                                                                    \
    X(sin, SIN)                                                                                    \
    X(cos, COS)                                                                                    \
    X(tanh, TANH)                                                                                  \
    X(sigmoid, SIGMOID)                                                                            \
    X(elu, ELU)                                                                                    \
    X(silu, SILU)                                                                                  \
    X(gelu, GELU)                                                                                  \
    X(gelu_erf, GELU_ERF)                                                                          \
    X(erf, ERF)                                                                                    \
    X(expm1, EXPM1)                                                                                \
    X(softplus, SOFTPLUS)                                                                          \
    X(gelu_quick, GELU_QUICK)                                                                      \
    X(floor, FLOOR)                                                                                \
    X(ceil, CEIL)                                                                                  \
    X(round, ROUND)                                                                                \
    X(trunc, TRUNC)
#define A64K_BINARY_OPS(X)                                                                         \
    X(add, ADD)                                                                                    \
    X(sub, SUB)                                                                                    \
    X(mul, MUL)                                                                                    \
    X(div, DIV)                                                                                    \
    X(min, MIN)                                                                                    \
    X(max, MAX)                                                                                    \
    X(reglu, REGLU)                                                                                \
    X(swiglu, SWIGLU)                                                                              \
    X(geglu, GEGLU)                                                                                \
    X(geglu_erf, GEGLU_ERF)
#define A64K_PARAMETRIC_OPS(X) X(affine, AFFINE, 2) X(clamp, CLAMP, 2) X(leaky_relu, LEAKY_RELU, 1)

/* |x| */
void a64k_abs_f32(float *y, const float *x, size_t n);
void a64k_abs_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_abs_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* -1, 0 or 1, by the sign of x */
void a64k_sgn_f32(float *y, const float *x, size_t n);
void a64k_sgn_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_sgn_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* -x */
void a64k_neg_f32(float *y, const float *x, size_t n);
void a64k_neg_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_neg_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* 1 where x > 0, otherwise 0 */
void a64k_step_f32(float *y, const float *x, size_t n);
void a64k_step_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_step_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* max(x, 0) */
void a64k_relu_f32(float *y, const float *x, size_t n);
void a64k_relu_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_relu_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x * x */
void a64k_sqr_f32(float *y, const float *x, size_t n);
void a64k_sqr_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_sqr_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* The square root of x */
void a64k_sqrt_f32(float *y, const float *x, size_t n);
void a64k_sqrt_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_sqrt_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* (x + 3) / 6, clamped to [0, 1] */
void a64k_hardsigmoid_f32(float *y, const float *x, size_t n);
void a64k_hardsigmoid_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_hardsigmoid_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x * hardsigmoid(x) */
void a64k_hardswish_f32(float *y, const float *x, size_t n);
void a64k_hardswish_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_hardswish_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* e to the power x */
void a64k_exp_f32(float *y, const float *x, size_t n);
void a64k_exp_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_exp_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* The natural logarithm of x */
void a64k_log_f32(float *y, const float *x, size_t n);
void a64k_log_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_log_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* The sine of x radians */
void a64k_sin_f32(float *y, const float *x, size_t n);
void a64k_sin_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_sin_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* The cosine of x radians */
void a64k_cos_f32(float *y, const float *x, size_t n);
void a64k_cos_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_cos_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* The hyperbolic tangent of x */
void a64k_tanh_f32(float *y, const float *x, size_t n);
void a64k_tanh_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_tanh_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* 1 / (1 + exp(-x)) */
void a64k_sigmoid_f32(float *y, const float *x, size_t n);
void a64k_sigmoid_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_sigmoid_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x where x > 0, otherwise exp(x) - 1 */
void a64k_elu_f32(float *y, const float *x, size_t n);
void a64k_elu_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_elu_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x * sigmoid(x) */
void a64k_silu_f32(float *y, const float *x, size_t n);
void a64k_silu_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_silu_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))) */
void a64k_gelu_f32(float *y, const float *x, size_t n);
void a64k_gelu_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_gelu_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x / 2 * (1 + erf(x / sqrt(2))) */
void a64k_gelu_erf_f32(float *y, const float *x, size_t n);
void a64k_gelu_erf_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_gelu_erf_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* The error function of x */
void a64k_erf_f32(float *y, const float *x, size_t n);
void a64k_erf_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_erf_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* exp(x) - 1, without its cancellation */
void a64k_expm1_f32(float *y, const float *x, size_t n);
void a64k_expm1_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_expm1_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* log(1 + exp(x)) */
void a64k_softplus_f32(float *y, const float *x, size_t n);
void a64k_softplus_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_softplus_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x * sigmoid(1.702 * x) */
void a64k_gelu_quick_f32(float *y, const float *x, size_t n);
void a64k_gelu_quick_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_gelu_quick_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x rounded down to an integer */
void a64k_floor_f32(float *y, const float *x, size_t n);
void a64k_floor_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_floor_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x rounded up to an integer */
void a64k_ceil_f32(float *y, const float *x, size_t n);
void a64k_ceil_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_ceil_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x rounded to the nearest integer, with ties away from 0 */
void a64k_round_f32(float *y, const float *x, size_t n);
void a64k_round_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_round_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* x rounded towards 0 to an integer */
void a64k_trunc_f32(float *y, const float *x, size_t n);
void a64k_trunc_f16(a64k_f16 *y, const a64k_f16 *x, size_t n);
void a64k_trunc_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n);

/* a + b */
void a64k_add_f32(float *y, const float *a, const float *b, size_t n);
void a64k_add_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n);
void a64k_add_bf16(a64k_bf16 *y, const a64k_bf16 *a, const a64k_bf16 *b, size_t n);

/* a - b */
void a64k_sub_f32(float *y, const float *a, const float *b, size_t n);
void a64k_sub_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n);
void a64k_sub_bf16(a64k_bf16 *y, const a64k_bf16 *a, const a64k_bf16 *b, size_t n);

/* a * b */
void a64k_mul_f32(float *y, const float *a, const float *b, size_t n);
void a64k_mul_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n);
void a64k_mul_bf16(a64k_bf16 *y, const a64k_bf16 *a, const a64k_bf16 *b, size_t n);

/* a / b */
void a64k_div_f32(float *y, const float *a, const float *b, size_t n);
void a64k_div_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n);
void a64k_div_bf16(a64k_bf16 *y, const a64k_bf16 *a, const a64k_bf16 *b, size_t n);

/* The lesser of a and b, or NaN if either is; -0 is less than +0 */
void a64k_min_f32(float *y, const float *a, const float *b, size_t n);
void a64k_min_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n);
void a64k_min_bf16(a64k_bf16 *y, const a64k_bf16 *a, const a64k_bf16 *b, size_t n);

/* The greater of a and b, likewise */
void a64k_max_f32(float *y, const float *a, const float *b, size_t n);
void a64k_max_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n);
void a64k_max_bf16(a64k_bf16 *y, const a64k_bf16 *a, const a64k_bf16 *b, size_t n);

/* relu(a) * b */
void a64k_reglu_f32(float *y, const float *a, const float *b, size_t n);
void a64k_reglu_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n);
void a64k_reglu_bf16(a64k_bf16 *y, const a64k_bf16 *a, const a64k_bf16 *b, size_t n);

/* silu(a) * b */
void a64k_swiglu_f32(float *y, const float *a, const float *b, size_t n);
void a64k_swiglu_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n);
void a64k_swiglu_bf16(a64k_bf16 *y, const a64k_bf16 *a, const a64k_bf16 *b, size_t n);

/* gelu(a) * b */
void a64k_geglu_f32(float *y, const float *a, const float *b, size_t n);
void a64k_geglu_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n);
void a64k_geglu_bf16(a64k_bf16 *y, const a64k_bf16 *a, const a64k_bf16 *b, size_t n);

/* gelu_erf(a) * b */
void a64k_geglu_erf_f32(float *y, const float *a, const float *b, size_t n);
void a64k_geglu_erf_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n);
void a64k_geglu_erf_bf16(a64k_bf16 *y, const a64k_bf16 *a, const a64k_bf16 *b, size_t n);

/* scale * x + bias */
void a64k_affine_f32(float *y, const float *x, size_t n, float scale, float bias);
void a64k_affine_f16(a64k_f16 *y, const a64k_f16 *x, size_t n, float scale, float bias);
void a64k_affine_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n, float scale, float bias);

/* min(max(x, low), high) */
void a64k_clamp_f32(float *y, const float *x, size_t n, float low, float high);
void a64k_clamp_f16(a64k_f16 *y, const a64k_f16 *x, size_t n, float low, float high);
void a64k_clamp_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n, float low, float high);

/* x where x > 0, otherwise slope * x */
void a64k_leaky_relu_f32(float *y, const float *x, size_t n, float slope);
void a64k_leaky_relu_f16(a64k_f16 *y, const a64k_f16 *x, size_t n, float slope);
void a64k_leaky_relu_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t n, float slope);

/* Narrowing rounds to nearest, ties to even; widening is exact. */
void a64k_f32_to_f16(a64k_f16 *y, const float *x, size_t n);
void a64k_f32_to_bf16(a64k_bf16 *y, const float *x, size_t n);
void a64k_f16_to_f32(float *y, const a64k_f16 *x, size_t n);
void a64k_bf16_to_f32(float *y, const a64k_bf16 *x, size_t n);

/* exp(x) / sum(exp(x)) along each of `rows` contiguous rows of `cols` elements. An entry of -inf
 * gives 0, and so does a whole row of them. A NaN or +inf makes its own row NaN. */
void a64k_softmax_f32(float *y, const float *x, size_t rows, size_t cols);
void a64k_softmax_f16(a64k_f16 *y, const a64k_f16 *x, size_t rows, size_t cols);
void a64k_softmax_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t rows, size_t cols);

/* The logarithm of softmax, computed without its underflow. */
void a64k_log_softmax_f32(float *y, const float *x, size_t rows, size_t cols);
void a64k_log_softmax_f16(a64k_f16 *y, const a64k_f16 *x, size_t rows, size_t cols);
void a64k_log_softmax_bf16(a64k_bf16 *y, const a64k_bf16 *x, size_t rows, size_t cols);

/* ---- Softmax a piece at a time, for callers with their own matrix products ---- */

/* A zeroed state has seen nothing. The log-sum-exp so far is shift + log(sum). */
typedef struct {
    float shift, sum;
} a64k_softmax_state;

/* Takes the next `cols` logits, scale * x, of each of `rows` rows, which lie back to back. p gets
 * their weights, none above 2, and may be x. rescale[r] is what row r's earlier weights must now be
 * multiplied by. After the last piece, a weight over state[r].sum is its probability. */
void a64k_softmax_step_f32(float *p, float *rescale, a64k_softmax_state *state, const float *x,
                           size_t rows, size_t cols, float scale);

/* ---- Normalisation ----
 *
 * Along each of `rows` contiguous rows. weight and bias have `cols` elements, or are null. */

/* x / sqrt(mean(x^2) + epsilon) * weight */
void a64k_rms_norm_f32(float *y, const float *x, const float *weight, size_t rows, size_t cols,
                       float epsilon);
void a64k_rms_norm_f16(a64k_f16 *y, const a64k_f16 *x, const a64k_f16 *weight, size_t rows,
                       size_t cols, float epsilon);
void a64k_rms_norm_bf16(a64k_bf16 *y, const a64k_bf16 *x, const a64k_bf16 *weight, size_t rows,
                        size_t cols, float epsilon);

/* (x - mean(x)) / sqrt(variance(x) + epsilon) * weight + bias */
void a64k_layer_norm_f32(float *y, const float *x, const float *weight, const float *bias,
                         size_t rows, size_t cols, float epsilon);
void a64k_layer_norm_f16(a64k_f16 *y, const a64k_f16 *x, const a64k_f16 *weight,
                         const a64k_f16 *bias, size_t rows, size_t cols, float epsilon);
void a64k_layer_norm_bf16(a64k_bf16 *y, const a64k_bf16 *x, const a64k_bf16 *weight,
                          const a64k_bf16 *bias, size_t rows, size_t cols, float epsilon);

/* ---- Tensors: strides, broadcasting, mixed types, threads ----
 *
 * All operands have one rank. In each dimension an input's extent divides the output's, and the
 * input repeats. A call that returns an error has written nothing. */

#define A64K_MAX_RANK 6

typedef enum A64K_32_BITS {
    A64K_F32 = 0,
    A64K_F16 = 1,
    A64K_BF16 = 2,
    A64K_S8 = 3, /* softmax and tables only */
    A64K_U8 = 4  /* softmax and tables only */
} a64k_type;

typedef struct {
    void *data; /* the element whose indices are all 0 */
    a64k_type type;
    int rank;
    size_t shape[A64K_MAX_RANK];
    ptrdiff_t stride[A64K_MAX_RANK]; /* in bytes; dimensions may come in any order */
} a64k_tensor;

/* A dense view whose last dimension is contiguous. A bad rank or size gives a view that every call
 * refuses. */
a64k_tensor a64k_dense(const void *data, a64k_type type, int rank, const size_t *shape);

/* One thread's share of a call: `count` threads make the same call, each with its own `index`. */
typedef struct {
    size_t index, count;
} a64k_part;
#ifdef __cplusplus
#define A64K_WHOLE (a64k_part{0, 1})
#else
#define A64K_WHOLE ((a64k_part){0, 1})
#endif

typedef enum A64K_32_BITS {
    A64K_OP_ABS = 0,
    A64K_OP_SGN = 1,
    A64K_OP_NEG = 2,
    A64K_OP_STEP = 3,
    A64K_OP_RELU = 4,
    A64K_OP_SQR = 5,
    A64K_OP_SQRT = 6,
    A64K_OP_HARDSIGMOID = 7,
    A64K_OP_HARDSWISH = 8,
    A64K_OP_EXP = 9,
    A64K_OP_LOG = 10,
    A64K_OP_SIN = 11,
    A64K_OP_COS = 12,
    A64K_OP_TANH = 13,
    A64K_OP_SIGMOID = 14,
    A64K_OP_ELU = 15,
    A64K_OP_SILU = 16,
    A64K_OP_GELU = 17,
    A64K_OP_GELU_ERF = 18,
    A64K_OP_ERF = 19,
    A64K_OP_EXPM1 = 20,
    A64K_OP_SOFTPLUS = 21,
    A64K_OP_GELU_QUICK = 22,
    A64K_OP_FLOOR = 23,
    A64K_OP_CEIL = 24,
    A64K_OP_ROUND = 25,
    A64K_OP_TRUNC = 26
} a64k_unary_op;

typedef enum A64K_32_BITS {
    A64K_OP_ADD = 128,
    A64K_OP_SUB = 129,
    A64K_OP_MUL = 130,
    A64K_OP_DIV = 131,
    A64K_OP_MIN = 132,
    A64K_OP_MAX = 133,
    A64K_OP_REGLU = 134,
    A64K_OP_SWIGLU = 135,
    A64K_OP_GEGLU = 136,
    A64K_OP_GEGLU_ERF = 137
} a64k_binary_op;

/* y = op(x) and y = a op b, in any mix of f32, f16 and bf16. */
A64K_MUST_CHECK a64k_status a64k_unary(a64k_unary_op op, const a64k_tensor *y, const a64k_tensor *x,
                                       a64k_part part);
A64K_MUST_CHECK a64k_status a64k_binary(a64k_binary_op op, const a64k_tensor *y,
                                        const a64k_tensor *a, const a64k_tensor *b, a64k_part part);

typedef enum A64K_32_BITS {
    A64K_OP_AFFINE = 256,
    A64K_OP_CLAMP = 257,
    A64K_OP_LEAKY_RELU = 258
} a64k_parametric_op;

/* alpha and beta are the dense function's parameters, in order. */
A64K_MUST_CHECK a64k_status a64k_parametric(a64k_parametric_op op, const a64k_tensor *y,
                                            const a64k_tensor *x, float alpha, float beta,
                                            a64k_part part);

/* y = x, between any layouts and float types. Within one type, the bits are kept. */
A64K_MUST_CHECK a64k_status a64k_copy(const a64k_tensor *y, const a64k_tensor *x, a64k_part part);

typedef struct {
    int axis; /* 0 to rank - 1 */
    bool log;
    float scale, out_scale;   /* finite and not 0, so a zeroed struct is refused */
    int32_t out_zero_point;   /* added to 8-bit outputs; 0 for the others */
    const a64k_tensor *mask;  /* optional; broadcast to x */
    const a64k_tensor *slope; /* optional, needs a mask (ALiBi); extent 1 along the axis */
    const a64k_tensor *sink;  /* optional, shaped like slope: an unscaled logit with no output */
} a64k_softmax_options;

/* Plain softmax along `axis`: factors of 1 and nothing optional. */
a64k_softmax_options a64k_softmax_defaults(int axis);

/* y = out_scale * softmax(scale * x + slope * mask) along options->axis. x has y's shape. */
A64K_MUST_CHECK a64k_status a64k_softmax(const a64k_tensor *y, const a64k_tensor *x,
                                         const a64k_softmax_options *options, a64k_part part);

/* ---- Attention ---- */

typedef struct {
    float scale;   /* finite and above 0, so a zeroed struct is refused */
    float softcap; /* 0 for none; otherwise a scaled score s becomes softcap * tanh(s / softcap) */
    bool causal;   /* query i sees keys 0 to i + keys - queries */
    const a64k_tensor *mask;  /* optional; broadcast to [batch, heads, queries, keys] */
    const a64k_tensor *slope; /* optional, as in softmax; broadcast to [batch, heads, queries, 1] */
    const a64k_tensor *sink;  /* optional, as in softmax; shaped like slope */
    /* Optional f32 output, [batch, heads, queries, 1]: each row's log-sum-exp. */
    const a64k_tensor *log_sum;
} a64k_attention_options;

/* A scale of 1 / sqrt(depth), and nothing optional. */
a64k_attention_options a64k_attention_defaults(size_t depth);

/* y = softmax(scale * q k' + slope * mask) v, with
 *     q [batch, heads, queries, depth]     k [batch, kv_heads, keys, depth]
 *     y [batch, heads, queries, width]     v [batch, kv_heads, keys, width]
 * Head h reads kv head h / (heads / kv_heads). k and v may have a batch of 1. */
A64K_MUST_CHECK a64k_status a64k_attention(const a64k_tensor *y, const a64k_tensor *q,
                                           const a64k_tensor *k, const a64k_tensor *v,
                                           const a64k_attention_options *options, a64k_part part);

/* ---- 8-bit data ---- */

typedef struct {
    float scale; /* q stands for scale * (q - zero_point) */
    int32_t zero_point;
} a64k_quantization;

/* Tabulates a dense f32 function, such as a64k_sigmoid_f32, for A64K_S8 or A64K_U8 data. */
A64K_MUST_CHECK a64k_status a64k_make_table(uint8_t table[256],
                                            void (*function)(float *, const float *, size_t),
                                            a64k_type type, a64k_quantization in,
                                            a64k_quantization out);

/* y = table[x], on bytes of either signedness. */
void a64k_lookup(void *y, const void *x, size_t n, const uint8_t table[256]);

/* The logits are scale * x. The results count in 256ths, up from -128 or from 0, as in TensorFlow
 * Lite. */
void a64k_softmax_s8(int8_t *y, const int8_t *x, size_t rows, size_t cols, float scale);
void a64k_softmax_u8(uint8_t *y, const uint8_t *x, size_t rows, size_t cols, float scale);

/* ---- BLAKE2b (RFC 7693) ----
 *
 * No branch or address depends on message or key bytes, and no call leaves any in a register or on
 * the stack. A refused call writes no digest and spoils its state, so an ignored error cannot yield
 * the digest of a truncated message. */

typedef struct { /* the tree fields of the parameter block, as Python's hashlib takes them */
    uint8_t fanout, depth, node_depth, inner_len; /* depth is at least 1, inner_len at most 64 */
    uint32_t leaf_len;
    uint64_t node_offset;
    bool last_node;
} a64k_blake2b_tree;

typedef struct {
    size_t out_len; /* 1 to 64 */
    const void *key;
    size_t key_len; /* 0 to 64 */
    const void *salt, *personal;
    size_t salt_len, personal_len; /* 1 to 16, padded with zeros; 0 if the pointer is null */
    const a64k_blake2b_tree *tree; /* null for sequential hashing */
} a64k_blake2b_params;

typedef struct {
    uint64_t opaque[32]; /* the layout is the library's; a copy forks the hash */
} a64k_blake2b_state;

/* One message in one call. `key` may be null when key_len is 0. */
A64K_MUST_CHECK a64k_status a64k_blake2b(void *out, size_t out_len, const void *in, size_t in_len,
                                         const void *key, size_t key_len);

/* One message in pieces: init, any number of updates, then final or verify. */
A64K_MUST_CHECK a64k_status a64k_blake2b_init(a64k_blake2b_state *state,
                                              const a64k_blake2b_params *params);
A64K_MUST_CHECK a64k_status a64k_blake2b_update(a64k_blake2b_state *state, const void *in,
                                                size_t in_len);

/* Both wipe the state. out_len must be the one given to init. verify compares in constant time. */
A64K_MUST_CHECK a64k_status a64k_blake2b_final(a64k_blake2b_state *state, void *out,
                                               size_t out_len);
A64K_MUST_CHECK a64k_status a64k_blake2b_verify(a64k_blake2b_state *state, const void *expected,
                                                size_t out_len);

/* The compression function F, 12 rounds: t counts the bytes so far, this block's included. */
void a64k_blake2b_compress(uint64_t h[8], const void *block, const uint64_t t[2],
                           const uint64_t f[2]);

/* `count` independent messages of any lengths; digest i goes to out + i * params->out_len. A digest
 * may overwrite its own message or an earlier one, but not a later one. */
A64K_MUST_CHECK a64k_status a64k_blake2b_many(void *out, const void *const *in,
                                              const size_t *in_len, size_t count,
                                              const a64k_blake2b_params *params);

/* Updates `count` distinct states at the speed of a64k_blake2b_many. A refusal spoils them all. */
A64K_MUST_CHECK a64k_status a64k_blake2b_update_many(a64k_blake2b_state *const *states,
                                                     const void *const *in, const size_t *in_len,
                                                     size_t count);

/* BLAKE2bp, the four-lane tree mode, as libb2 computes it. Its digests differ from BLAKE2b's. */
A64K_MUST_CHECK a64k_status a64k_blake2bp(void *out, size_t out_len, const void *in, size_t in_len,
                                          const void *key, size_t key_len);

/* BLAKE2bp in pieces. final wipes the state. */
typedef struct {
    uint64_t opaque[160];
} a64k_blake2bp_state;

A64K_MUST_CHECK a64k_status a64k_blake2bp_init(a64k_blake2bp_state *state, size_t out_len,
                                               const void *key, size_t key_len);
A64K_MUST_CHECK a64k_status a64k_blake2bp_update(a64k_blake2bp_state *state, const void *in,
                                                 size_t in_len);
A64K_MUST_CHECK a64k_status a64k_blake2bp_final(a64k_blake2bp_state *state, void *out,
                                                size_t out_len);

/* Abandon a hash: these leave nothing of the key or message in the state, which may be null. */
void a64k_blake2b_wipe(a64k_blake2b_state *state);
void a64k_blake2bp_wipe(a64k_blake2bp_state *state);

#ifdef __cplusplus
}
#endif

#endif
