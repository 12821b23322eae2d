/* Starts a lane, and runs it alone. */
#include "c/blake2b/lane.h"

const uint64_t a64k_blake2b_iv[CHAIN_WORDS] = {
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
};

/* A pointer without a length is refused: nothing says how far it may be read. */
A64K_NO_FPU_INLINE bool is_valid_salt(const void *bytes, size_t length) {
    return bytes ? length >= 1 && length <= MAX_SALT_BYTES : length == 0;
}

A64K_NO_FPU bool a64k_blake2b_are_valid(const a64k_blake2b_params *params) {
    return params && are_valid_lengths(params->out_len, params->key, params->key_len) &&
           is_valid_salt(params->salt, params->salt_len) &&
           is_valid_salt(params->personal, params->personal_len) &&
           (!params->tree || (params->tree->depth && params->tree->inner_len <= MAX_DIGEST_BYTES));
}

A64K_NO_FPU void a64k_blake2b_start_chain(blake2b_lane *lane, const a64k_blake2b_params *params) {
    static const a64k_blake2b_tree sequential = {.fanout = 1, .depth = 1};
    const a64k_blake2b_tree *const tree = params->tree ? params->tree : &sequential;
    const uint64_t first =
        first_parameters(params->out_len, params->key_len, tree->fanout, tree->depth);
    write_parameters(lane, first | (uint64_t)tree->leaf_len << 32, tree->node_offset,
                     tree->node_depth, tree->inner_len, tree->last_node);
    if (params->salt)
        blake2b_copy(&lane->chain[4], params->salt, params->salt_len);
    if (params->personal)
        blake2b_copy(&lane->chain[6], params->personal, params->personal_len);
    a64k_blake2b_xor(lane->chain, a64k_blake2b_iv);
}

A64K_NO_FPU void a64k_blake2b_compress_misaligned(uint64_t chain[CHAIN_WORDS], const void *block,
                                                  const uint64_t position[4]) {
    _Alignas(uint64_t) uint8_t aligned[BLOCK_BYTES];
    blake2b_copy(aligned, block, BLOCK_BYTES);
    blake2b_blocks(chain, chain, 0, aligned, aligned + HALF_BLOCK_BYTES, 0, 1, position);
    a64k_blake2b_zero(aligned, sizeof aligned);
}

A64K_NO_FPU void a64k_blake2b_run_lane(blake2b_lane *lane, size_t stride) {
    /* The message's last block, even a full one, is left for the end. */
    while (lane->left > (lane->ends & BLOCK_BYTES)) {
        const uint8_t *const first = lane->next;
        const bool at_once = lane->following == advance(first, stride) && can_access_words(first);
        const size_t more_blocks = at_once ? (lane->left - (lane->ends & 1)) / BLOCK_BYTES - 1 : 0;
        count_bytes(lane, BLOCK_BYTES);
        uint64_t position[4];
        position[0] = lane->counter[0];
        position[1] = lane->counter[1];
        position[2] = position[3] = 0;
        count_bytes(lane, (uint64_t)more_blocks * BLOCK_BYTES);
        lane->left -= ((uint64_t)more_blocks + 1) * BLOCK_BYTES;
        lane->next = advance(lane->following, more_blocks * stride);
        lane->following = advance(lane->next, stride);
        compress_blocks(lane->chain, first, stride, more_blocks + 1, position);
    }
    if (lane->ends)
        compress_last(lane, lane->left == BLOCK_BYTES ? (const void *)lane->next : lane->buffer);
}
