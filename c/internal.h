/* What every internal header needs. */
#ifndef A64K_INTERNAL_H
#define A64K_INTERNAL_H

#include "a64k.h"
#include "c/config.h"

/* Marks each global that is not in a64k.h. */
#define A64K_HIDDEN __attribute__((__visibility__("hidden")))
#define A64K_INLINE static inline __attribute__((__always_inline__))
#define A64K_NOINLINE __attribute__((__noinline__))
#define A64K_COUNT(array) (sizeof(array) / sizeof((array)[0]))

A64K_INLINE size_t a64k_min(size_t a, size_t b) {
    return a < b ? a : b;
}

#endif
