/* secrets.h in C, for builds without the assembly. */
#include "c/blake2b/secrets.h"

#if !A64K_WITH_ASM

enum { ROUNDS = 12, WORD_BYTES = sizeof(uint64_t) };

typedef uint64_t __attribute__((__may_alias__)) aligned_word;
typedef uint64_t __attribute__((__may_alias__, __aligned__(1))) unaligned_word;

/* C cannot name the registers and stack slots that a function used, but the function can overwrite
 * them itself: it runs again on public data, twice round each of its loops. That holds for any
 * compiler, provided that the loops stay rolled and both runs execute one copy of the code. */
typedef void secret_work(void *to, const void *from, size_t count);

static void run_and_overwrite(secret_work *volatile work, void *to, const void *from, size_t count,
                              const void *public_from, size_t public_count) {
    uint64_t scratch[CHAIN_WORDS];
    a64k_blake2b_zero(scratch, sizeof scratch);
    for (volatile int again = 0; again < 2; again++)
        work(again ? scratch : to, again ? public_from : from, again ? public_count : count);
}

/* The accesses in this file are volatile so that no loop becomes vectors or a call into libc. */
void a64k_blake2b_zero(void *memory, size_t bytes) {
    for (size_t i = 0; i < bytes / WORD_BYTES; i++)
        ((volatile aligned_word *)memory)[i] = 0;
}

static void copy_bytes(void *to, const void *from, size_t count) {
#pragma GCC unroll 1
    for (size_t i = 0; i < count / WORD_BYTES; i++)
        ((volatile unaligned_word *)to)[i] = ((const volatile unaligned_word *)from)[i];
#pragma GCC unroll 1
    for (size_t i = count - count % WORD_BYTES; i < count; i++)
        ((volatile uint8_t *)to)[i] = ((const volatile uint8_t *)from)[i];
}

void a64k_blake2b_copy(void *to, const void *from, size_t count) {
    run_and_overwrite(copy_bytes, to, from, count, a64k_blake2b_iv, 2 * WORD_BYTES + 2);
}

void a64k_blake2b_pad(void *to, const void *from, size_t count) {
    a64k_blake2b_zero(to, BLOCK_BYTES);
    a64k_blake2b_copy(to, from, count);
}

static void xor_words(void *to, const void *from, size_t count) {
    volatile aligned_word *const words = to;
#pragma GCC unroll 1
    for (size_t i = 0; i < count; i++)
        words[i] = little_endian(words[i]) ^ ((const aligned_word *)from)[i];
}

void a64k_blake2b_xor(uint64_t chain[CHAIN_WORDS], const uint64_t words[CHAIN_WORDS]) {
    run_and_overwrite(xor_words, chain, words, CHAIN_WORDS, a64k_blake2b_iv, 2);
}

/* Leaves the verdict in the first word. */
static void compare_words(void *to, const void *from, size_t count) {
    volatile aligned_word *const words = to;
    volatile uint64_t difference = 0;
#pragma GCC unroll 1
    for (size_t i = 0; i < count; i++)
        difference |= words[i] ^ ((const aligned_word *)from)[i];
    words[0] = -((difference | -difference) >> 63);
}

uint64_t a64k_blake2b_differ(uint64_t first[CHAIN_WORDS], const uint64_t second[CHAIN_WORDS]) {
    run_and_overwrite(compare_words, first, second, CHAIN_WORDS, a64k_blake2b_iv, 2);
    return first[0];
}

static const uint8_t sigma[ROUNDS][16] = {{SIGMA_0}, {SIGMA_1}, {SIGMA_2}, {SIGMA_3},
                                          {SIGMA_4}, {SIGMA_5}, {SIGMA_6}, {SIGMA_7},
                                          {SIGMA_8}, {SIGMA_9}, {SIGMA_0}, {SIGMA_1}};

static inline uint64_t rotate_right(uint64_t word, unsigned bits) {
    return word >> bits | word << (64 - bits);
}

/* G on column `g` of the 4 by 4 state, or for g of 4 to 7 on a diagonal. */
A64K_INLINE void mix(uint64_t v[16], size_t g, const uint64_t m[16], const uint8_t *order) {
    const size_t slant = g / 4;
    uint64_t *a = &v[g % 4], *b = &v[4 + (g + slant) % 4];
    uint64_t *c = &v[8 + (g + 2 * slant) % 4], *d = &v[12 + (g + 3 * slant) % 4];
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        *a += m[order[2 * g + half]] + *b;
        *d = rotate_right(*d ^ *a, half ? 16 : 32);
        *c += *d;
        *b = rotate_right(*b ^ *c, half ? 63 : 24);
    }
}

typedef struct {
    const uint64_t *chain;
    uint64_t tweak;
    const uint8_t *front, *back;
    size_t stride, blocks;
    const uint64_t *position;
} block_run;

A64K_NOINLINE static void compress_block(aligned_word *out, const block_run *run, size_t block,
                                         size_t rounds) {
    const volatile aligned_word *const chain = block ? out : run->chain;
    const volatile unaligned_word *const front = (const void *)(run->front + block * run->stride);
    const volatile unaligned_word *const back = (const void *)(run->back + block * run->stride);
    const uint64_t tweak = block ? 0 : run->tweak;
    const uint64_t counter = run->position[0] + (uint64_t)block * BLOCK_BYTES;
    uint64_t v[16], m[16];
#pragma GCC unroll 8
    for (size_t i = 0; i < CHAIN_WORDS; i++) {
        v[i] = chain[i];
        v[8 + i] = a64k_blake2b_iv[i];
        m[i] = little_endian(front[i]);
        m[8 + i] = little_endian(back[i]);
    }
    v[0] ^= tweak;
    v[12] ^= counter;
    v[13] ^= run->position[1] + (counter < run->position[0]);
    v[14] ^= run->position[2];
    v[15] ^= run->position[3];
#pragma GCC unroll 1
    for (size_t round = 0; round < rounds; round++) {
#pragma GCC unroll 8
        for (size_t g = 0; g < 8; g++)
            mix(v, g, m, sigma[round]);
    }
    v[0] ^= tweak;
#pragma GCC unroll 8
    for (size_t i = 0; i < CHAIN_WORDS; i++)
        out[i] = chain[i] ^ v[i] ^ v[8 + i];
}

static void compress_run(void *out, const void *run, size_t rounds) {
    /* Opaque, so that the first block gets no copy of the code to itself. */
    for (volatile size_t block = 0; block < ((const block_run *)run)->blocks; block++)
        compress_block(out, run, block, rounds);
}

a64k_status a64k_blake2b_blocks_portable(void *out, const uint64_t chain[CHAIN_WORDS],
                                         uint64_t tweak, const uint8_t *front, const uint8_t *back,
                                         size_t stride, size_t blocks, const uint64_t position[4]) {
    static const block_run public_run = {a64k_blake2b_iv, 0, sigma[0], sigma[0], 0, 1,
                                         a64k_blake2b_iv};
    const block_run run = {chain, tweak, front, back, stride, blocks, position};
    run_and_overwrite(compress_run, out, &run, ROUNDS, &public_run, 2);
    return A64K_OK;
}

#endif
