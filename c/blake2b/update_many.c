/* Independent messages, each in pieces. */
#include "c/blake2b/batch.h"

typedef struct {
    a64k_blake2b_state *const *states;
    const void *const *pieces;
    const size_t *lengths;
} stream_batch;

/* Marks each state, in `left`, so that one pass finds any that is listed twice. */
static a64k_status claim_states(const stream_batch *batch, size_t count) {
    if (count && (!batch->states || !batch->pieces || !batch->lengths))
        return A64K_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        blake2b_lane *const lane = (blake2b_lane *)batch->states[i];
        const a64k_status status = check_update(lane, batch->pieces[i], batch->lengths[i]);
        if (status != A64K_OK)
            return status;
        if (lane->left)
            return A64K_ERROR_OVERLAP;
        lane->left = 1;
    }
    return A64K_OK;
}

static blake2b_lane *take_piece(void *context, size_t index) {
    const stream_batch *const batch = context;
    blake2b_lane *const lane = (blake2b_lane *)batch->states[index];
    lane->left = 0;
    return open_update(lane, batch->pieces[index], batch->lengths[index], BLOCK_BYTES) ? lane
                                                                                       : NULL;
}

a64k_status a64k_blake2b_update_many(a64k_blake2b_state *const *states, const void *const *in,
                                     const size_t *in_len, size_t count) {
    static const blake2b_source source = {take_piece, a64k_blake2b_close_stream, BLOCK_BYTES};
    if (count > (size_t)-1 / sizeof **states)
        return A64K_ERROR_SHAPE;
    stream_batch batch = {states, in, in_len};
    const a64k_status status = claim_states(&batch, count);
    if (status == A64K_OK)
        a64k_blake2b_run_batch(&source, &batch, 0, count, pick_woven_kernel());
    else if (states)
        for (size_t i = 0; i < count; i++)
            a64k_blake2b_wipe(states[i]);
    return status;
}
