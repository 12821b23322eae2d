/* One message in pieces, or a block at a time. */
#include "c/blake2b/lane.h"

/* Every later call but init refuses a zeroed state. */
A64K_NO_FPU void a64k_blake2b_wipe(a64k_blake2b_state *state) {
    if (state)
        a64k_blake2b_zero(state, sizeof *state);
}

A64K_NO_FPU static a64k_status retire(a64k_blake2b_state *state, a64k_status status) {
    a64k_blake2b_wipe(state);
    return status;
}

A64K_NO_FPU a64k_status a64k_blake2b_init(a64k_blake2b_state *state,
                                          const a64k_blake2b_params *params) {
    blake2b_lane *const lane = (blake2b_lane *)state;
    if (!state || !a64k_blake2b_are_valid(params))
        return retire(state, A64K_ERROR_ARGUMENT);
    a64k_blake2b_start_chain(lane, params);
    start_stream(lane, params->out_len, params->key, params->key_len);
    return A64K_OK;
}

A64K_NO_FPU a64k_status a64k_blake2b_update(a64k_blake2b_state *state, const void *in,
                                            size_t in_len) {
    blake2b_lane *const lane = (blake2b_lane *)state;
    const a64k_status status = check_update(lane, in, in_len);
    if (status != A64K_OK)
        return retire(state, status);
    if (open_update(lane, in, in_len, BLOCK_BYTES)) {
        a64k_blake2b_run_lane(lane, BLOCK_BYTES);
        close_update(lane);
    }
    return A64K_OK;
}

/* Copies `bytes` of the digest to `out`. */
A64K_NO_FPU_INLINE void finish_stream(blake2b_lane *lane, void *out, size_t bytes) {
    open_final(lane);
    compress_last(lane, lane->buffer);
    copy_digest(out, lane->chain, bytes);
}

A64K_NO_FPU a64k_status a64k_blake2b_final(a64k_blake2b_state *state, void *out, size_t out_len) {
    blake2b_lane *const lane = (blake2b_lane *)state;
    const a64k_status status = check_final(lane, out, out_len);
    if (status == A64K_OK)
        finish_stream(lane, out, out_len);
    return retire(state, status);
}

A64K_NO_FPU a64k_status a64k_blake2b_verify(a64k_blake2b_state *state, const void *expected,
                                            size_t out_len) {
    blake2b_lane *const lane = (blake2b_lane *)state;
    const a64k_status status = check_final(lane, expected, out_len);
    if (status != A64K_OK)
        return retire(state, status);
    /* Beyond out_len the buffer keeps the chain's own bytes, which compare equal. */
    finish_stream(lane, lane->buffer, CHAIN_BYTES);
    blake2b_copy(lane->buffer, expected, out_len);
    const uint64_t differs = a64k_blake2b_differ(lane->buffer, lane->chain);
    return retire(state, (a64k_status)(differs & A64K_ERROR_MISMATCH));
}

A64K_NO_FPU void a64k_blake2b_compress(uint64_t h[8], const void *block, const uint64_t t[2],
                                       const uint64_t f[2]) {
    uint64_t position[4];
    position[0] = t[0];
    position[1] = t[1];
    position[2] = f[0];
    position[3] = f[1];
    compress_blocks(h, block, 0, 1, position);
}
