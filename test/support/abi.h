/* Calls a function with known registers on a painted stack, and reports what it broke. AArch64
 * only: guard uses with `#if A64K_WITH_ASM`. */
#ifndef A64K_TEST_ABI_H
#define A64K_TEST_ABI_H

#include <stddef.h>
#include <stdint.h>

enum { STACK_LIMIT = 4096, ATTENTION_STACK_LIMIT = 32768 };

/* macOS clears x18 at any time. */
#ifdef __APPLE__
#define CHECKS_X18 0
#else
#define CHECKS_X18 1
#endif

typedef struct {
    const char *broken; /* null, or the first thing that did not survive, such as "x19" */
    size_t stack_bytes; /* the deepest byte written below the caller's SP */
    uint64_t result;    /* x0 */
} abi_report;

/* Checks x18 to x29, d8 to d15, SP, FPCR and the caller's stack. Scratch registers start as
 * garbage. The C library may use x18, so portable code that calls it can fail. */
abi_report abi_call(void (*function)(void), const uint64_t arguments[8]);

/* The same on a stack that is deep enough for attention, and takes longer to check. */
abi_report abi_call_deep(void (*function)(void), const uint64_t arguments[8]);

/* Up to eight integer arguments; cast pointers to uintptr_t. */
#define ABI_CALL(function, ...) abi_call((void (*)(void))(function), (uint64_t[8]){__VA_ARGS__})

#endif
