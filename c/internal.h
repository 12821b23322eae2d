/* What every internal header needs. */
#ifndef A64K_INTERNAL_H
#define A64K_INTERNAL_H

#include "a64k.h"
#include "c/config.h"

/* Marks each global that is not in a64k.h. */
#define A64K_HIDDEN __attribute__((visibility("hidden")))
#define A64K_INLINE static inline __attribute__((always_inline))
#define A64K_COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { A64K_FLOAT_TYPE_COUNT = A64K_BF16 + 1, A64K_TYPE_COUNT = A64K_U8 + 1 };

A64K_INLINE bool a64k_is_float(a64k_type type) {
    return (unsigned)type <= A64K_BF16;
}

A64K_INLINE size_t a64k_min(size_t a, size_t b) {
    return a < b ? a : b;
}

#endif
