/* The ABI and dispatch. */
#include "c/blake2b/batch.h"
#include "test/blake2b/calls.h"
#include "test/blake2b/oracle.h"

void checkpoint(void) {}

static void expect_clean(abi_report report, const char *name) {
    expect(!report.broken, "%s broke %s, features %#x", name, report.broken, a64k_cpu_features());
    expect(report.stack_bytes <= STACK_LIMIT, "%s used %zu bytes of stack", name,
           report.stack_bytes);
}

START_TEST(calls_keep_the_abi) {
    choose_secrets(0);
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        for (const secret_call *call = secret_calls; call->name; call++)
            expect_clean(ABI_CALL(call->run, 0), call->name);
    }
}

/* Called directly, since C that saves a register itself would hide a kernel that broke it. */
START_TEST(kernels_keep_the_abi) {
    static const uint8_t message[2 * BLOCK];
    blake2b_lane lanes[WOVEN_LANES] = {0};
    blake2b_lane *const pointers[] = {&lanes[0], &lanes[1], &lanes[2]};
    const uintptr_t chain = (uintptr_t)lanes[0].chain, in = (uintptr_t)message;
    for (int rolled = 0; rolled < 2; rolled++)
        expect_clean(ABI_CALL(rolled ? a64k_blake2b_blocks_rolled : a64k_blake2b_blocks_scalar,
                              chain, chain, 0, in, in + BLOCK / 2, BLOCK, 2,
                              (uintptr_t)lanes[0].counter),
                     rolled ? "the rolled kernel" : "the scalar kernel");
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        for (size_t count = 2; features && count <= WOVEN_LANES; count++) {
            for (size_t i = 0; i < count; i++)
                open_message(&lanes[i], NULL, message, sizeof message, BLOCK);
            expect_clean(ABI_CALL(pick_woven_kernel(), (uintptr_t)pointers, count, 2, BLOCK),
                         "the woven kernel");
        }
    }
}

static void hash_one(void *forbidden, const void *context) {
    uint8_t digest[DIGEST];
    (void)context;
    expect_ok(a64k_blake2b(digest, DIGEST, forbidden, 1024, NULL, 0));
}

static void hash_batch(void *forbidden, const void *context) {
    const void *in = forbidden;
    const size_t length = 9 * (size_t)BLOCK;
    uint8_t digests[3 * DIGEST];
    (void)context;
    expect_ok(a64k_blake2b_many(digests, (const void *[]){in, in, in},
                                (size_t[]){length, length, length}, 3,
                                &(a64k_blake2b_params){.out_len = DIGEST}));
}

static void hash_tree(void *forbidden, const void *context) {
    uint8_t digest[DIGEST];
    (void)context;
    expect_ok(a64k_blake2bp(digest, DIGEST, forbidden, 12 * (size_t)BLOCK, NULL, 0));
}

static void update_batch(void *forbidden, const void *context) {
    a64k_blake2b_state states[2];
    (void)context;
    for (size_t i = 0; i < A64K_COUNT(states); i++)
        expect_ok(a64k_blake2b_init(&states[i], &(a64k_blake2b_params){.out_len = DIGEST}));
    expect_ok(a64k_blake2b_update_many((a64k_blake2b_state *[]){&states[0], &states[1]},
                                       (const void *[]){forbidden, forbidden},
                                       (size_t[]){1000, 1000}, 2));
}

static void update_tree(void *forbidden, const void *context) {
    a64k_blake2bp_state state;
    (void)context;
    expect_ok(a64k_blake2bp_init(&state, DIGEST, NULL, 0));
    expect_ok(a64k_blake2bp_update(&state, forbidden, 4000));
}

START_TEST(the_best_kernel_runs) {
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        const char *single =
            A64K_SMALL ? "a64k_blake2b_blocks_rolled" : "a64k_blake2b_blocks_scalar";
        const char *woven = features & A64K_CPU_SHA3   ? "a64k_blake2b_woven_sha3"
                            : features & A64K_CPU_SVE2 ? "a64k_blake2b_woven_sve2"
                            : features                 ? "a64k_blake2b_woven_asimd"
                                                       : single;
        ck_assert_str_eq(first_to_touch(hash_one, NULL), single);
        ck_assert_str_eq(first_to_touch(hash_batch, NULL), woven);
        ck_assert_str_eq(first_to_touch(update_batch, NULL), woven);
        ck_assert_str_eq(first_to_touch(update_tree, NULL), woven);
        ck_assert_str_eq(first_to_touch(hash_tree, NULL), woven);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, calls_keep_the_abi);
    tcase_add_test(tests, kernels_keep_the_abi);
    tcase_add_test(tests, the_best_kernel_runs);
}
