#include "c/blake2b/compress.h"
#include "c/dispatch.h"

/* Out of its users' sight, so that they load these words and do not build each in four moves. */
const uint64_t a64k_blake2b_iv[CHAIN_WORDS] = {
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
};

/* A test and a direct branch: an indirect call shows in the time of a short message. */
void a64k_blake2b_blocks(void *out, const uint64_t chain[CHAIN_WORDS], uint64_t tweak,
                         const uint8_t *front, const uint8_t *back, size_t stride, size_t blocks,
                         const uint64_t position[4]) {
#if A64K_WITH_ASM
    /* Freestanding builds have no other choice, so they read no feature word. */
    if (!A64K_HOSTED || __builtin_expect(a64k_features_in_use & A64K_CPU_ASIMD, 1)) {
        a64k_blake2b_blocks_scalar(out, chain, tweak, front, back, stride, blocks, position);
        return;
    }
#endif
    A64K_IF_HOSTED(
        a64k_blake2b_blocks_portable(out, chain, tweak, front, back, stride, blocks, position);)
}
