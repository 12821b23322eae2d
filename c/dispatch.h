/* Picks a kernel from a function's own constant table.
 *
 *     static const a64k_choice choices[] = {A64K_ASIMD(exp_f32) A64K_PORTABLE(exp_f32)};
 *     A64K_RUN(choices, kernel_type, (y, x, n));
 *
 * The first row whose needs are met wins, and the last row is taken whatever it needs. The compiler
 * folds the table into a few bit tests. Kernels are named a64k_<function>_<instruction set>. */
#ifndef A64K_DISPATCH_H
#define A64K_DISPATCH_H

#include "c/internal.h"

/* A need that is not a CPU feature: this thread's SVE vectors are longer than ASIMD's. */
#define A64K_WIDE_VECTORS (1u << 30)

typedef void a64k_any_kernel(void);

typedef struct {
    unsigned needs;
    a64k_any_kernel *kernel;
} a64k_choice;

#define A64K_CHOICE(needs, kernel) {(needs), (a64k_any_kernel *)(kernel)},

/* Rows for kernels that a build leaves out vanish. */
#if A64K_WITH_ASM
#define A64K_IF_ASM(...) __VA_ARGS__
#else
#define A64K_IF_ASM(...)
#endif
#if A64K_WITH_SVE
#define A64K_IF_SVE(...) __VA_ARGS__
#else
#define A64K_IF_SVE(...)
#endif
#if A64K_HOSTED
#define A64K_IF_HOSTED(...) __VA_ARGS__
#else
#define A64K_IF_HOSTED(...)
#endif

#define A64K_ASIMD(name) A64K_IF_ASM(A64K_CHOICE(A64K_CPU_ASIMD, a64k_##name##_asimd))
#define A64K_PORTABLE(name) A64K_IF_HOSTED(A64K_CHOICE(0, a64k_##name##_portable))

extern A64K_HIDDEN unsigned a64k_features_in_use;

/* Read on every call, because each thread has its own vector length and may change it. */
A64K_INLINE bool a64k_vectors_are_wide(void) {
    size_t bytes = 16;
    A64K_IF_SVE(__asm__ volatile(".arch_extension sve\n\tcntb %0" : "=r"(bytes));)
    return bytes > 16;
}

A64K_INLINE bool a64k_needs_are_met(unsigned needs, unsigned features) {
    const unsigned cpu_needs = needs & ~A64K_WIDE_VECTORS;
    return (features & cpu_needs) == cpu_needs && (needs == cpu_needs || a64k_vectors_are_wide());
}

A64K_INLINE a64k_any_kernel *a64k_pick(const a64k_choice *choices, size_t count) {
    const unsigned features = a64k_features_in_use;
#pragma GCC unroll 8
    for (size_t i = 0; i < count - 1; i++)
        if (a64k_needs_are_met(choices[i].needs, features))
            return choices[i].kernel;
    return choices[count - 1].kernel;
}

#define A64K_TRY(choices, row, kernel_type, arguments)                                             \
    if ((row) < A64K_COUNT(choices)) {                                                             \
        const a64k_choice *choice = &(choices)[(row) % A64K_COUNT(choices)];                       \
        if ((row) + 1 == A64K_COUNT(choices) ||                                                    \
            a64k_needs_are_met(choice->needs, a64k_features_in_use)) {                             \
            ((kernel_type *)choice->kernel) arguments;                                             \
            return;                                                                                \
        }                                                                                          \
    }

/* Calls the chosen kernel, and returns. Spelt out so that each row gets a direct branch. */
#define A64K_RUN(choices, kernel_type, arguments)                                                  \
    do {                                                                                           \
        _Static_assert(A64K_COUNT(choices) <= 6, "too many choices");                              \
        A64K_TRY(choices, 0, kernel_type, arguments)                                               \
        A64K_TRY(choices, 1, kernel_type, arguments)                                               \
        A64K_TRY(choices, 2, kernel_type, arguments)                                               \
        A64K_TRY(choices, 3, kernel_type, arguments)                                               \
        A64K_TRY(choices, 4, kernel_type, arguments)                                               \
        A64K_TRY(choices, 5, kernel_type, arguments)                                               \
    } while (0)

/* The chosen kernel, for a caller that runs it many times. */
#define A64K_PICK(choices, kernel_type) ((kernel_type *)a64k_pick(choices, A64K_COUNT(choices)))

#endif
