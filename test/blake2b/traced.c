/* Makes each call once per variant of the secrets, between marks that constant_time.py finds, and
 * prints a line for it. */
#include "c/internal.h"
#include "test/blake2b/calls.h"

#include <stdio.h>
#include <string.h>

void checkpoint(void) {}

A64K_NOINLINE static void trace_mark(void) {
    __asm__ volatile("" ::: "memory");
}

/* One copy, so that both variants return to the same address. */
A64K_NOINLINE static void run_marked(const secret_call *call) {
    trace_mark();
    call->run();
    trace_mark();
}

static void trace(const secret_call *call, const char *verdict) {
    for (int variant = 0; variant < SECRET_VARIANTS; variant++) {
        choose_secrets(variant);
        run_marked(call);
    }
    printf("%s %s/%#x\n", verdict, call->name, a64k_cpu_features());
}

/* An argument names the only call to trace. */
int main(int argc, char **argv) {
    static const unsigned features[] = {A64K_CPU_ASIMD, A64K_CPU_ASIMD | A64K_CPU_SHA3,
                                        ~A64K_CPU_SHA3};
    trace(&branches_on_key, "differs");
    trace(&indexes_by_key, "differs");
    for (size_t i = 0; i < A64K_COUNT(features); i++) {
        a64k_cpu_limit(features[i]);
        for (const secret_call *call = secret_calls; call->name; call++)
            if ((call->is_batch || i == 0) && (argc == 1 || !strcmp(argv[1], call->name)))
                trace(call, "same");
    }
}
