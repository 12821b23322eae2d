/* One message in one call. It uses no lane, which would add a tenth to the time of a short message
 * and a third to the size of a boot ROM's copy. */
#include "c/blake2b/lane.h"

/* The functions marked so always succeed. They return a status so that a64k_blake2b can end by
 * branching to one, and need no stack frame of its own. */
#define TAIL_CALLED A64K_NO_FPU A64K_NOINLINE static

/* Half a block or a whole one, without a key, as in a Merkle tree: it is read where it lies. */
A64K_NO_FPU_INLINE a64k_status compress_halves(void *chain, size_t out_len, const void *in,
                                               size_t in_len) {
    static const struct {
        uint64_t positions[2][4], zeros[HALF_BLOCK_BYTES / sizeof(uint64_t)];
    } constants = {{{HALF_BLOCK_BYTES, 0, FLAG_SET}, {BLOCK_BYTES, 0, FLAG_SET}}, {0}};
    const bool whole = in_len == BLOCK_BYTES;
    return blake2b_blocks(chain, a64k_blake2b_iv, first_parameters(out_len, 0, 1, 1), in,
                          whole ? advance(in, HALF_BLOCK_BYTES) : (const uint8_t *)constants.zeros,
                          0, 1, constants.positions[whole]);
}

TAIL_CALLED a64k_status hash_halves(void *out, size_t out_len, const void *in, size_t in_len) {
    uint64_t chain[CHAIN_WORDS];
    compress_halves(chain, out_len, in, in_len);
    copy_digest(out, chain, out_len);
    a64k_blake2b_zero(chain, sizeof chain);
    return A64K_OK;
}

TAIL_CALLED a64k_status hash_blocks(void *out, size_t out_len, const void *in, size_t in_len,
                                    const void *key, size_t key_len) {
    struct {
        uint64_t chain[CHAIN_WORDS];
        uint8_t block[BLOCK_BYTES];
    } secrets;
    const uint64_t *chain = a64k_blake2b_iv;
    uint64_t tweak = first_parameters(out_len, key_len, 1, 1), position[4];
    position[0] = position[1] = position[3] = 0;
    do {
        const uint8_t *first = secrets.block;
        size_t blocks = 1, bytes = BLOCK_BYTES;
        if (key_len) {
            blake2b_pad(secrets.block, key, key_len);
            key_len = 0;
        } else {
            if (in_len > BLOCK_BYTES && can_access_words(in)) {
                first = in;
                blocks = (in_len - 1) / BLOCK_BYTES;
            } else {
                bytes = in_len < BLOCK_BYTES ? in_len : BLOCK_BYTES;
                blake2b_pad(secrets.block, in, bytes);
            }
            in = advance(in, blocks * bytes);
            in_len -= blocks * bytes;
        }
        position[0] += bytes;
        position[2] = in_len ? 0 : FLAG_SET;
        blake2b_blocks(secrets.chain, chain, tweak, first, first + HALF_BLOCK_BYTES, BLOCK_BYTES,
                       blocks, position);
        position[0] += (blocks - 1) * BLOCK_BYTES;
        chain = secrets.chain;
        tweak = 0;
    } while (in_len);
    copy_digest(out, secrets.chain, out_len);
    a64k_blake2b_zero(&secrets, sizeof secrets);
    return A64K_OK;
}

A64K_NO_FPU a64k_status a64k_blake2b(void *out, size_t out_len, const void *in, size_t in_len,
                                     const void *key, size_t key_len) {
    if (!out || (!in && in_len) || !are_valid_lengths(out_len, key, key_len))
        return A64K_ERROR_ARGUMENT;
    if (A64K_SMALL || key_len || (in_len != HALF_BLOCK_BYTES && in_len != BLOCK_BYTES) ||
        !can_access_words(in))
        return hash_blocks(out, out_len, in, in_len, key, key_len);
    if (A64K_WITH_ASM && out_len == CHAIN_BYTES && can_access_words(out))
        return compress_halves(out, out_len, in, in_len); /* The chain is the digest. */
    return hash_halves(out, out_len, in, in_len);
}
