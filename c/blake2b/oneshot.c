/* One message in one call. */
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

/* Any other unkeyed message of one block, where setting up a lane would be a tenth of the work. */
TAIL_CALLED a64k_status hash_block(void *out, size_t out_len, const void *in, size_t in_len) {
    struct {
        uint64_t chain[CHAIN_WORDS];
        uint8_t block[BLOCK_BYTES];
    } secrets;
    uint64_t position[4];
    position[0] = in_len;
    position[1] = position[3] = 0;
    position[2] = FLAG_SET;
    blake2b_pad(secrets.block, in, in_len);
    blake2b_blocks(secrets.chain, a64k_blake2b_iv, first_parameters(out_len, 0, 1, 1),
                   secrets.block, secrets.block + HALF_BLOCK_BYTES, 0, 1, position);
    copy_digest(out, secrets.chain, out_len);
    a64k_blake2b_zero(&secrets, sizeof secrets);
    return A64K_OK;
}

TAIL_CALLED a64k_status hash_blocks(void *out, size_t out_len, const void *in, size_t in_len,
                                    const void *key, size_t key_len) {
    struct {
        blake2b_slot slot;
        uint8_t key_block[BLOCK_BYTES];
    } secrets;
    blake2b_lane *const lane = &secrets.slot.lane;
    write_parameters(lane, first_parameters(out_len, key_len, 1, 1), 0, 0, 0, false);
    a64k_blake2b_xor(lane->chain, a64k_blake2b_iv);
    if (key_len)
        blake2b_pad(secrets.key_block, key, key_len);
    open_message(lane, key_len ? secrets.key_block : NULL, in, in_len, BLOCK_BYTES);
    a64k_blake2b_run_lane(lane, BLOCK_BYTES);
    copy_digest(out, lane->chain, out_len);
    a64k_blake2b_zero(&secrets, key_len ? sizeof secrets : sizeof secrets.slot);
    return A64K_OK;
}

A64K_NO_FPU a64k_status a64k_blake2b(void *out, size_t out_len, const void *in, size_t in_len,
                                     const void *key, size_t key_len) {
    if (!out || (!in && in_len) || !are_valid_lengths(out_len, key, key_len))
        return A64K_ERROR_ARGUMENT;
    if (key_len || in_len > BLOCK_BYTES)
        return hash_blocks(out, out_len, in, in_len, key, key_len);
    if (A64K_SMALL || !in_len || in_len % HALF_BLOCK_BYTES || !can_access_words(in))
        return hash_block(out, out_len, in, in_len);
    if (A64K_WITH_ASM && out_len == CHAIN_BYTES && can_access_words(out))
        return compress_halves(out, out_len, in, in_len); /* The chain is the digest. */
    return hash_halves(out, out_len, in, in_len);
}
