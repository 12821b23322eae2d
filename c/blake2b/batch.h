/* The scheduler, which runs any number of lanes three at a time on a woven kernel. */
#ifndef A64K_BLAKE2B_BATCH_H
#define A64K_BLAKE2B_BATCH_H

#include "c/blake2b/lane.h"
#include "c/dispatch.h"

enum { WOVEN_LANES = 3, MAX_OPEN_LANES = 6 };

/* asm/blake2b/woven.inc has the contract. */
typedef void blake2b_woven_kernel(blake2b_lane *const *lanes, size_t count, size_t blocks,
                                  size_t stride);
A64K_HIDDEN blake2b_woven_kernel a64k_blake2b_woven_asimd, a64k_blake2b_woven_sha3,
    a64k_blake2b_woven_sve2;

/* Null without ASIMD. The two XARs are equally fast, and SHA3's spares the thread the larger
 * context switches of SVE. */
A64K_INLINE blake2b_woven_kernel *pick_woven_kernel(void) {
    return A64K_WITH(A64K_CPU_SHA3, a64k_blake2b_woven_sha3)
        A64K_WITH_SVE_AND(A64K_CPU_SVE2, a64k_blake2b_woven_sve2)
            A64K_WITH(0, a64k_blake2b_woven_asimd) NULL;
}

/* Where a batch's lanes come from, and what becomes of them. Both take the batch's `context`. */
typedef struct {
    blake2b_lane *(*open_lane)(void *context, size_t index); /* null if it has nothing to run */
    void (*close_lane)(void *context, blake2b_lane *lane);
    size_t stride;
} blake2b_source;

/* Opens lanes `first` to `end` - 1 in order, at most MAX_OPEN_LANES at a time, and closes each once
 * it has run. With a null `weave`, each is closed before the next is opened. */
A64K_HIDDEN void a64k_blake2b_run_batch(const blake2b_source *source, void *context, size_t first,
                                        size_t end, blake2b_woven_kernel *weave);

/* The close_lane of a batch of streams. */
A64K_HIDDEN void a64k_blake2b_close_stream(void *context, blake2b_lane *lane);

#endif
