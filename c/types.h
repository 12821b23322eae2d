/* The element types. a64k_load_TYPE widens an element to float, and a64k_narrow_TYPE narrows one,
 * to nearest with ties to even. NaN stays NaN. */
#ifndef A64K_TYPES_H
#define A64K_TYPES_H

#include "c/internal.h"
#include "c/optimize.h"

typedef float a64k_f32;

/* Expands X(arguments, type) for each float type. */
#define A64K_FLOAT_TYPES(X, ...) X(__VA_ARGS__, f32) X(__VA_ARGS__, f16) X(__VA_ARGS__, bf16)

enum { A64K_FLOAT_TYPE_COUNT = A64K_BF16 + 1, A64K_TYPE_COUNT = A64K_U8 + 1 };

/* The types by the names that functions end in. */
#define A64K_TYPE_f32 A64K_F32
#define A64K_TYPE_f16 A64K_F16
#define A64K_TYPE_bf16 A64K_BF16

A64K_INLINE bool a64k_is_type(a64k_type type) {
    return (unsigned)type <= A64K_U8;
}

A64K_INLINE bool a64k_is_float(a64k_type type) {
    return (unsigned)type <= A64K_BF16;
}

A64K_INLINE unsigned a64k_type_size_log2(a64k_type type) {
    _Static_assert(A64K_F32 == 0 && A64K_BF16 == 2 && A64K_U8 == 4, "sizes fall in pairs");
    return ((unsigned)A64K_U8 - (unsigned)type) / 2;
}

A64K_INLINE size_t a64k_type_size(a64k_type type) {
    return (size_t)1 << a64k_type_size_log2(type);
}

typedef union {
    float value;
    uint32_t bits;
} a64k_f32_word;

A64K_INLINE float a64k_from_bits(uint32_t bits) {
    return (a64k_f32_word){.bits = bits}.value;
}

A64K_INLINE uint32_t a64k_to_bits(float value) {
    return (a64k_f32_word){.value = value}.bits;
}

/* Finite and above 0. It reads the bits, so flush-to-zero does not change the answer. */
A64K_INLINE bool a64k_is_positive(float value) {
    return a64k_to_bits(value) - 1 < a64k_to_bits(__FLT_MAX__);
}

/* bits >> shift, rounded to nearest with ties to even. */
A64K_INLINE uint32_t a64k_round_off(uint32_t bits, int shift) {
    return (bits + (1U << (shift - 1)) - 1 + (bits >> shift & 1)) >> shift;
}

A64K_INLINE float a64k_load_f32(float x) {
    return x;
}

A64K_INLINE float a64k_narrow_f32(float x) {
    return x;
}

A64K_INLINE float a64k_load_f16(a64k_f16 x) {
    const uint32_t sign = (uint32_t)(x & 0x8000) << 16;
    const uint32_t magnitude = x & 0x7fff;
    if (magnitude < 0x400)
        return a64k_from_bits(sign | a64k_to_bits((float)magnitude * 0x1p-24F));
    const uint32_t rebias = magnitude < 0x7c00 ? 127 - 15 : 255 - 31;
    return a64k_from_bits(sign | ((magnitude << 13) + (rebias << 23)));
}

A64K_INLINE a64k_f16 a64k_narrow_f16(float x) {
    const uint32_t sign = a64k_to_bits(x) >> 16 & 0x8000;
    const uint32_t magnitude = a64k_to_bits(x) & 0x7fffffff;
    if (magnitude > 0x7f800000)
        return (a64k_f16)(sign | 0x7e00);
    if (magnitude >= a64k_to_bits(0x1p16F))
        return (a64k_f16)(sign | 0x7c00);
    if (magnitude >= a64k_to_bits(0x1p-14F))
        return (a64k_f16)(sign | a64k_round_off(magnitude - ((127U - 15) << 23), 13));
    /* Floats from 0.5 to 1 are as far apart as f16's subnormals, so this sum does the rounding. */
    return (a64k_f16)(sign | (a64k_to_bits(a64k_from_bits(magnitude) + 0.5F) & 0x7ff));
}

A64K_INLINE float a64k_load_bf16(a64k_bf16 x) {
    return a64k_from_bits((uint32_t)x << 16);
}

A64K_INLINE a64k_bf16 a64k_narrow_bf16(float x) {
    const uint32_t bits = a64k_to_bits(x);
    return (a64k_bf16)((bits & 0x7fffffff) > 0x7f800000 ? bits >> 16 | 0x40
                                                        : a64k_round_off(bits, 16));
}

/* An element of an array of any float type. */
A64K_INLINE float a64k_load_float(a64k_type type, const void *array, size_t index) {
    if (type == A64K_F32)
        return ((const float *)array)[index];
    const uint16_t bits = ((const uint16_t *)array)[index];
    return type == A64K_F16 ? a64k_load_f16(bits) : a64k_load_bf16(bits);
}

A64K_INLINE void a64k_store_float(a64k_type type, void *array, size_t index, float value) {
    if (type == A64K_F32)
        ((float *)array)[index] = value;
    else
        ((uint16_t *)array)[index] =
            type == A64K_F16 ? a64k_narrow_f16(value) : a64k_narrow_bf16(value);
}

/* The byte of an 8-bit type for so many steps above its zero point: to nearest with ties to even,
 * and saturated. NaN counts as 0. */
A64K_INLINE uint8_t a64k_quantize(double steps, int32_t zero_point, a64k_type type) {
    const double rounder = 0x1.8p52; /* beyond its reach, the result saturates all the same */
    const double least = type == A64K_S8 ? INT8_MIN : 0;
    const double rounded = (__builtin_isnan(steps) ? 0 : steps + rounder - rounder) + zero_point;
    return (uint8_t)(int)(rounded < least ? least : rounded > least + 255 ? least + 255 : rounded);
}

#endif
