#include "test/support/abi.h"

#include "c/internal.h"
#include "test/support/cpu.h"
#include "test/support/random.h"

#include <string.h>

/* In the order of abi_trampoline.S. */
static const char *const preserved[] = {"x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25",
                                        "x26", "x27", "x28", "x29", "d8",  "d9",  "d10", "d11",
                                        "d12", "d13", "d14", "d15", "sp",  "fpcr"};
enum { SP = 20, FPCR = 21, PAINT = 0xa5, CALLER_BYTES = 256 };
enum { USUAL_BYTES = 4 * STACK_LIMIT, DEEP_BYTES = ATTENTION_STACK_LIMIT + 2 * STACK_LIMIT };

/* Loads the preserved registers from `registers`, calls `function` and stores them back. */
uint64_t a64k_abi_trampoline(void (*function)(void), const uint64_t arguments[8],
                             uint64_t registers[A64K_COUNT(preserved)], bool has_sve);

static size_t painted_bytes(const unsigned char *bytes, size_t count) {
    size_t painted = 0;
    while (painted < count && bytes[painted] == PAINT)
        painted++;
    return painted;
}

static abi_report call_with_stack(size_t callee_bytes, void (*function)(void),
                                  const uint64_t arguments[8]) {
    static _Alignas(16) unsigned char stack[DEEP_BYTES + CALLER_BYTES];
    static random_state random;
    uint64_t before[A64K_COUNT(preserved)], after[A64K_COUNT(preserved)];
    random_bytes(&random, before, sizeof before);
    before[SP] = (uintptr_t)&stack[callee_bytes];
    __asm__ volatile("mrs %0, fpcr" : "=r"(before[FPCR]));
    memcpy(after, before, sizeof after);
    memset(stack, PAINT, callee_bytes + CALLER_BYTES);

    abi_report report = {.result = a64k_abi_trampoline(function, arguments, after, sve_bytes())};
    __asm__ volatile("msr fpcr, %0" : : "r"(before[FPCR]));

    report.stack_bytes = callee_bytes - painted_bytes(stack, callee_bytes);
    if (painted_bytes(&stack[callee_bytes], CALLER_BYTES) < CALLER_BYTES)
        report.broken = "the caller's stack";
    for (size_t i = CHECKS_X18 ? 0 : 1; i < A64K_COUNT(preserved) && !report.broken; i++)
        if (before[i] != after[i])
            report.broken = preserved[i];
    return report;
}

abi_report abi_call(void (*function)(void), const uint64_t arguments[8]) {
    return call_with_stack(USUAL_BYTES, function, arguments);
}

abi_report abi_call_deep(void (*function)(void), const uint64_t arguments[8]) {
    return call_with_stack(DEEP_BYTES, function, arguments);
}
