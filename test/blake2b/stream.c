/* One message: published vectors, and comparison with libsodium and libb2. */
#include "c/blake2b/lane.h"
#include "test/blake2b/oracle.h"

#include <blake2.h>
#include <sodium.h>

static void expect_hex_prefix(const uint8_t *digest, const char *wanted) {
    char hex[2 * DIGEST + 1];
    sodium_bin2hex(hex, sizeof hex, digest, strlen(wanted) / 2);
    ck_assert_str_eq(hex, wanted);
}

START_TEST(known_digests) {
    static const uint8_t zeros[BLOCK];
    uint8_t digest[DIGEST];
    expect_ok(a64k_blake2b(digest, DIGEST, "abc", 3, NULL, 0)); /* RFC 7693, appendix A */
    expect_hex_prefix(digest, "ba80a53f981c4d0d6a2797b69f12f6e94c212f14685ac4b74b12bb6fdbffa2d1"
                              "7d87c5392aab792dc252d5de4533cc9518d38aa8dbf1925ab92386edd4009923");
    /* A full block, of message or of key, must wait to be compressed as the last. */
    expect_ok(a64k_blake2b(digest, DIGEST, zeros, BLOCK, NULL, 0));
    expect_hex_prefix(digest, "865939e120e68054");
    expect_ok(a64k_blake2b(digest, DIGEST, NULL, 0, "abc", 3));
    expect_hex_prefix(digest, "91cc35fc51ce734e");
}

/* The top bytes of a Fibonacci sequence that its length seeds. */
static const uint8_t *self_test_bytes(uint8_t *bytes, size_t count) {
    uint32_t terms[2] = {0xdead4bad * (uint32_t)count, 1};
    for (size_t i = 0; i < count; i++) {
        terms[i % 2] = terms[0] + terms[1];
        bytes[i] = (uint8_t)(terms[i % 2] >> 24);
    }
    return bytes;
}

/* RFC 7693, appendix E: a hash of unkeyed and keyed hashes. */
START_TEST(rfc_self_test) {
    static const size_t digest_lengths[] = {20, 32, 48, 64};
    static const size_t lengths[] = {0, 3, 128, 129, 255, 1024};
    uint8_t in[1024], key[DIGEST], digest[DIGEST];
    a64k_blake2b_state all;
    expect_ok(a64k_blake2b_init(&all, &(a64k_blake2b_params){.out_len = 32}));
    for (size_t i = 0; i < A64K_COUNT(digest_lengths); i++) {
        for (size_t j = 0; j < 2 * A64K_COUNT(lengths); j++) {
            const size_t out_len = digest_lengths[i], in_len = lengths[j / 2];
            expect_ok(a64k_blake2b(digest, out_len, self_test_bytes(in, in_len), in_len,
                                   self_test_bytes(key, out_len), j % 2 * out_len));
            expect_ok(a64k_blake2b_update(&all, digest, out_len));
        }
    }
    expect_ok(a64k_blake2b_final(&all, digest, 32));
    expect_hex_prefix(digest, "c23a7800d98123bd10f506c61e29da5603d763b8bbad2e737f5e765a7bccd475");
}

START_TEST(every_length_between_guard_pages) {
    random_state random = {2};
    const guarded_region messages = guarded_map(1024), keys = guarded_map(DIGEST),
                         digests = guarded_map(DIGEST);
    for (size_t i = 0; i < (size_t)GUARD_SIDES * (4 * BLOCK + 2); i++) {
        const guard_side side = i % GUARD_SIDES;
        const size_t length = i / GUARD_SIDES;
        a64k_blake2b_params params = {.out_len = 1 + random_below(&random, DIGEST)};
        params.key_len = random_below(&random, 2) * random_below(&random, DIGEST + 1);
        params.key = memcpy(guarded_array(keys, side, params.key_len), random_message(&random),
                            params.key_len);
        const void *in =
            memcpy(guarded_array(messages, side, length), random_message(&random), length);
        uint8_t *out = guarded_array(digests, side, params.out_len);
        expect_ok(a64k_blake2b(out, params.out_len, in, length, params.key, params.key_len));
        expect_digest(out, in, length, &params);
    }
    guarded_unmap(messages);
    guarded_unmap(keys);
    guarded_unmap(digests);
}

static void update_in_pieces(a64k_blake2b_state *state, const uint8_t *in, size_t length,
                             random_state *random) {
    const size_t piece_limit = (size_t)4 << random_below(random, 10);
    for (size_t done = 0, piece; done < length; done += piece) {
        piece = random_piece(random, piece_limit, length - done);
        expect_ok(a64k_blake2b_update(state, piece ? in + done : NULL, piece));
    }
}

START_TEST(any_pieces_and_parameters) {
    random_state random = {3};
    const guarded_region states = guarded_map(sizeof(a64k_blake2b_state));
    for (size_t i = 0; i < 1000; i++) {
        const a64k_blake2b_params params = random_params(&random);
        const uint8_t *in = random_message(&random);
        const size_t length = random_length(&random, i ? 2000 : MAX_MESSAGE);
        a64k_blake2b_state *state = guarded_array(states, i % GUARD_SIDES, sizeof *state);
        random_bytes(&random, state, sizeof *state);
        uint8_t out[DIGEST + 8];
        uint8_t *const digest = out + i % 8;
        expect_ok(a64k_blake2b_init(state, &params));
        update_in_pieces(state, in, length, &random);
        expect_ok(a64k_blake2b_final(state, digest, params.out_len));
        expect_digest(digest, in, length, &params);
        expect(is_filled_with(state, sizeof *state, 0), "final left something in the state");
    }
    guarded_unmap(states);
}

START_TEST(short_salts_are_not_read_past_their_ends) {
    const guarded_region region = guarded_map(SALT);
    memcpy(guarded_array(region, AT_END, SALT), "0123456789 MyApp", SALT);
    for (size_t length = 1; length <= SALT; length++) {
        const void *const bytes = guarded_array(region, AT_END, length);
        const a64k_blake2b_params params = {.out_len = DIGEST,
                                            .salt = bytes,
                                            .salt_len = length,
                                            .personal = bytes,
                                            .personal_len = length};
        a64k_blake2b_state state;
        uint8_t digest[DIGEST];
        expect_ok(a64k_blake2b_init(&state, &params));
        expect_ok(a64k_blake2b_final(&state, digest, DIGEST));
        expect_digest(digest, "", 0, &params);
    }
    guarded_unmap(region);
}

/* Half a block and a whole one have paths of their own. */
START_TEST(one_block_at_every_alignment) {
    _Alignas(uint64_t) uint8_t in[BLOCK + 8], out[DIGEST + 8];
    random_bytes(&(random_state){9}, in, sizeof in);
    for (size_t length = 0; length <= BLOCK; length += BLOCK / 4) {
        for (size_t i = 0; i < 128; i++) {
            const a64k_blake2b_params params = {.out_len = i < 64 ? DIGEST : 32};
            expect_ok(a64k_blake2b(out + i / 8 % 8, params.out_len, in + i % 8, length, NULL, 0));
            expect_digest(out + i / 8 % 8, in + i % 8, length, &params);
        }
    }
}

START_TEST(a_copy_forks_the_hash_at_any_split) {
    random_state random = {4};
    const uint8_t *in = random_message(&random);
    const size_t length = 3 * (size_t)BLOCK;
    for (size_t split = 0; split <= length; split++) {
        const a64k_blake2b_params params = random_params(&random);
        a64k_blake2b_state state;
        uint8_t digest[DIGEST];
        expect_ok(a64k_blake2b_init(&state, &params));
        expect_ok(a64k_blake2b_update(&state, in, split));
        a64k_blake2b_state fork = state;
        expect_ok(a64k_blake2b_final(&state, digest, params.out_len));
        expect_digest(digest, in, split, &params);
        expect_ok(a64k_blake2b_update(&fork, in + split, length - split));
        expect_ok(a64k_blake2b_final(&fork, digest, params.out_len));
        expect_digest(digest, in, length, &params);
    }
}

START_TEST(the_digest_may_replace_the_message_and_key) {
    const uint8_t *original = random_message(&(random_state){5});
    uint8_t bytes[300];
    memcpy(bytes, original, sizeof bytes);
    expect_ok(a64k_blake2b(bytes, DIGEST, bytes, sizeof bytes, bytes, 32));
    expect_digest(bytes, original, sizeof bytes,
                  &(a64k_blake2b_params){.out_len = DIGEST, .key = original, .key_len = 32});
}

START_TEST(verify_sees_every_byte) {
    random_state random = {6};
    const guarded_region digests = guarded_map(DIGEST);
    for (size_t out_len = 1; out_len <= DIGEST; out_len++) {
        uint8_t *digest = guarded_array(digests, AT_END, out_len);
        expect_ok(a64k_blake2b(digest, out_len, "abc", 3, NULL, 0));
        for (size_t wrong = 0; wrong <= out_len; wrong++) {
            const uint8_t flip = wrong < out_len ? 1 << random_below(&random, 8) : 0;
            a64k_blake2b_state state;
            expect_ok(a64k_blake2b_init(&state, &(a64k_blake2b_params){.out_len = out_len}));
            expect_ok(a64k_blake2b_update(&state, "abc", 3));
            digest[wrong % out_len] ^= flip;
            expect_status(a64k_blake2b_verify(&state, digest, out_len),
                          flip ? A64K_ERROR_MISMATCH : A64K_OK);
            digest[wrong % out_len] ^= flip;
            expect(is_filled_with(&state, sizeof state, 0), "verify left something in the state");
        }
    }
    guarded_unmap(digests);
}

/* libb2's digest of a message that follows `counter` bytes, which its public state can pretend. */
static void digest_after(uint8_t digest[DIGEST], const uint64_t counter[2], bool last_node,
                         const uint8_t *in, size_t length) {
    blake2b_state state;
    blake2b_init(&state, DIGEST);
    memcpy(state.t, counter, sizeof state.t);
    state.last_node = last_node;
    blake2b_update(&state, in, length);
    blake2b_final(&state, digest, DIGEST);
}

START_TEST(the_counter_carries) {
    random_state random = {7};
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        for (size_t i = 0; i < 100; i++) {
            const uint64_t boundary = i % 2 ? 0 : UINT64_C(1) << 32;
            const uint64_t counter[2] = {boundary - BLOCK * (1 + random_below(&random, 4)),
                                         i % 3 ? 0 : UINT32_MAX};
            const uint8_t *in = random_message(&random);
            const size_t length = random_length(&random, 6 * (size_t)BLOCK);
            a64k_blake2b_state state;
            uint8_t wanted[DIGEST];
            digest_after(wanted, counter, false, in, length);
            expect_ok(a64k_blake2b_init(&state, &(a64k_blake2b_params){.out_len = DIGEST}));
            memcpy(((blake2b_lane *)&state)->counter, counter, sizeof counter);
            a64k_blake2b_state forks[] = {state, state, state};
            update_in_pieces(&state, in, length, &random);
            expect_ok(a64k_blake2b_verify(&state, wanted, DIGEST));
            expect_ok(a64k_blake2b_update_many(
                (a64k_blake2b_state *[]){&forks[0], &forks[1], &forks[2]},
                (const void *[]){in, in, in}, (size_t[]){length, length, length}, 3));
            for (size_t j = 0; j < A64K_COUNT(forks); j++)
                expect_ok(a64k_blake2b_verify(&forks[j], wanted, DIGEST));
        }
    }
}

START_TEST(compress_builds_a_hash) {
    random_state random = {8};
    for (size_t i = 0; i < 40; i++) {
        const uint8_t *in = random_message(&random);
        uint64_t t[2] = {random_bits(&random) / 2, random_bits(&random)};
        uint8_t wanted[DIGEST];
        digest_after(wanted, t, i % 2, in, 2 * (size_t)BLOCK);
        blake2b_state start;
        blake2b_init(&start, DIGEST);
        uint64_t h[8];
        memcpy(h, start.h, sizeof h);
        t[0] += BLOCK;
        a64k_blake2b_compress(h, in, t, (uint64_t[]){0, 0});
        t[0] += BLOCK;
        a64k_blake2b_compress(h, in + BLOCK, t, (uint64_t[]){UINT64_MAX, i % 2 * UINT64_MAX});
        for (size_t byte = 0; byte < DIGEST; byte++)
            expect((uint8_t)(h[byte / 8] >> byte % 8 * 8) == wanted[byte], "byte %zu", byte);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, known_digests);
    tcase_add_test(tests, rfc_self_test);
    tcase_add_test(tests, every_length_between_guard_pages);
    tcase_add_test(tests, any_pieces_and_parameters);
    tcase_add_test(tests, short_salts_are_not_read_past_their_ends);
    tcase_add_test(tests, one_block_at_every_alignment);
    tcase_add_test(tests, a_copy_forks_the_hash_at_any_split);
    tcase_add_test(tests, the_digest_may_replace_the_message_and_key);
    tcase_add_test(tests, verify_sees_every_byte);
    tcase_add_test(tests, the_counter_carries);
    tcase_add_test(tests, compress_builds_a_hash);
}
