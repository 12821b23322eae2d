/* BLAKE2bp: four leaves take the input's blocks in turn, and a root hashes their digests. */
#include "c/blake2b/batch.h"

enum { LEAVES = 4, TREE_DEPTH = 2, STRIPE_BYTES = LEAVES * BLOCK_BYTES };

typedef struct __attribute__((__may_alias__)) {
    blake2b_slot leaves[LEAVES];
    uint64_t parameters; /* the first word, which all five nodes share */
} blake2bp_tree;
_Static_assert(sizeof(blake2bp_tree) <= sizeof(a64k_blake2bp_state), "a state holds a tree");

static void start_node(blake2b_lane *node, uint64_t parameters, uint64_t depth, uint64_t offset) {
    const bool last_of_level = depth || offset == LEAVES - 1;
    write_parameters(node, parameters, offset, depth, MAX_DIGEST_BYTES, last_of_level);
    a64k_blake2b_xor(node->chain, a64k_blake2b_iv);
}

static void start_tree(blake2bp_tree *tree, size_t out_len, size_t key_len) {
    tree->parameters = first_parameters(out_len, key_len, LEAVES, TREE_DEPTH);
    for (size_t i = 0; i < LEAVES; i++)
        start_node(&tree->leaves[i].lane, tree->parameters, 0, i);
}

/* How many of the input's first `length` bytes are a leaf's. */
static size_t leaf_length(size_t length, size_t leaf) {
    const size_t last_stripe = length % STRIPE_BYTES;
    const size_t taken = a64k_min(last_stripe, leaf * BLOCK_BYTES);
    return length / STRIPE_BYTES * BLOCK_BYTES + a64k_min(last_stripe - taken, BLOCK_BYTES);
}

static blake2b_lane *take_leaf(void *context, size_t leaf) {
    return &((blake2bp_tree *)context)->leaves[leaf].lane;
}

static void leave_leaf(void *context, blake2b_lane *leaf) {
    (void)context;
    (void)leaf;
}

/* Runs the open leaves to their ends, and then the root. The root's parameters give the key's
 * length, but it hashes no key block. */
static void finish_tree(blake2bp_tree *tree, void *out, size_t out_len) {
    static const blake2b_source source = {take_leaf, leave_leaf, STRIPE_BYTES};
    a64k_blake2b_run_batch(&source, tree, 0, LEAVES, pick_woven_kernel());

    uint64_t digests[LEAVES][CHAIN_WORDS];
    for (size_t i = 0; i < LEAVES; i++)
        copy_digest(digests[i], tree->leaves[i].lane.chain, MAX_DIGEST_BYTES);
    blake2b_lane *const root = &tree->leaves[0].lane;
    start_node(root, tree->parameters, 1, 0);
    open_message(root, NULL, digests, sizeof digests, BLOCK_BYTES);
    a64k_blake2b_run_lane(root, BLOCK_BYTES);
    copy_digest(out, root->chain, out_len);
    a64k_blake2b_zero(digests, sizeof digests);
}

a64k_status a64k_blake2bp(void *out, size_t out_len, const void *in, size_t in_len, const void *key,
                          size_t key_len) {
    if (!out || (!in && in_len) || !are_valid_lengths(out_len, key, key_len))
        return A64K_ERROR_ARGUMENT;
    uint64_t key_block[BLOCK_BYTES / sizeof(uint64_t)];
    blake2b_pad(key_block, key, key_len);
    blake2bp_tree tree;
    start_tree(&tree, out_len, key_len);
    for (size_t i = 0; i < LEAVES; i++)
        open_message(&tree.leaves[i].lane, key_len ? key_block : NULL, advance(in, i * BLOCK_BYTES),
                     leaf_length(in_len, i), STRIPE_BYTES);
    finish_tree(&tree, out, out_len);
    a64k_blake2b_zero(key_block, sizeof key_block);
    a64k_blake2b_zero(tree.leaves, sizeof tree.leaves);
    return A64K_OK;
}

/* ---- In pieces: each leaf is a stream ---- */

void a64k_blake2bp_wipe(a64k_blake2bp_state *state) {
    if (state)
        a64k_blake2b_zero(state, sizeof *state);
}

static a64k_status retire(a64k_blake2bp_state *state, a64k_status status) {
    a64k_blake2bp_wipe(state);
    return status;
}

a64k_status a64k_blake2bp_init(a64k_blake2bp_state *state, size_t out_len, const void *key,
                               size_t key_len) {
    if (!state || !are_valid_lengths(out_len, key, key_len))
        return retire(state, A64K_ERROR_ARGUMENT);
    blake2bp_tree *const tree = (blake2bp_tree *)state;
    start_tree(tree, out_len, key_len);
    for (size_t i = 0; i < LEAVES; i++)
        start_stream(&tree->leaves[i].lane, out_len, key, key_len);
    return A64K_OK;
}

typedef struct {
    blake2bp_tree *tree;
    const void *in;
    size_t start, end; /* of `in`, counted from the beginning of the stripe that it starts in */
} tree_piece;

static blake2b_lane *take_share(void *context, size_t leaf) {
    const tree_piece *const piece = context;
    const size_t count = leaf_length(piece->end, leaf) - leaf_length(piece->start, leaf);
    if (!count)
        return NULL;
    const bool is_first = piece->start / BLOCK_BYTES == leaf;
    const size_t skipped = is_first ? 0 : (leaf * BLOCK_BYTES - piece->start) % STRIPE_BYTES;
    blake2b_lane *const lane = &piece->tree->leaves[leaf].lane;
    return open_update(lane, advance(piece->in, skipped), count, STRIPE_BYTES) ? lane : NULL;
}

a64k_status a64k_blake2bp_update(a64k_blake2bp_state *state, const void *in, size_t in_len) {
    static const blake2b_source source = {take_share, a64k_blake2b_close_stream, STRIPE_BYTES};
    const a64k_status status = check_update((blake2b_lane *)state, in, in_len);
    if (status != A64K_OK)
        return retire(state, status);
    blake2bp_tree *const tree = (blake2bp_tree *)state;
    size_t start = 0; /* The leaves' key blocks add up to a whole stripe. */
    for (size_t i = 0; i < LEAVES; i++)
        start += tree->leaves[i].lane.counter[0] + tree->leaves[i].lane.buffered;
    start %= STRIPE_BYTES;
    tree_piece piece = {tree, in, start, start + in_len};
    a64k_blake2b_run_batch(&source, &piece, 0, LEAVES, pick_woven_kernel());
    return A64K_OK;
}

a64k_status a64k_blake2bp_final(a64k_blake2bp_state *state, void *out, size_t out_len) {
    const a64k_status status = check_final((blake2b_lane *)state, out, out_len);
    if (status == A64K_OK) {
        blake2bp_tree *const tree = (blake2bp_tree *)state;
        for (size_t i = 0; i < LEAVES; i++)
            open_final(&tree->leaves[i].lane);
        finish_tree(tree, out, out_len);
    }
    return retire(state, status);
}
