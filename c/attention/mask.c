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

/* They need a contiguous mask that does not repeat before key `end`. */
A64K_INLINE bool suits_kernels(const a64k_tensor *mask, size_t end) {
    return mask->stride[KEY] == (ptrdiff_t)a64k_type_size(mask->type) && end <= mask->shape[KEY] &&
           a64k_cpu_has(A64K_CPU_ASIMD);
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
    if (suits_kernels(mask, first + count) && first + count >= A64K_MASK_GROUP) {
        a64k_scan_kernel *const scan = OF_TYPE(mask->type, a64k_attention_scan);
        while (key < count) {
            const size_t left = a64k_min(count - key, 64);
            /* The last few keys make a group with some before them. */
            const size_t repeated = left < A64K_MASK_GROUP ? A64K_MASK_GROUP - left : 0;
            const size_t groups = (left + repeated) / A64K_MASK_GROUP;
            const a64k_mask_scan found =
                scan(row + (ptrdiff_t)(first + key - repeated) * mask->stride[KEY], groups);
            visible->word[key / 64] &= ~(found.hidden >> repeated << key % 64);
            biased |= found.biased;
            key += groups * A64K_MASK_GROUP;
        }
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
    const size_t groups = suits_kernels(mask, first + count) ? count / A64K_MASK_GROUP : 0;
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
