/* The calls that run several lanes, against libsodium and libb2. */
#include "test/blake2b/oracle.h"

enum { MAX_COUNT = 100 };

typedef struct {
    size_t count;
    const void *in[MAX_COUNT];
    size_t in_len[MAX_COUNT];
} batch;

/* Every feature subset must give the same digests, so the slow oracles check only the first. */
static void check_batch(const batch *messages, const a64k_blake2b_params *params, guard_side side) {
    const size_t out_bytes = messages->count * params->out_len;
    const guarded_region digests = guarded_map(out_bytes);
    uint8_t *const out = guarded_array(digests, side, out_bytes);
    uint8_t wanted[MAX_COUNT * DIGEST];
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        memset(out, 0, out_bytes);
        expect_ok(a64k_blake2b_many(out, messages->in, messages->in_len, messages->count, params));
        if (!features) {
            for (size_t i = 0; i < messages->count; i++)
                expect_digest(out + i * params->out_len, messages->in[i], messages->in_len[i],
                              params);
            memcpy(wanted, out, out_bytes);
        }
        expect(!memcmp(out, wanted, out_bytes), "%zu messages, the first of %zu, features %#x",
               messages->count, messages->in_len[0], features);
    }
    guarded_unmap(digests);
}

START_TEST(equal_lengths) {
    static const size_t lengths[] = {0, 1, 64, 128, 129, 256, 900};
    random_state random = {10};
    for (size_t count = 1; count <= 13; count++) {
        for (size_t i = 0; i < A64K_COUNT(lengths); i++) {
            batch messages = {.count = count};
            for (size_t j = 0; j < count; j++) {
                messages.in[j] = lengths[i] ? random_message(&random) : NULL;
                messages.in_len[j] = lengths[i];
            }
            const a64k_blake2b_params params = random_params(&random);
            check_batch(&messages, &params, i % GUARD_SIDES);
        }
    }
}

START_TEST(ragged_lengths_between_guard_pages) {
    enum { LONGEST = 1 << 14 };
    random_state random = {11};
    guarded_region regions[MAX_COUNT];
    for (size_t i = 0; i < MAX_COUNT; i++) {
        regions[i] = guarded_map(LONGEST);
        memcpy(regions[i].start, random_message(&random), LONGEST);
    }
    for (size_t trial = 0; trial < 120; trial++) {
        batch messages = {.count = trial ? 1 + random_below(&random, 14) : MAX_COUNT};
        const size_t limit = trial % 30 == 1 ? LONGEST : (size_t)BLOCK << random_below(&random, 5);
        for (size_t i = 0; i < messages.count; i++) {
            messages.in_len[i] =
                random_length(&random, random_below(&random, 50) ? limit : LONGEST);
            messages.in[i] =
                guarded_array(regions[i], random_below(&random, GUARD_SIDES), messages.in_len[i]);
        }
        const a64k_blake2b_params params = random_params(&random);
        check_batch(&messages, &params, trial % GUARD_SIDES);
    }
    for (size_t i = 0; i < MAX_COUNT; i++)
        guarded_unmap(regions[i]);
}

/* As in a level of a Merkle tree: the digests replace the start of the packed messages. */
START_TEST(digests_may_replace_earlier_messages) {
    enum { COUNT = 14, LONGEST = 400 };
    random_state random = {12};
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        for (size_t trial = 0; trial < 12; trial++) {
            const a64k_blake2b_params params = random_params(&random);
            const uint8_t *original = random_message(&random);
            uint8_t bytes[COUNT * (DIGEST + LONGEST)];
            memcpy(bytes, original, sizeof bytes);
            batch messages;
            for (size_t i = 0, offset = 0; i < COUNT; offset += messages.in_len[i++]) {
                messages.in[i] = bytes + offset;
                messages.in_len[i] =
                    params.out_len + random_below(&random, trial % 2 ? LONGEST : 64);
                if (trial % 4 == 2)
                    messages.in_len[i] = BLOCK;
            }
            expect_ok(a64k_blake2b_many(bytes, messages.in, messages.in_len, COUNT, &params));
            for (size_t i = 0, offset = 0; i < COUNT; offset += messages.in_len[i++])
                expect_digest(bytes + i * params.out_len, original + offset, messages.in_len[i],
                              &params);
        }
    }
}

START_TEST(tree_between_guard_pages) {
    enum { BOUNDARIES = 14 };
    random_state random = {13};
    const guarded_region messages = guarded_map(MAX_MESSAGE), digests = guarded_map(DIGEST);
    memcpy(messages.start, random_message(&random), MAX_MESSAGE);
    for (size_t trial = 0; trial < 130; trial++) {
        /* Each side of the first block boundaries, with and without a key; then any length. */
        const size_t near_boundary = trial / 6 * BLOCK + trial / 2 % 3 - (trial >= 2);
        const size_t length = trial / 6 < BOUNDARIES
                                  ? near_boundary
                                  : random_length(&random, trial % 16 ? 5000 : MAX_MESSAGE);
        const a64k_blake2b_params params = {.out_len = 1 + random_below(&random, DIGEST),
                                            .key = random_message(&random),
                                            .key_len = trial % 2 * (1 + random_below(&random, 64))};
        const guard_side side = random_below(&random, GUARD_SIDES);
        const void *in = length ? guarded_array(messages, side, length) : NULL;
        uint8_t *const out = guarded_array(digests, side, params.out_len);
        FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
            memset(out, 0, params.out_len);
            expect_ok(a64k_blake2bp(out, params.out_len, in, length, params.key, params.key_len));
            expect_tree_digest(out, in, length, &params);
        }
    }
    guarded_unmap(messages);
    guarded_unmap(digests);
}

/* Each stream has parameters of its own, and its pieces end at a guard page. */
START_TEST(streams_in_ragged_pieces) {
    enum { STREAMS = 13, LONGEST = 3000 };
    random_state random = {14};
    guarded_region regions[STREAMS];
    for (size_t i = 0; i < STREAMS; i++)
        regions[i] = guarded_map(LONGEST);
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        for (size_t trial = 0; trial < (size_t)2 * STREAMS; trial++) {
            batch whole = {.count = 1 + trial / 2}, pieces;
            a64k_blake2b_params params[STREAMS];
            a64k_blake2b_state states[STREAMS], *pointers[STREAMS];
            for (size_t i = 0; i < whole.count; i++) {
                params[i] = random_params(&random);
                whole.in[i] = random_message(&random);
                pointers[i] = &states[i];
                expect_ok(a64k_blake2b_init(&states[i], &params[i]));
            }
            for (size_t update = 0; update < 4; update++) {
                const size_t limit = (size_t)LONGEST >> random_below(&random, 6);
                for (size_t i = 0; i < whole.count; i++) {
                    const size_t length = pieces.in_len[i] = random_piece(&random, limit, limit);
                    void *const piece = guarded_array(regions[i], trial % GUARD_SIDES, length);
                    memcpy(piece, (const uint8_t *)whole.in[i] + whole.in_len[i], length);
                    pieces.in[i] = length ? piece : NULL;
                    whole.in_len[i] += length;
                }
                expect_ok(
                    a64k_blake2b_update_many(pointers, pieces.in, pieces.in_len, whole.count));
            }
            for (size_t i = 0; i < whole.count; i++) {
                uint8_t digest[DIGEST];
                expect_ok(a64k_blake2b_final(&states[i], digest, params[i].out_len));
                expect_digest(digest, whole.in[i], whole.in_len[i], &params[i]);
            }
        }
    }
    for (size_t i = 0; i < STREAMS; i++)
        guarded_unmap(regions[i]);
}

START_TEST(tree_in_pieces) {
    enum { LONGEST = 1 << 14 };
    random_state random = {15};
    const guarded_region region = guarded_map(LONGEST);
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        for (size_t trial = 0; trial < 80; trial++) {
            const a64k_blake2b_params params = random_params(&random);
            const uint8_t *const in = random_message(&random);
            const size_t limit = (size_t)LONGEST >> trial % 10;
            const size_t length = trial ? random_length(&random, 1500 + 2 * limit) : 0;
            a64k_blake2bp_state states[2];
            random_bytes(&random, states, sizeof *states);
            expect_ok(a64k_blake2bp_init(states, params.out_len, params.key, params.key_len));
            for (size_t done = 0, piece; done < length; done += piece) {
                piece = random_piece(&random, limit, length - done);
                void *const copy = guarded_array(region, trial / 10 % GUARD_SIDES, piece);
                memcpy(copy, in + done, piece);
                expect_ok(a64k_blake2bp_update(states, piece ? copy : NULL, piece));
            }
            states[1] = states[0];
            for (size_t i = A64K_COUNT(states); i-- > 0;) {
                uint8_t digest[DIGEST];
                expect_ok(a64k_blake2bp_final(&states[i], digest, params.out_len));
                expect_tree_digest(digest, in, length, &params);
            }
            expect(is_filled_with(states, sizeof states, 0), "final left something in the state");
        }
    }
    guarded_unmap(region);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, equal_lengths);
    tcase_add_test(tests, ragged_lengths_between_guard_pages);
    tcase_add_test(tests, digests_may_replace_earlier_messages);
    tcase_add_test(tests, tree_between_guard_pages);
    tcase_add_test(tests, streams_in_ragged_pieces);
    tcase_add_test(tests, tree_in_pieces);
}
