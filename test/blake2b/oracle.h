/* Random inputs, and the digests that libsodium and libb2 give them. */
#ifndef A64K_TEST_BLAKE2B_ORACLE_H
#define A64K_TEST_BLAKE2B_ORACLE_H

#include "test/support/suite.h"

#include <string.h>

enum {
    BLAKE2B_FEATURES = A64K_CPU_ASIMD | A64K_CPU_SHA3 | A64K_CPU_SVE | A64K_CPU_SVE2,
    BLOCK = 128,
    DIGEST = 64,
    SALT = 16,
    MAX_MESSAGE = 1 << 16,
};

/* Up to MAX_MESSAGE random bytes that never change, at a random alignment. */
const uint8_t *random_message(random_state *random);

/* Any digest length, and by turns a key, a salt, a personalisation and tree fields. */
a64k_blake2b_params random_params(random_state *random);

/* Below `limit`, and often at or next to the end of a block. */
size_t random_length(random_state *random, size_t limit);

/* Fail unless `digest` is what each library that offers these parameters gives. */
void expect_digest(const uint8_t *digest, const void *in, size_t in_len,
                   const a64k_blake2b_params *params);
void expect_tree_digest(const uint8_t *digest, const void *in, size_t in_len,
                        const a64k_blake2b_params *params);

/* The length of the next piece of a message that has `left` bytes to go. */
size_t random_piece(random_state *random, size_t limit, size_t left);

bool is_filled_with(const void *bytes, size_t count, uint8_t value);

#define expect_status(call, status)                                                                \
    expect((call) == (status), "%s did not give %s with features %#x", #call, #status,             \
           a64k_cpu_features())
#define expect_ok(call) expect_status(call, A64K_OK)

#endif
