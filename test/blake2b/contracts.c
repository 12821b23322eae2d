/* Wiping, the ABI and dispatch. */
#include "c/blake2b/batch.h"
#include "test/blake2b/calls.h"
#include "test/blake2b/oracle.h"

#include <ucontext.h>

/* Whether what a call leaves on the stack depends on its secrets. */
static bool leaves_secrets(const secret_call *call) {
    static uint8_t stack[1 << 13], residues[SECRET_VARIANTS][sizeof stack];
    /* One context serves both runs, so that they save the same registers. */
    static ucontext_t blank, caller, callee;
    getcontext(&blank);
    for (int variant = 0; variant < SECRET_VARIANTS; variant++) {
        choose_secrets(variant);
        memset(stack, 0, sizeof stack);
        callee = blank;
        callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
        callee.uc_link = &caller;
        makecontext(&callee, call->run, 0);
        swapcontext(&caller, &callee);
        memcpy(residues[variant], stack, sizeof stack);
    }
    return memcmp(residues[0], residues[1], sizeof stack) != 0;
}

START_TEST(no_secret_stays_on_the_stack) {
    const size_t usual_length = secret_length;
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        expect(leaves_secrets(&leaves_key_on_stack), "the check missed an abandoned state");
        /* Each range of lengths has its own copy, for which a compiler picks its own registers. */
        for (secret_length = 0; secret_length <= MAX_SECRET_LENGTH; secret_length += 25)
            for (const secret_call *call = secret_calls; call->name; call++)
                expect(!leaves_secrets(call), "%s of %zu bytes, features %#x", call->name,
                       secret_length, features);
    }
    secret_length = usual_length;
}

#if A64K_WITH_ASM && A64K_HOSTED
static void expect_clean(abi_report report, const char *name) {
    expect(!report.broken, "%s broke %s, features %#x", name, report.broken, a64k_cpu_features());
    expect(report.stack_bytes <= STACK_LIMIT, "%s used %zu bytes of stack", name,
           report.stack_bytes);
}

START_TEST(calls_keep_the_abi) {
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
    expect_clean(ABI_CALL(a64k_blake2b_blocks_scalar, chain, chain, 0, in, in + BLOCK / 2, BLOCK, 2,
                          (uintptr_t)lanes[0].position),
                 "the scalar kernel");
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        for (size_t count = 2; features && count <= WOVEN_LANES; count++) {
            for (size_t i = 0; i < count; i++)
                open_lane(&lanes[i], NULL, message, sizeof message, BLOCK);
            expect_clean(ABI_CALL(pick_woven_kernel(), (uintptr_t)pointers, count, 2, BLOCK),
                         "the woven kernel");
        }
    }
}

static void hash_one(void *forbidden, const void *context) {
    uint8_t digest[DIGEST];
    (void)context;
    expect_ok(a64k_blake2b(digest, DIGEST, forbidden, 1000, NULL, 0));
}

/* C copies each message's last block, so these reach back into the guard from readable memory. */
static void hash_batch(void *forbidden, const void *context) {
    const guarded_region *region = context;
    const void *in = region->start - BLOCK;
    const size_t length = 9 * (size_t)BLOCK;
    uint8_t digests[3 * DIGEST];
    (void)forbidden;
    expect_ok(a64k_blake2b_many(digests, (const void *[]){in, in, in},
                                (size_t[]){length, length, length}, 3,
                                &(a64k_blake2b_params){.out_len = DIGEST}));
}

static void hash_tree(void *forbidden, const void *context) {
    const guarded_region *region = context;
    uint8_t digest[DIGEST];
    (void)forbidden;
    expect_ok(a64k_blake2bp(digest, DIGEST, region->start - BLOCK, 12 * (size_t)BLOCK, NULL, 0));
}

START_TEST(the_best_kernel_runs) {
    const guarded_region region = guarded_map(4096);
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        const char *single = features ? "a64k_blake2b_blocks_scalar" : "compress_blocks";
        const char *woven = features & A64K_CPU_SHA3   ? "a64k_blake2b_woven_sha3"
                            : features & A64K_CPU_SVE2 ? "a64k_blake2b_woven_sve2"
                            : features                 ? "a64k_blake2b_woven_asimd"
                                                       : single;
        ck_assert_str_eq(first_to_touch(hash_one, NULL), single);
        ck_assert_str_eq(first_to_touch(hash_batch, &region), woven);
        ck_assert_str_eq(first_to_touch(hash_tree, &region), woven);
    }
    guarded_unmap(region);
}
#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, no_secret_stays_on_the_stack);
#if A64K_WITH_ASM && A64K_HOSTED
    tcase_add_test(tests, calls_keep_the_abi);
    tcase_add_test(tests, kernels_keep_the_abi);
    tcase_add_test(tests, the_best_kernel_runs);
#endif
}
