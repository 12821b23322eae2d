/* Copies and wipes of up to a few blocks, with no call into libc. */
#ifndef A64K_BLAKE2B_BYTES_H
#define A64K_BLAKE2B_BYTES_H

#include "asm/blake2b/kernel.h"
#include "c/internal.h"

/* Boot code runs with the MMU off, where a misaligned access faults. */
#define ALIGNED_ACCESS_ONLY (A64K_WITH_ASM && !A64K_HOSTED)

enum { WORD_BYTES = 8, HALF_BLOCK_BYTES = BLOCK_BYTES / 2 };

typedef uint64_t __attribute__((may_alias)) aligned_word;
typedef uint64_t __attribute__((may_alias, aligned(1))) unaligned_word;
typedef uint32_t __attribute__((may_alias, aligned(1))) unaligned_half_word;

/* What one LDP or STP moves. */
typedef struct __attribute__((may_alias, packed, aligned(ALIGNED_ACCESS_ONLY ? WORD_BYTES : 1))) {
    uint64_t first, second;
} word_pair;

A64K_INLINE uint64_t little_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

A64K_INLINE uint64_t read_word(const void *bytes, size_t index) {
    return little_endian(((const unaligned_word *)bytes)[index]);
}

A64K_INLINE size_t misalignment(const void *address) {
    return (uintptr_t)address % WORD_BYTES;
}

/* Hides a value from the optimiser, which could otherwise branch on it. */
A64K_INLINE uint64_t opaque(uint64_t value) {
    __asm__("" : "+r"(value));
    return value;
}

A64K_INLINE bool can_access_words(const void *address) {
    return !ALIGNED_ACCESS_ONLY || !misalignment(address);
}

/* These three take a constant multiple of 16 bytes, at addresses that pass can_access_words. */
A64K_INLINE void zero_words(void *memory, size_t bytes) {
#pragma GCC unroll 16
    for (size_t i = 0; i < bytes / sizeof(word_pair); i++)
        ((word_pair *)memory)[i].first = ((word_pair *)memory)[i].second = 0;
}

/* Zeroes even what nothing reads again. */
A64K_INLINE void wipe(void *memory, size_t bytes) {
    zero_words(memory, bytes);
    __asm__ volatile("" : : "r"(memory) : "memory");
}

A64K_INLINE void copy_words(void *to, const void *from, size_t bytes) {
#pragma GCC unroll 8
    for (size_t i = 0; i < bytes / sizeof(word_pair); i++)
        ((word_pair *)to)[i] = ((const word_pair *)from)[i];
}

/* Copies the first and the last `part` bytes, which may overlap. */
A64K_INLINE void copy_both_ends(uint8_t *to, const uint8_t *from, size_t count, size_t part) {
    copy_words(to, from, part);
    if (count > part)
        copy_words(to + (count - part), from + (count - part), part);
}

A64K_HIDDEN void a64k_blake2b_copy_aligned(uint8_t *to, const uint8_t *from, size_t count);

/* Copies at most 128 bytes, without a loop. */
A64K_INLINE void copy_bytes(uint8_t *to, const uint8_t *from, size_t count) {
    if (ALIGNED_ACCESS_ONLY) {
        a64k_blake2b_copy_aligned(to, from, count);
    } else if (count >= 64) {
        copy_both_ends(to, from, count, 64);
    } else if (count >= 16) {
        if (count >= 32)
            copy_both_ends(to, from, count, 32);
        else
            copy_both_ends(to, from, count, 16);
    } else if (count >= 8) {
        *(unaligned_word *)to = *(const unaligned_word *)from;
        *(unaligned_word *)(to + count - 8) = *(const unaligned_word *)(from + count - 8);
    } else if (count >= 4) {
        *(unaligned_half_word *)to = *(const unaligned_half_word *)from;
        *(unaligned_half_word *)(to + count - 4) = *(const unaligned_half_word *)(from + count - 4);
    } else if (count) {
        to[0] = from[0];
        to[count / 2] = from[count / 2];
        to[count - 1] = from[count - 1];
    }
}

/* copy_bytes out of line, which a function must use for secrets if it makes a call afterwards. */
A64K_HIDDEN void a64k_blake2b_copy(uint8_t *to, const uint8_t *from, size_t count);

/* Fills a block with `count` bytes and then zeros. */
A64K_HIDDEN void a64k_blake2b_pad(uint8_t block[BLOCK_BYTES], const uint8_t *bytes, size_t count);

#endif
