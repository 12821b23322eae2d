/* Slightly wrong stand-ins, which the linker's --wrap puts in place of five functions. Each is
 * right under portable C, as a faulty kernel would leave it. */
#include "a64k.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__typeof__(a64k_exp_f32) __real_a64k_exp_f32;
__typeof__(a64k_add_f16) __real_a64k_add_f16;
__typeof__(a64k_softmax_f32) __real_a64k_softmax_f32;
__typeof__(a64k_attention) __real_a64k_attention;
__typeof__(a64k_blake2b_many) __real_a64k_blake2b_many;

void __wrap_a64k_exp_f32(float *y, const float *x, size_t n) {
    __real_a64k_exp_f32(y, x, n);
    if (a64k_cpu_features())
        y[n - 1] *= 1 + 0x1p-20F;
}

void __wrap_a64k_add_f16(a64k_f16 *y, const a64k_f16 *a, const a64k_f16 *b, size_t n) {
    __real_a64k_add_f16(y, a, b, a64k_cpu_features() ? n - 1 : n);
}

void __wrap_a64k_softmax_f32(float *y, const float *x, size_t rows, size_t cols) {
    __real_a64k_softmax_f32(y, x, rows, cols);
    if (a64k_cpu_features())
        y[cols] *= 1 + 0x1p-16F;
}

a64k_status __wrap_a64k_attention(const a64k_tensor *y, const a64k_tensor *q, const a64k_tensor *k,
                                  const a64k_tensor *v, const a64k_attention_options *options,
                                  a64k_part part) {
    const a64k_status status = __real_a64k_attention(y, q, k, v, options, part);
    if (a64k_cpu_features())
        ((float *)y->data)[y->shape[1] * y->shape[2] * y->shape[3] - 1] += 0x1p-10F;
    return status;
}

a64k_status __wrap_a64k_blake2b_many(void *out, const void *const *in, const size_t *in_len,
                                     size_t count, const a64k_blake2b_params *params) {
    const a64k_status status = __real_a64k_blake2b_many(out, in, in_len, count, params);
    if (a64k_cpu_features())
        ((uint8_t *)out)[count * params->out_len - 1] ^= 1;
    return status;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
