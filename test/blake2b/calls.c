#include "test/blake2b/calls.h"

#include "c/internal.h"
#include "test/support/random.h"

#include <stdlib.h>
#include <string.h>

enum { STREAMED_DIGEST = 43, STREAMS = 4 };

typedef struct {
    _Alignas(uint64_t) uint8_t message[MAX_SECRET_LENGTH + 16];
    uint8_t key[64], salt[16], personal[16], right_tag[STREAMED_DIGEST], wrong_tag[STREAMED_DIGEST];
    uint64_t chain[8];
} secret_inputs;
static secret_inputs secrets;

static const a64k_blake2b_params params = {.out_len = STREAMED_DIGEST,
                                           .key = secrets.key,
                                           .key_len = 37,
                                           .salt = secrets.salt,
                                           .salt_len = 16,
                                           .personal = secrets.personal,
                                           .personal_len = 5};
size_t secret_length = 300;
static _Alignas(uint64_t) uint8_t digests[16 * 64];
static a64k_blake2b_state states[STREAMS];
static volatile uint64_t sink;

#define CHECKED(call, wanted)                                                                      \
    do {                                                                                           \
        const a64k_status status = (call);                                                         \
        checkpoint();                                                                              \
        if (status != (wanted))                                                                    \
            abort();                                                                               \
    } while (0)
#define OK(call) CHECKED(call, A64K_OK)

static void half_block(void) {
    OK(a64k_blake2b(digests, 64, secrets.message, 64, NULL, 0));
    OK(a64k_blake2b(digests, 32, secrets.message, 64, NULL, 0));
}

static void odd_block(void) {
    OK(a64k_blake2b(digests, 20, secrets.message + 1, secret_length % 128, NULL, 0));
}

static void keyed(void) {
    OK(a64k_blake2b(digests, 32, secrets.message, secret_length, secrets.key, 64));
}

static void stream(a64k_blake2b_state *state) {
    OK(a64k_blake2b_init(state, &params));
    OK(a64k_blake2b_update(state, secrets.message, 3));
    OK(a64k_blake2b_update(state, secrets.message + 4, secret_length));
}

static void finalised(void) {
    stream(states);
    OK(a64k_blake2b_final(states, digests, STREAMED_DIGEST));
}

static void verified(void) {
    stream(states);
    OK(a64k_blake2b_verify(states, secrets.right_tag, STREAMED_DIGEST));
}

static void mismatched(void) {
    stream(states);
    CHECKED(a64k_blake2b_verify(states, secrets.wrong_tag, STREAMED_DIGEST), A64K_ERROR_MISMATCH);
}

static void refused(void) {
    OK(a64k_blake2b_init(states, &params));
    CHECKED(a64k_blake2b_update(states, NULL, 1), A64K_ERROR_ARGUMENT);
}

static void compressed(void) {
    static const uint64_t counter[2] = {128}, flags[2];
    OK((a64k_blake2b_compress(secrets.chain, secrets.message + secret_length % 8, counter, flags),
        A64K_OK));
}

static const void *const messages[] = {
    secrets.message,     secrets.message + 1, secrets.message + 2,
    secrets.message + 3, secrets.message + 4, secrets.message + 5,
    secrets.message + 6, secrets.message + 7, secrets.message + 8};

static const size_t *lengths(void) {
    static size_t bytes[A64K_COUNT(messages)] = {100, 0, 0, 128, 7, 64, 20, 1, 33};
    bytes[1] = secret_length;
    return bytes;
}

static void two_messages(void) {
    OK(a64k_blake2b_many(digests, messages, lengths(), 2, &params));
}

static void nine_messages(void) {
    OK(a64k_blake2b_many(digests, messages, lengths(), 9, &params));
}

static void four_streams(void) {
    static a64k_blake2b_state *const pointers[] = {states, states + 1, states + 2, states + 3};
    for (size_t i = 0; i < STREAMS; i++)
        OK(a64k_blake2b_init(&states[i], &params));
    OK(a64k_blake2b_update_many(pointers, messages, lengths(), STREAMS));
}

static void tree(void) {
    OK(a64k_blake2bp(digests, 32, secrets.message, secret_length, secrets.key, 64));
}

static void streamed_tree(void) {
    static a64k_blake2bp_state state;
    OK(a64k_blake2bp_init(&state, 32, secrets.key, 37));
    OK(a64k_blake2bp_update(&state, secrets.message, secret_length));
    OK(a64k_blake2bp_final(&state, digests, 32));
}

#define CALL(function, is_batch)                                                                   \
    { #function, function, is_batch }

const secret_call secret_calls[] = {
    CALL(half_block, false),   CALL(odd_block, false),   CALL(keyed, false),
    CALL(finalised, false),    CALL(verified, false),    CALL(mismatched, false),
    CALL(refused, false),      CALL(compressed, false),  CALL(two_messages, true),
    CALL(nine_messages, true), CALL(four_streams, true), CALL(tree, true),
    CALL(streamed_tree, true), {NULL, NULL, false},
};

A64K_NOINLINE static a64k_status abandon_state(void) {
    a64k_blake2b_state state;
    return a64k_blake2b_init(&state, &params);
}

static void abandon(void) {
    OK(abandon_state());
}

static void load(void) {
    __asm__ volatile("" : : "r"(secrets.key[0]));
    checkpoint();
}

static void branch(void) {
    if (secrets.key[0])
        sink = 0;
}

static void look_up(void) {
    sink = digests[secrets.key[0]];
}

const secret_call leaves_key_on_stack = CALL(abandon, false);
const secret_call leaves_key_in_register = CALL(load, false);
const secret_call branches_on_key = CALL(branch, false);
const secret_call indexes_by_key = CALL(look_up, false);

void choose_secrets(int variant) {
    static struct {
        secret_inputs inputs;
        size_t length; /* that its tags are for, plus one */
    } variants[SECRET_VARIANTS];
    if (variants[variant].length != secret_length + 1) {
        memset(&secrets, 0, sizeof secrets);
        if (!variant)
            random_bytes(&(random_state){20}, &secrets, sizeof secrets);
        finalised();
        memcpy(secrets.right_tag, digests, STREAMED_DIGEST);
        memcpy(secrets.wrong_tag, digests, STREAMED_DIGEST);
        secrets.wrong_tag[variant ? STREAMED_DIGEST - 1 : 0] ^= 1;
        variants[variant].inputs = secrets;
        variants[variant].length = secret_length + 1;
    }
    secrets = variants[variant].inputs;
}
