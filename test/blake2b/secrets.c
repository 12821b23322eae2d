/* What calls leave in the registers and on the stack. The program is bound lazily. */
#include "test/blake2b/calls.h"
#include "test/blake2b/oracle.h"

#include <ucontext.h>
#include <unistd.h>

static uint64_t stack[2048];

/* One context serves every run, so that they all start with the same callee-saved registers. */
static void run_on_clean_stack(void (*run)(void)) {
    static ucontext_t blank, caller, callee;
    if (!blank.uc_link) {
        getcontext(&blank);
        blank.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
        blank.uc_link = &caller;
    }
    memset(stack, 0, sizeof stack);
    callee = blank;
    makecontext(&callee, run, 0);
    swapcontext(&caller, &callee);
}

static const secret_call *inspected_call;
static uint64_t fingerprint; /* of all that its checkpoints saw */
static size_t deepest_bytes;

void inspect_stack(const uint64_t *registers, const uint64_t *residue, const uint64_t *top);

void inspect_stack(const uint64_t *registers, const uint64_t *residue, const uint64_t *top) {
    uint64_t mixed = fingerprint;
    for (const uint64_t *word = registers; word < top; word++)
        mixed = (mixed ^ mixed >> 29 ^ *word) * 0x9e3779b97f4a7c15;
    fingerprint = mixed;
    while (residue < top && !*residue)
        residue++;
    deepest_bytes = (size_t)(top - residue) * sizeof *top;
}

static void run_inspected(void) {
    checkpoint(); /* Clears what the harness itself left in the registers, */
    checkpoint(); /* and then the first checkpoint's copy of that. */
    fingerprint = 0;
    inspected_call->run();
}

static bool leaves_secrets(const secret_call *call) {
    uint64_t fingerprints[SECRET_VARIANTS];
    inspected_call = call;
    for (int variant = 0; variant < SECRET_VARIANTS; variant++) {
        choose_secrets(variant);
        run_on_clean_stack(run_inspected);
        fingerprints[variant] = fingerprint;
    }
    return fingerprints[0] != fingerprints[1];
}

START_TEST(no_secret_outlives_its_call) {
    /* Each size of copy, and each way for a message to end. */
    static const size_t lengths[] = {0, 1, 3, 7, 15, 31, 63, 95, 125, 128, 256, 300, 1025, 1700};
    expect(leaves_secrets(&leaves_key_on_stack), "the check missed an abandoned state");
    expect(leaves_secrets(&leaves_key_in_register), "the check missed a register");
    FOR_EACH_FEATURE_SUBSET(features, BLAKE2B_FEATURES) {
        for (size_t i = 0; i < A64K_COUNT(lengths); i++) {
            secret_length = lengths[i];
            for (const secret_call *call = secret_calls; call->name; call++) {
                if (features && !call->is_batch)
                    continue;
                expect(!leaves_secrets(call), "%s of %zu bytes, features %#x", call->name,
                       secret_length, features);
                expect(deepest_bytes < STACK_LIMIT, "%s used %zu bytes of stack", call->name,
                       deepest_bytes);
            }
        }
    }
}

enum { KEY_WORD = 0x5ec2e751 };

/* Nothing else calls getsid or getpgid, so both go through the resolver, which saves registers. */
static void pass_key_to_libc(void) {
    getsid(KEY_WORD);
}

static void start_mac_then_call_libc(void) {
    static const uint64_t key[] = {KEY_WORD, KEY_WORD, KEY_WORD, KEY_WORD};
    static const a64k_blake2b_params params = {.out_len = 32, .key = key, .key_len = sizeof key};
    static a64k_blake2b_state state;
    const a64k_status status = a64k_blake2b_init(&state, &params);
    getpgid(0);
    expect_ok(status);
}

static bool key_reaches_stack(void (*run)(void)) {
    run_on_clean_stack(run);
    for (size_t i = 0; i < A64K_COUNT(stack); i++)
        if (stack[i] == KEY_WORD)
            return true;
    return false;
}

START_TEST(the_lazy_resolver_finds_no_key_to_save) {
    expect(!key_reaches_stack(start_mac_then_call_libc), "a key word is on the stack");
    expect(key_reaches_stack(pass_key_to_libc), "the program is not bound lazily");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, no_secret_outlives_its_call);
    tcase_add_test(tests, the_lazy_resolver_finds_no_key_to_save);
}
