/* BLAKE2b. Each row is a message. */
#include "test/bench/exit.h"
#include "test/bench/family.h"

#include <string.h>

enum { PIECE_BYTES = 1024, LANES_PIECE_BYTES = 8192 };

typedef a64k_status hash_function(void *out, size_t out_len, const void *in, size_t in_len,
                                  const void *key, size_t key_len);

typedef struct {
    a64k_blake2b_state **states;
    const void **pieces;
    size_t *lengths;
} streams;

static const a64k_blake2b_params plain_hash = {.out_len = DIGEST_BYTES};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static uint8_t *digest_of(const bench_work *work, size_t message) {
    return work->digests + message * DIGEST_BYTES;
}

static void set_up_streams(bench_work *work) {
    const size_t count = work->shape.rows;
    a64k_blake2b_state *states = bench_allocate(work, count * sizeof *states);
    streams *each = work->state = bench_allocate(work, sizeof *each);
    each->states = bench_allocate(work, count * sizeof(void *));
    each->pieces = bench_allocate(work, count * sizeof *each->pieces);
    each->lengths = bench_allocate(work, count * sizeof *each->lengths);
    for (size_t i = 0; i < count; i++)
        each->states[i] = &states[i];
}

/* Ragged lengths are uniform between 1 and twice the shape's. */
static void set_up(bench_work *work, const bench_values *values) {
    const bench_layout layout = work->kernel->layout;
    const size_t count = work->shape.rows;
    const size_t mean = work->shape.cols;
    work->messages = bench_allocate(work, count * sizeof *work->messages);
    work->lengths = bench_allocate(work, count * sizeof *work->lengths);
    work->y = bench_operand(work, A64K_U8, count, DIGEST_BYTES, DENSE);
    work->digests = work->y.data;
    work->units = 0;
    for (size_t i = 0; i < count; i++) {
        work->lengths[i] = layout == RAGGED ? 1 + random_below(&work->random, 2 * mean) : mean;
        work->units += work->lengths[i];
    }
    work->bytes = work->units;

    char *bytes = (char *)bench_allocate(work, work->units + 1) + (layout == MISALIGNED);
    const size_t period = smaller(work->units, values->file ? values->file_size : PERIOD);
    if (values->file)
        memcpy(bytes, values->file, period);
    else
        random_bytes(&work->random, bytes, period);
    bench_repeat(bytes, period, work->units);
    for (size_t i = 0; i < count; bytes += work->lengths[i++])
        work->messages[i] = bytes;
    if (work->kernel->op == HASH_UPDATE_MANY)
        set_up_streams(work);
}

static void hash_one(const bench_work *work) {
    hash_function *hash = (hash_function *)work->kernel->dense;
    void *digest = work->digests;
    const void *message = work->messages[0];
    const size_t length = work->units;
    BENCH_BEGIN();
    hash(digest, DIGEST_BYTES, message, length, NULL, 0); /* a refusal fails the check */
}

static void hash_each(const bench_work *work) {
    hash_function *hash = (hash_function *)work->kernel->dense;
    for (size_t i = 0; i < work->shape.rows; i++)
        bench_require(work, hash(digest_of(work, i), DIGEST_BYTES, work->messages[i],
                                 work->lengths[i], NULL, 0));
}

static void hash_in_pieces(const bench_work *work) {
    a64k_blake2b_state state;
    for (size_t i = 0; i < work->shape.rows; i++) {
        const char *bytes = work->messages[i];
        const size_t length = work->lengths[i];
        bench_require(work, a64k_blake2b_init(&state, &plain_hash));
        for (size_t done = 0; done < length; done += PIECE_BYTES)
            bench_require(work, a64k_blake2b_update(&state, bytes + done,
                                                    smaller(length - done, PIECE_BYTES)));
        bench_require(work, work->kernel->layout == VERIFIED
                                ? a64k_blake2b_verify(&state, digest_of(work, i), DIGEST_BYTES)
                                : a64k_blake2b_final(&state, digest_of(work, i), DIGEST_BYTES));
    }
}

static void hash_many(const bench_work *work) {
    bench_require(work, a64k_blake2b_many(work->digests, work->messages, work->lengths,
                                          work->shape.rows, &plain_hash));
}

static void hash_many_in_pieces(const bench_work *work) {
    const streams *each = work->state;
    const size_t count = work->shape.rows;
    const size_t length = work->shape.cols;
    for (size_t i = 0; i < count; i++)
        bench_require(work, a64k_blake2b_init(each->states[i], &plain_hash));
    for (size_t done = 0; done < length; done += LANES_PIECE_BYTES) {
        for (size_t i = 0; i < count; i++) {
            each->pieces[i] = (const char *)work->messages[i] + done;
            each->lengths[i] = smaller(length - done, LANES_PIECE_BYTES);
        }
        bench_require(work,
                      a64k_blake2b_update_many(each->states, each->pieces, each->lengths, count));
    }
    for (size_t i = 0; i < count; i++)
        bench_require(work, a64k_blake2b_final(each->states[i], digest_of(work, i), DIGEST_BYTES));
}

static void hash_tree_in_pieces(const bench_work *work) {
    a64k_blake2bp_state state;
    const size_t length = work->shape.cols;
    for (size_t i = 0; i < work->shape.rows; i++) {
        const char *bytes = work->messages[i];
        bench_require(work, a64k_blake2bp_init(&state, DIGEST_BYTES, NULL, 0));
        for (size_t done = 0; done < length; done += LANES_PIECE_BYTES)
            bench_require(work, a64k_blake2bp_update(&state, bytes + done,
                                                     smaller(length - done, LANES_PIECE_BYTES)));
        bench_require(work, a64k_blake2bp_final(&state, digest_of(work, i), DIGEST_BYTES));
    }
}

static void compress_into(void *chain, const void *block) {
    static const uint64_t counter[2] = {BLOCK_BYTES};
    static const uint64_t flags[2] = {0};
    memset(chain, 0, DIGEST_BYTES);
    a64k_blake2b_compress(chain, block, counter, flags);
}

static void compress(const bench_work *work) {
    compress_into(work->digests, work->messages[0]);
}

static bench_call *prepare(const bench_work *work) {
    const bench_kernel *kernel = work->kernel;
    if (kernel->op == HASH_COMPRESS)
        return compress;
    if (kernel->op == HASH_MANY)
        return hash_many;
    if (kernel->op == HASH_UPDATE_MANY)
        return hash_many_in_pieces;
    if (kernel->op == HASH_TREE && kernel->layout == STREAMED)
        return hash_tree_in_pieces;
    if (kernel->layout == VERIFIED)
        hash_each(work);
    if (kernel->layout == STREAMED || kernel->layout == VERIFIED)
        return hash_in_pieces;
    return work->shape.rows == 1 ? hash_one : hash_each;
}

static bool digest_is_right(const bench_work *work, size_t message) {
    uint64_t want[DIGEST_BYTES / sizeof(uint64_t)];
    hash_function *hash = work->kernel->op == HASH_TREE ? a64k_blake2bp : a64k_blake2b;
    const void *bytes = work->messages[message];
    if (work->kernel->op == HASH_COMPRESS)
        compress_into(want, bytes);
    else
        bench_require(work, hash(want, DIGEST_BYTES, bytes, work->lengths[message], NULL, 0));
    return memcmp(want, digest_of(work, message), DIGEST_BYTES) == 0;
}

/* The reference is a64k's one-shot call with no CPU feature, which each peer's digests confirm. */
static void check(const bench_work *work, bench_verdict *verdict) {
    const unsigned features = a64k_cpu_features();
    a64k_cpu_limit(0);
    for (size_t message = 0; message < work->shape.rows && verdict->right; message++) {
        verdict->right = digest_is_right(work, message);
        if (!verdict->right)
            warnx("%s: %s of message %zu is wrong", verdict->who, work->kernel->name, message);
    }
    a64k_cpu_limit(features);
}

const bench_driver bench_hash = {set_up, prepare, .check = check};
