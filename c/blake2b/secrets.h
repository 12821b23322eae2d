/* The only functions that load a word of a key, a message or a chain. Each returns with none left
 * in a register or on the stack. The other C passes them addresses and lengths, so no compiler or
 * flag can make it leak. They are assembly, in asm/blake2b/, or else portable.c. */
#ifndef A64K_BLAKE2B_SECRETS_H
#define A64K_BLAKE2B_SECRETS_H

#include "asm/blake2b/kernel.h"
#include "c/internal.h"

/* Marks each function that boot code may reach, so that it uses no floating-point register. */
#if !A64K_WITH_ASM || !defined(__ARM_FP) || defined(__APPLE__)
#define A64K_NO_FPU
#elif !defined(__clang__)
#define A64K_NO_FPU __attribute__((__target__("general-regs-only")))
#elif __clang_major__ >= 16
#define A64K_NO_FPU __attribute__((__target__("+nofp")))
#else
#define A64K_NO_FPU __attribute__((__target__("no-fp-armv8")))
#endif
#define A64K_NO_FPU_INLINE A64K_NO_FPU A64K_INLINE

enum { CHAIN_WORDS = 8, CHAIN_BYTES = 64, HALF_BLOCK_BYTES = BLOCK_BYTES / 2 };

extern A64K_HIDDEN const uint64_t a64k_blake2b_iv[CHAIN_WORDS];

/* asm/blake2b/single.inc has the contract. A short message needs no copy of the IV, thanks to
 * `tweak`, and half a block needs no padding, since the two halves have a pointer each. */
typedef a64k_status blake2b_kernel(void *out, const uint64_t chain[CHAIN_WORDS], uint64_t tweak,
                                   const uint8_t *front, const uint8_t *back, size_t stride,
                                   size_t blocks, const uint64_t position[4]);
A64K_HIDDEN blake2b_kernel a64k_blake2b_blocks_scalar, a64k_blake2b_blocks_rolled,
    a64k_blake2b_blocks_portable;

/* These copy at most a block, between arrays that do not overlap. A pad then fills the rest of the
 * block with zeros; `to` is aligned to a word. */
typedef void blake2b_copier(void *to, const void *from, size_t count);
A64K_HIDDEN blake2b_copier a64k_blake2b_copy, a64k_blake2b_copy_aligned, a64k_blake2b_pad,
    a64k_blake2b_pad_aligned;

/* Zeroes a positive multiple of 64 bytes, aligned to a word. */
A64K_HIDDEN void a64k_blake2b_zero(void *memory, size_t bytes);

/* Reads `chain` as little-endian words, and XORs `words` into them. */
A64K_HIDDEN void a64k_blake2b_xor(uint64_t chain[CHAIN_WORDS], const uint64_t words[CHAIN_WORDS]);

/* All ones if the two differ, or else 0. May overwrite the first. */
A64K_HIDDEN uint64_t a64k_blake2b_differ(uint64_t first[CHAIN_WORDS],
                                         const uint64_t second[CHAIN_WORDS]);

/* The choices are made here, since a host tree may give the assembler other flags than the C. */
#if !A64K_WITH_ASM
#define blake2b_blocks a64k_blake2b_blocks_portable
#elif A64K_SMALL
#define blake2b_blocks a64k_blake2b_blocks_rolled
#else
#define blake2b_blocks a64k_blake2b_blocks_scalar
#endif

#if A64K_WITH_ASM && A64K_STRICT_ALIGN
#define blake2b_copy a64k_blake2b_copy_aligned
#define blake2b_pad a64k_blake2b_pad_aligned
#else
#define blake2b_copy a64k_blake2b_copy
#define blake2b_pad a64k_blake2b_pad
#endif

A64K_NO_FPU_INLINE bool can_access_words(const void *address) {
    return !A64K_STRICT_ALIGN || (uintptr_t)address % sizeof(uint64_t) == 0;
}

A64K_NO_FPU_INLINE uint64_t little_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

#endif
