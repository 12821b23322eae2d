/* Puts the library and the CPU into each state that a kernel must handle. */
#ifndef A64K_TEST_CPU_H
#define A64K_TEST_CPU_H

#include "a64k.h"

enum {
    /* Without FHM, which few kernels use: their suites add it. */
    FLOAT_FEATURES = A64K_CPU_ASIMD | A64K_CPU_FP16 | A64K_CPU_BF16 | A64K_CPU_SVE | A64K_CPU_SVE2,
    ALL_FEATURES = FLOAT_FEATURES | A64K_CPU_FHM | A64K_CPU_SHA3,
};

/* Runs its body with the library limited to each subset of `among` that this CPU can have, from
 * none (portable C) upward, and then lifts the limit. Every other subset includes ASIMD. */
#define FOR_EACH_FEATURE_SUBSET(features, among)                                                   \
    for (unsigned features = 0; limit_to_next_subset(&(features), among); (features)++)

bool limit_to_next_subset(unsigned *features, unsigned among);

/* Sets this thread's flush-to-zero mode. Turn it off again before computing a reference. */
void set_flush_to_zero(bool on);

/* This thread's SVE vector length in bytes, or 0 without SVE. */
size_t sve_bytes(void);

/* Asks for another length, and returns the nearest one below that the CPU has. */
size_t set_sve_bytes(size_t bytes);

#endif
