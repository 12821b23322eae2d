/* Independent messages, each whole. */
#include "c/blake2b/batch.h"

typedef struct {
    uint8_t *out;
    size_t digest_bytes;
    const void *const *messages;
    const size_t *lengths;
    size_t count;
    size_t key_bytes;     /* a block, or 0 */
    size_t slots_used;    /* at any time so far */
    blake2b_lane *vacant; /* a list of the closed ones */
    struct {
        uint64_t after_key[CHAIN_WORDS]; /* the key block is compressed once for all */
        blake2b_slot start;              /* the parameters' chain, and the key block */
        blake2b_slot slots[MAX_OPEN_LANES];
    } secrets;
} message_batch;

static void start_batch(message_batch *batch, const a64k_blake2b_params *params) {
    static const uint64_t first_block[4] = {BLOCK_BYTES};
    blake2b_lane *const start = &batch->secrets.start.lane;
    batch->digest_bytes = params->out_len;
    batch->key_bytes = params->key_len ? BLOCK_BYTES : 0;
    batch->slots_used = 0;
    batch->vacant = NULL;
    a64k_blake2b_start_chain(start, params);
    blake2b_copy(batch->secrets.after_key, start->chain, CHAIN_BYTES);
    if (params->key_len) {
        blake2b_pad(start->buffer, params->key, params->key_len);
        compress_blocks(batch->secrets.after_key, start->buffer, 0, 1, first_block);
    }
}

static blake2b_lane *take_message(void *context, size_t index) {
    message_batch *const batch = context;
    blake2b_lane *lane = batch->vacant;
    if (lane)
        batch->vacant = lane->next_vacant;
    else
        lane = &batch->secrets.slots[batch->slots_used++].lane;

    const blake2b_lane *const start = &batch->secrets.start.lane;
    const size_t length = batch->lengths[index];
    const void *message = batch->messages[index];
    lane->digest = batch->out + index * batch->digest_bytes;
    lane->last_node = start->last_node;
    if (index + WOVEN_LANES < batch->count)
        __builtin_prefetch(batch->messages[index + WOVEN_LANES]);
    if (!length) { /* The key block, if there is one, is the last. */
        open_message(lane, batch->key_bytes ? start->buffer : NULL, NULL, 0, BLOCK_BYTES);
        blake2b_copy(lane->chain, start->chain, CHAIN_BYTES);
        return lane;
    }
    if (length == BLOCK_BYTES) { /* A later digest may land on it. */
        blake2b_copy(lane->buffer, message, BLOCK_BYTES);
        message = lane->buffer;
    }
    open_message(lane, NULL, message, length, BLOCK_BYTES);
    lane->counter[0] = batch->key_bytes;
    blake2b_copy(lane->chain, batch->secrets.after_key, CHAIN_BYTES);
    return lane;
}

static void deliver_digest(void *context, blake2b_lane *lane) {
    message_batch *const batch = context;
    uint8_t *const digest = lane->digest;
    lane->next_vacant = batch->vacant;
    batch->vacant = lane;
    copy_digest(digest, lane->chain, batch->digest_bytes);
}

static bool overlap(const void *a, size_t a_bytes, const void *b, size_t b_bytes) {
    return a_bytes && b_bytes &&
           ((uintptr_t)a - (uintptr_t)b < b_bytes || (uintptr_t)b - (uintptr_t)a < a_bytes);
}

a64k_status a64k_blake2b_many(void *out, const void *const *in, const size_t *in_len, size_t count,
                              const a64k_blake2b_params *params) {
    if (!a64k_blake2b_are_valid(params) || (count && (!out || !in || !in_len)))
        return A64K_ERROR_ARGUMENT;
    if (count > (size_t)-1 / MAX_DIGEST_BYTES)
        return A64K_ERROR_SHAPE;
    const size_t out_bytes = count * params->out_len;
    if (overlap(out, out_bytes, in, count * sizeof *in) ||
        overlap(out, out_bytes, in_len, count * sizeof *in_len))
        return A64K_ERROR_OVERLAP;

    if (count == 1 && !params->salt && !params->personal && !params->tree)
        return a64k_blake2b(out, params->out_len, *in, *in_len, params->key, params->key_len);

    size_t in_order = 0;
    for (size_t i = 0; i < count; i++) {
        if (!in[i] && in_len[i])
            return A64K_ERROR_ARGUMENT;
        if (!overlap(out, out_bytes, in[i], in_len[i]))
            continue;
        /* A digest may replace its own message or an earlier one, as in a level of a Merkle tree.
         * One block is copied as its lane opens; more must be read before later digests land. */
        if (overlap(out, i * params->out_len, in[i], in_len[i]))
            return A64K_ERROR_OVERLAP;
        if (in_len[i] > BLOCK_BYTES)
            in_order = i + 1;
    }

    static const blake2b_source source = {take_message, deliver_digest, BLOCK_BYTES};
    message_batch batch;
    batch.out = out;
    batch.messages = in;
    batch.lengths = in_len;
    batch.count = count;
    start_batch(&batch, params);
    if (in_order)
        a64k_blake2b_run_batch(&source, &batch, 0, in_order, NULL);
    a64k_blake2b_run_batch(&source, &batch, in_order, count, pick_woven_kernel());
    const size_t unused_slots = MAX_OPEN_LANES - batch.slots_used;
    a64k_blake2b_zero(&batch.secrets, sizeof batch.secrets - unused_slots * sizeof(blake2b_slot));
    return A64K_OK;
}
