#include "test/blake2b/oracle.h"

#include <blake2.h>
#include <sodium.h>

const uint8_t *random_message(random_state *random) {
    static uint8_t pool[2 * MAX_MESSAGE];
    static bool filled;
    if (!filled)
        random_bytes(&(random_state){1}, pool, sizeof pool);
    filled = true;
    return pool + random_below(random, MAX_MESSAGE);
}

a64k_blake2b_params random_params(random_state *random) {
    a64k_blake2b_params params = {.out_len = 1 + random_below(random, DIGEST)};
    if (random_below(random, 2)) {
        params.key = random_message(random);
        params.key_len = random_below(random, DIGEST + 1);
    }
    if (random_below(random, 2)) {
        params.salt = random_message(random);
        params.salt_len = 1 + random_below(random, SALT);
    }
    if (random_below(random, 2)) {
        params.personal = random_message(random);
        params.personal_len = 1 + random_below(random, SALT);
    }
    if (!random_below(random, 3)) {
        static a64k_blake2b_tree trees[64]; /* more than any test keeps at once */
        static size_t used;
        a64k_blake2b_tree *const tree = &trees[used++ % A64K_COUNT(trees)];
        *tree = (a64k_blake2b_tree){.fanout = (uint8_t)random_bits(random),
                                    .depth = (uint8_t)(1 + random_below(random, 255)),
                                    .node_depth = (uint8_t)random_bits(random),
                                    .inner_len = (uint8_t)random_below(random, DIGEST + 1),
                                    .leaf_len = (uint32_t)random_bits(random),
                                    .node_offset = random_bits(random),
                                    .last_node = random_below(random, 2)};
        params.tree = tree;
    }
    return params;
}

size_t random_length(random_state *random, size_t limit) {
    const size_t length = random_below(random, limit);
    const size_t boundary = length / BLOCK * BLOCK;
    const size_t choices[] = {length, length, boundary, boundary + 1, boundary - (boundary > 0)};
    return a64k_min(choices[random_below(random, A64K_COUNT(choices))], limit - 1);
}

size_t random_piece(random_state *random, size_t limit, size_t left) {
    return a64k_min(random_below(random, 8) ? random_length(random, limit) : 1, left);
}

static void expect_same(const uint8_t *digest, const uint8_t *wanted, const char *oracle,
                        size_t in_len, const a64k_blake2b_params *params) {
    expect(!memcmp(digest, wanted, params->out_len),
           "differs from %s: %zu bytes, key of %zu, digest of %zu, features %#x", oracle, in_len,
           params->key_len, params->out_len, a64k_cpu_features());
}

void expect_digest(const uint8_t *digest, const void *in, size_t in_len,
                   const a64k_blake2b_params *params) {
    static const a64k_blake2b_tree sequential = {.fanout = 1, .depth = 1};
    const a64k_blake2b_tree *tree = params->tree ? params->tree : &sequential;
    blake2b_param fields = {.digest_length = (uint8_t)params->out_len,
                            .key_length = (uint8_t)params->key_len,
                            .fanout = tree->fanout,
                            .depth = tree->depth,
                            .leaf_length = tree->leaf_len,
                            .node_offset = tree->node_offset,
                            .node_depth = tree->node_depth,
                            .inner_length = tree->inner_len};
    uint8_t key_block[BLOCK] = {0}, wanted[DIGEST];
    if (params->salt)
        memcpy(fields.salt, params->salt, params->salt_len);
    if (params->personal)
        memcpy(fields.personal, params->personal, params->personal_len);
    blake2b_state state;
    blake2b_init_param(&state, &fields);
    state.last_node = tree->last_node;
    if (params->key_len)
        blake2b_update(&state, memcpy(key_block, params->key, params->key_len), BLOCK);
    blake2b_update(&state, in, in_len);
    expect(!blake2b_final(&state, wanted, params->out_len), "libb2 refused");
    expect_same(digest, wanted, "libb2", in_len, params);
    if (params->tree)
        return;
    expect(!crypto_generichash_blake2b_salt_personal(wanted, params->out_len, in, in_len,
                                                     params->key, params->key_len, fields.salt,
                                                     fields.personal),
           "libsodium refused");
    expect_same(digest, wanted, "libsodium", in_len, params);
}

void expect_tree_digest(const uint8_t *digest, const void *in, size_t in_len,
                        const a64k_blake2b_params *params) {
    uint8_t wanted[DIGEST];
    expect(!blake2bp(wanted, in, params->key, params->out_len, in_len, params->key_len),
           "libb2 refused");
    expect_same(digest, wanted, "libb2's BLAKE2bp", in_len, params);
}

bool is_filled_with(const void *bytes, size_t count, uint8_t value) {
    for (size_t i = 0; i < count; i++)
        if (((const uint8_t *)bytes)[i] != value)
            return false;
    return true;
}
