/* Bad calls return their status, write no digest and spoil their state. */
#include "test/blake2b/oracle.h"

enum { UNTOUCHED = 0x5a };

static uint8_t out[4 * DIGEST];
static const uint8_t bytes[2 * BLOCK];
static const a64k_blake2b_params good = {.out_len = 32};
static const a64k_blake2b_params bad[] = {
    {.out_len = 0},
    {.out_len = DIGEST + 1},
    {.out_len = 256 + 32}, /* right in its low byte */
    {.out_len = SIZE_MAX},
    {.out_len = 32, .key = bytes, .key_len = 65},
    {.out_len = 32, .key = bytes, .key_len = 256},
    {.out_len = 32, .key = NULL, .key_len = 1},
    {.out_len = 32, .salt = "salt"},
    {.out_len = 32, .salt = bytes, .salt_len = SALT + 1},
    {.out_len = 32, .salt_len = 1},
    {.out_len = 32, .personal = "MyApp"},
    {.out_len = 32, .personal = bytes, .personal_len = SALT + 1},
    {.out_len = 32, .personal_len = 1},
    {.out_len = 32, .tree = &(const a64k_blake2b_tree){.fanout = 2}},
    {.out_len = 32, .tree = &(const a64k_blake2b_tree){.depth = 2, .inner_len = DIGEST + 1}},
};
enum { BAD_LENGTHS = 7 }; /* the first rows, which need no other field */

#define expect_refused(call, status)                                                               \
    do {                                                                                           \
        memset(out, UNTOUCHED, sizeof out);                                                        \
        expect_status(call, status);                                                               \
        expect(is_filled_with(out, sizeof out, UNTOUCHED), "%s wrote", #call);                     \
    } while (0)
#define expect_bad_argument(call) expect_refused(call, A64K_ERROR_ARGUMENT)

START_TEST(one_call_hashes) {
    typedef a64k_status hash(void *, size_t, const void *, size_t, const void *, size_t);
    hash *const function = _i ? a64k_blake2bp : a64k_blake2b;
    for (size_t i = 0; i < BAD_LENGTHS; i++)
        expect_bad_argument(function(out, bad[i].out_len, bytes, 3, bad[i].key, bad[i].key_len));
    expect_bad_argument(function(NULL, 32, bytes, 3, NULL, 0));
    expect_bad_argument(function(out, 32, NULL, 3, NULL, 0));
}

static a64k_blake2b_state *started(void) {
    static a64k_blake2b_state state;
    expect_ok(a64k_blake2b_init(&state, &good));
    expect_ok(a64k_blake2b_update(&state, bytes, sizeof bytes));
    return &state;
}

static void expect_dead(const a64k_blake2b_state *state) {
    a64k_blake2b_state copies[] = {*state, *state, *state, *state};
    expect_refused(a64k_blake2b_update(&copies[0], bytes, 3), A64K_ERROR_STATE);
    expect_refused(a64k_blake2b_update(&copies[1], NULL, 0), A64K_ERROR_STATE);
    expect_refused(a64k_blake2b_final(&copies[2], out, good.out_len), A64K_ERROR_STATE);
    expect_refused(a64k_blake2b_verify(&copies[3], out, good.out_len), A64K_ERROR_STATE);
}

#define expect_spoils(call)                                                                        \
    do {                                                                                           \
        a64k_blake2b_state *const state = started();                                               \
        expect_bad_argument(call);                                                                 \
        expect(is_filled_with(state, sizeof *state, 0), "%s did not wipe the state", #call);       \
        expect_dead(state);                                                                        \
    } while (0)

START_TEST(a_refused_call_spoils_its_state) {
    for (size_t i = 0; i < A64K_COUNT(bad); i++)
        expect_spoils(a64k_blake2b_init(state, &bad[i]));
    expect_spoils(a64k_blake2b_init(state, NULL));
    expect_spoils(a64k_blake2b_update(state, NULL, 1));
    expect_spoils(a64k_blake2b_final(state, NULL, 32));
    expect_spoils(a64k_blake2b_verify(state, NULL, 32));
    static const size_t wrong_lengths[] = {0, 31, 33, 256 + 32};
    for (size_t i = 0; i < A64K_COUNT(wrong_lengths); i++) {
        expect_spoils(a64k_blake2b_final(state, out, wrong_lengths[i]));
        expect_spoils(a64k_blake2b_verify(state, out, wrong_lengths[i]));
    }
}

START_TEST(null_finished_and_uninitialised_states) {
    expect_bad_argument(a64k_blake2b_init(NULL, &good));
    expect_bad_argument(a64k_blake2b_update(NULL, bytes, 3));
    expect_bad_argument(a64k_blake2b_final(NULL, out, 32));
    expect_bad_argument(a64k_blake2b_verify(NULL, out, 32));
    a64k_blake2b_state *const state = started();
    expect_ok(a64k_blake2b_final(state, out, 32));
    expect_dead(state);
    for (int byte = 0; byte < 256; byte++) {
        memset(state, byte, sizeof *state);
        expect_dead(state);
    }
}

START_TEST(batches) {
    const void *in[] = {bytes, bytes, bytes, NULL};
    const size_t lengths[] = {3, 200, 0, 1};
    for (size_t i = 0; i < A64K_COUNT(bad); i++)
        expect_bad_argument(a64k_blake2b_many(out, in, lengths, 3, &bad[i]));
    expect_bad_argument(a64k_blake2b_many(out, in, lengths, 3, NULL));
    expect_bad_argument(a64k_blake2b_many(NULL, in, lengths, 3, &good));
    expect_bad_argument(a64k_blake2b_many(out, NULL, lengths, 3, &good));
    expect_bad_argument(a64k_blake2b_many(out, in, NULL, 3, &good));
    expect_bad_argument(a64k_blake2b_many(out, in, lengths, 4, &good));
    expect_bad_argument(a64k_blake2b_many(out, in + 3, lengths + 3, 1, &good));
    expect_refused(a64k_blake2b_many(out, in, lengths, SIZE_MAX / 8, &good), A64K_ERROR_SHAPE);
    expect_ok(a64k_blake2b_many(NULL, NULL, NULL, 0, &good));
}

START_TEST(a_digest_may_not_replace_what_is_still_to_be_read) {
    const void *in[] = {bytes, out + good.out_len - 1};
    size_t lengths[8] = {3, 3};
    expect_refused(a64k_blake2b_many(out, in, lengths, 2, &good), A64K_ERROR_OVERLAP);
    in[1] = bytes;
    expect_refused(a64k_blake2b_many(lengths, in, lengths, 2, &good), A64K_ERROR_OVERLAP);
    expect_refused(a64k_blake2b_many(in, in, lengths, 2, &(a64k_blake2b_params){.out_len = 8}),
                   A64K_ERROR_OVERLAP);
}

START_TEST(wiping) {
    a64k_blake2b_state *const state = started();
    a64k_blake2b_wipe(state);
    expect(is_filled_with(state, sizeof *state, 0), "the state was not wiped");
    a64k_blake2b_wipe(NULL);
    a64k_blake2bp_wipe(NULL);
}

/* The second of three streams is at fault, or a whole array is missing. */
enum { NULL_PIECE, NULL_STATE, DEAD, TWICE, NO_PIECES, NO_LENGTHS, FAULTS };

START_TEST(a_refused_update_spoils_every_stream) {
    a64k_blake2b_state states[] = {*started(), *started(), *started()};
    a64k_blake2b_state *pointers[] = {states, _i == TWICE ? states : states + 1, states + 2};
    const void *in[] = {bytes, _i == NULL_PIECE ? NULL : bytes, bytes};
    const size_t lengths[] = {200, 200, 200};
    if (_i == NULL_STATE)
        pointers[1] = NULL;
    if (_i == DEAD)
        a64k_blake2b_wipe(pointers[1]);
    expect_status(a64k_blake2b_update_many(pointers, _i == NO_PIECES ? NULL : in,
                                           _i == NO_LENGTHS ? NULL : lengths, 3),
                  _i == DEAD    ? A64K_ERROR_STATE
                  : _i == TWICE ? A64K_ERROR_OVERLAP
                                : A64K_ERROR_ARGUMENT);
    for (size_t i = 0; i < A64K_COUNT(pointers); i++)
        expect(!pointers[i] || is_filled_with(pointers[i], sizeof *states, 0), "state %zu", i);
    expect_bad_argument(a64k_blake2b_update_many(NULL, in, lengths, 3));
    expect_refused(a64k_blake2b_update_many(pointers, in, lengths, SIZE_MAX), A64K_ERROR_SHAPE);
    expect_ok(a64k_blake2b_update_many(NULL, NULL, NULL, 0));
}

#define expect_spoils_tree(call)                                                                   \
    do {                                                                                           \
        expect_ok(a64k_blake2bp_init(&tree, 32, "key", 3));                                        \
        expect_bad_argument(call);                                                                 \
        expect(is_filled_with(&tree, sizeof tree, 0), "%s did not wipe the state", #call);         \
    } while (0)

START_TEST(trees) {
    a64k_blake2bp_state tree;
    for (size_t i = 0; i < BAD_LENGTHS; i++)
        expect_spoils_tree(a64k_blake2bp_init(&tree, bad[i].out_len, bad[i].key, bad[i].key_len));
    expect_spoils_tree(a64k_blake2bp_update(&tree, NULL, 1));
    expect_spoils_tree(a64k_blake2bp_final(&tree, NULL, 32));
    expect_spoils_tree(a64k_blake2bp_final(&tree, out, 33));
    expect_spoils_tree((a64k_blake2bp_wipe(&tree), A64K_ERROR_ARGUMENT));
    expect_bad_argument(a64k_blake2bp_init(NULL, 32, NULL, 0));
    expect_bad_argument(a64k_blake2bp_update(NULL, bytes, 3));
    expect_bad_argument(a64k_blake2bp_final(NULL, out, 32));
    for (int byte = 0; byte < 256; byte++) {
        memset(&tree, byte, sizeof tree);
        expect_refused(a64k_blake2bp_update(&tree, bytes, 3), A64K_ERROR_STATE);
        memset(&tree, byte, sizeof tree);
        expect_refused(a64k_blake2bp_final(&tree, out, 32), A64K_ERROR_STATE);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, one_call_hashes, 0, 2);
    tcase_add_test(tests, a_refused_call_spoils_its_state);
    tcase_add_test(tests, null_finished_and_uninitialised_states);
    tcase_add_test(tests, batches);
    tcase_add_test(tests, wiping);
    tcase_add_loop_test(tests, a_refused_update_spoils_every_stream, 0, FAULTS);
    tcase_add_test(tests, trees);
    tcase_add_test(tests, a_digest_may_not_replace_what_is_still_to_be_read);
}
