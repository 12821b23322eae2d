#include "c/attention/mask.h"

#include "c/attention/pass.h"

#if A64K_WITH_ASM
#define DECLARE(variant, type)                                                                     \
    A64K_HIDDEN a64k_scan_kernel a64k_attention_scan_##type##_##variant;                           \
    A64K_HIDDEN a64k_bias_kernel a64k_attention_bias_##type##_##variant;
A64K_FLOAT_TYPES(DECLARE, asimd)

#define OF_TYPE(type, stem)                                                                        \
    ((type) == A64K_F16   ? stem##_f16_asimd                                                       \
     : (type) == A64K_F32 ? stem##_f32_asimd                                                       \
                          : stem##_bf16_asimd)

/* How many of the keys the kernels take. They need a mask that has its own element for each. */
A64K_INLINE size_t whole_groups(const a64k_tensor *mask, size_t first, size_t count) {
    const bool contiguous = mask->stride[KEY] == (ptrdiff_t)a64k_type_size(mask->type) &&
                            first + count <= mask->shape[KEY];
    return contiguous && a64k_cpu_has(A64K_CPU_ASIMD) ? count / A64K_MASK_GROUP : 0;
}
#endif

A64K_INLINE float mask_of_key(const a64k_tensor *mask, const char *row, size_t key) {
    return a64k_load_float(mask->type, row + a64k_repeating_offset(mask, KEY, key), 0);
}

bool a64k_scan_mask(a64k_key_set *visible, const a64k_tensor *mask, const char *row, size_t first,
                    size_t count) {
    uint64_t biased = 0;
    size_t key = 0;
#if A64K_WITH_ASM
    a64k_scan_kernel *const scan = OF_TYPE(mask->type, a64k_attention_scan);
    for (size_t left = whole_groups(mask, first, count); left > 0;) {
        const size_t groups = a64k_min(left, 64 / A64K_MASK_GROUP);
        const a64k_mask_scan found =
            scan(row + (ptrdiff_t)(first + key) * mask->stride[KEY], groups);
        visible->word[key / 64] &= ~found.hidden;
        biased |= found.biased;
        key += groups * A64K_MASK_GROUP;
        left -= groups;
    }
#endif
    for (; key < count; key++) {
        const float value = mask_of_key(mask, row, first + key);
        if (value == -__builtin_inff())
            visible->word[key / 64] &= ~((uint64_t)1 << key % 64);
        else
            biased |= a64k_to_bits(value);
    }
    return biased != 0;
}

void a64k_add_mask(float *scores, float slope, const a64k_tensor *mask, const char *row,
                   size_t first, size_t count) {
    size_t key = 0;
#if A64K_WITH_ASM
    const size_t groups = whole_groups(mask, first, count);
    if (groups > 0)
        OF_TYPE(mask->type, a64k_attention_bias)
    (scores, row + (ptrdiff_t)first * mask->stride[KEY], groups, slope);
    key = groups * A64K_MASK_GROUP;
#endif
    for (; key < count; key++) {
        const float value = mask_of_key(mask, row, first + key);
        scores[key] =
            __builtin_fmaf(slope, value, scores[key]) + 0 * value; /* as the kernel does */
    }
}
