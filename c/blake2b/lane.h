/* A lane is one message on its way through BLAKE2b. The public a64k_blake2b_state is one.
 *
 * Opening a lane points it at some blocks, and running it compresses them: here alone, or in
 * batch.c beside others. */
#ifndef A64K_BLAKE2B_LANE_H
#define A64K_BLAKE2B_LANE_H

#include "c/blake2b/secrets.h"

enum { MAX_DIGEST_BYTES = CHAIN_BYTES, MAX_KEY_BYTES = 64, MAX_SALT_BYTES = 16 };

#define FLAG_SET (~(uint64_t)0)

typedef struct __attribute__((__may_alias__)) blake2b_lane {
    uint64_t chain[CHAIN_WORDS]; /* RFC 7693's h */
    union {
        struct {
            uint64_t counter[2]; /* t: the bytes compressed so far */
            uint64_t ends;       /* a flag: the run's last block is the message's */
            uint64_t last_node;  /* a flag, for that block */
        };
        uint64_t position[4]; /* t and f */
    };
    const uint8_t *next;      /* the run's next block, which may be the buffer or a key's */
    const uint8_t *following; /* the one after it; the others follow at a fixed stride */
    uint64_t left;            /* the run's bytes to go; a last, partial block is in the buffer */
    union {
        struct {
            uint32_t digest_bytes; /* of a stream; 0 once it is finished or spoilt */
            uint32_t buffered;     /* a full buffer waits too, since it may be the last block */
        };
        uint8_t *digest;                  /* where a lane of a64k_blake2b_many ends up */
        struct blake2b_lane *next_vacant; /* and then the list that it waits in */
    };
    uint64_t buffer[BLOCK_BYTES / sizeof(uint64_t)]; /* padded with zeros */
} blake2b_lane;

#if A64K_WITH_ASM
_Static_assert(offsetof(blake2b_lane, chain) == 0 &&
                   offsetof(blake2b_lane, counter) == LANE_COUNTER &&
                   offsetof(blake2b_lane, ends) == LANE_FLAGS &&
                   offsetof(blake2b_lane, last_node) == LANE_FLAGS + 8 &&
                   offsetof(blake2b_lane, next) == LANE_NEXT &&
                   offsetof(blake2b_lane, following) == LANE_NEXT + 8 &&
                   offsetof(blake2b_lane, left) == LANE_LEFT &&
                   offsetof(blake2b_lane, buffer) == LANE_BUFFER,
               "the assembly's offsets");
#endif

/* A lane, in the size that a64k_blake2b_zero takes whatever the size of a pointer. */
typedef union __attribute__((__may_alias__)) {
    blake2b_lane lane;
    a64k_blake2b_state state;
} blake2b_slot;
_Static_assert(sizeof(blake2b_slot) == sizeof(a64k_blake2b_state), "a state holds a lane");

/* ---- Parameters ---- */

A64K_NO_FPU_INLINE bool is_digest_length(size_t bytes) {
    return bytes >= 1 && bytes <= MAX_DIGEST_BYTES;
}

A64K_NO_FPU_INLINE bool are_valid_lengths(size_t out_len, const void *key, size_t key_len) {
    return is_digest_length(out_len) && key_len <= MAX_KEY_BYTES && (key || !key_len);
}

A64K_HIDDEN bool a64k_blake2b_are_valid(const a64k_blake2b_params *params);

/* The first word of the parameter block. A plain hash is a tree of fan-out 1 and depth 1. */
A64K_NO_FPU_INLINE uint64_t first_parameters(uint64_t out_len, uint64_t key_len, uint64_t fanout,
                                             uint64_t depth) {
    return out_len | key_len << 8 | fanout << 16 | depth << 24;
}

/* Leaves a parameter block in the chain, for the IV to be XORed in. */
A64K_NO_FPU_INLINE void write_parameters(blake2b_lane *lane, uint64_t first, uint64_t node_offset,
                                         uint64_t node_depth, uint64_t inner_len, bool last_node) {
    uint64_t *const words = lane->chain;
    words[0] = little_endian(first);
    words[1] = little_endian(node_offset);
    words[2] = little_endian(node_depth | inner_len << 8);
    words[3] = words[4] = words[5] = words[6] = words[7] = 0;
    lane->last_node = last_node ? FLAG_SET : 0;
}

/* Sets the chain and last_node. */
A64K_HIDDEN void a64k_blake2b_start_chain(blake2b_lane *lane, const a64k_blake2b_params *params);

/* ---- Running ---- */

/* Unlike `+`, this may start from null or end past the array. */
A64K_NO_FPU_INLINE const uint8_t *advance(const void *address, size_t bytes) {
    return (const uint8_t *)((uintptr_t)address + bytes); /* NOLINT(performance-no-int-to-ptr) */
}

/* An empty message has one block too. */
A64K_NO_FPU_INLINE size_t blocks_in(uint64_t bytes) {
    return (bytes - (bytes != 0)) / BLOCK_BYTES + 1;
}

/* Compresses all that a lane has left, whose blocks are `stride` bytes apart. */
A64K_HIDDEN void a64k_blake2b_run_lane(blake2b_lane *lane, size_t stride);

A64K_HIDDEN void a64k_blake2b_compress_misaligned(uint64_t chain[CHAIN_WORDS], const void *block,
                                                  const uint64_t position[4]);

/* `position` is the first block's. There may be several only if their words can be accessed. */
A64K_NO_FPU_INLINE void compress_blocks(uint64_t chain[CHAIN_WORDS], const void *first,
                                        size_t stride, size_t blocks, const uint64_t position[4]) {
    if (can_access_words(first))
        blake2b_blocks(chain, chain, 0, first, advance(first, HALF_BLOCK_BYTES), stride, blocks,
                       position);
    else
        a64k_blake2b_compress_misaligned(chain, first, position);
}

A64K_NO_FPU_INLINE void count_bytes(blake2b_lane *lane, uint64_t bytes) {
    lane->counter[1] += __builtin_add_overflow(lane->counter[0], bytes, &lane->counter[0]);
}

A64K_NO_FPU_INLINE void compress_last(blake2b_lane *lane, const void *block) {
    count_bytes(lane, lane->left);
    lane->left = 0;
    compress_blocks(lane->chain, block, 0, 1, lane->position);
}

/* Turns a final chain into the bytes of its digest, in place, and copies some out. */
A64K_NO_FPU_INLINE void copy_digest(void *out, uint64_t chain[CHAIN_WORDS], size_t bytes) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    static const uint64_t zeros[CHAIN_WORDS];
    a64k_blake2b_xor(chain, zeros);
#endif
    blake2b_copy(out, chain, bytes);
}

/* ---- A whole message ---- */

/* `key_block` comes before the message's blocks, unless it is null. */
A64K_NO_FPU_INLINE void open_message(blake2b_lane *lane, const void *key_block, const void *message,
                                     size_t length, size_t stride) {
    lane->counter[0] = lane->counter[1] = 0;
    lane->ends = FLAG_SET;
    lane->next = key_block ? key_block : message;
    lane->following = key_block ? message : advance(message, stride);
    lane->left = (uint64_t)length + (key_block ? BLOCK_BYTES : 0);
    const size_t odd_bytes = length % BLOCK_BYTES;
    if (odd_bytes || !lane->left)
        blake2b_pad(lane->buffer, advance(message, length / BLOCK_BYTES * stride), odd_bytes);
}

/* ---- A stream. Between calls its `ends` and `left` are 0. ---- */

A64K_NO_FPU_INLINE void start_stream(blake2b_lane *lane, size_t out_len, const void *key,
                                     size_t key_len) {
    lane->counter[0] = lane->counter[1] = lane->ends = lane->left = 0;
    lane->digest_bytes = (uint32_t)out_len;
    lane->buffered = key_len ? BLOCK_BYTES : 0;
    blake2b_pad(lane->buffer, key, key_len);
}

A64K_NO_FPU_INLINE a64k_status check_stream(const blake2b_lane *lane) {
    if (!lane)
        return A64K_ERROR_ARGUMENT;
    const bool live = is_digest_length(lane->digest_bytes) && lane->buffered <= BLOCK_BYTES;
    return live ? A64K_OK : A64K_ERROR_STATE;
}

A64K_NO_FPU_INLINE a64k_status check_update(const blake2b_lane *lane, const void *in,
                                            size_t in_len) {
    const a64k_status status = check_stream(lane);
    return status == A64K_OK && !in && in_len ? A64K_ERROR_ARGUMENT : status;
}

A64K_NO_FPU_INLINE a64k_status check_final(const blake2b_lane *lane, const void *digest,
                                           size_t bytes) {
    const a64k_status status = check_stream(lane);
    return status == A64K_OK && (!digest || bytes != lane->digest_bytes) ? A64K_ERROR_ARGUMENT
                                                                         : status;
}

/* Adds bytes to a stream. If true, the lane must then be run, and closed with close_update. */
A64K_NO_FPU_INLINE bool open_update(blake2b_lane *lane, const uint8_t *in, size_t count,
                                    size_t stride) {
    uint8_t *const buffer = (uint8_t *)lane->buffer;
    const size_t buffered = lane->buffered, room = BLOCK_BYTES - buffered;
    if (count <= room) {
        lane->buffered = (uint32_t)(buffered + count);
        blake2b_copy(buffer + buffered, in, count);
        return false;
    }
    lane->buffered = (uint32_t)((count - room - 1) % BLOCK_BYTES + 1);
    lane->left = (uint64_t)buffered + count - lane->buffered;
    lane->next = buffered ? buffer : in;
    lane->following = room ? advance(in, stride - buffered) : in;
    if (buffered && room)
        blake2b_copy(buffer + buffered, in, room);
    return true;
}

A64K_NO_FPU_INLINE void close_update(blake2b_lane *lane) {
    blake2b_pad(lane->buffer, lane->next, lane->buffered);
}

A64K_NO_FPU_INLINE void open_final(blake2b_lane *lane) {
    lane->ends = FLAG_SET;
    lane->next = lane->following = (const uint8_t *)lane->buffer;
    lane->left = lane->buffered;
}

#endif
