/* Memory between two inaccessible pages, so that a stray access faults. */
#ifndef A64K_TEST_GUARD_H
#define A64K_TEST_GUARD_H

#include <signal.h>
#include <stddef.h>

/* What touching a guard raises. */
#ifdef __APPLE__
#define GUARD_SIGNAL SIGBUS
#else
#define GUARD_SIGNAL SIGSEGV
#endif

typedef struct {
    char *start, *end; /* start[-1] and end[0] fault */
} guarded_region;

typedef enum { AT_START, AT_END, GUARD_SIDES } guard_side;

/* At least `bytes` of zeros. Aborts if they cannot be had. */
guarded_region guarded_map(size_t bytes);
void guarded_unmap(guarded_region region);

/* An array of `bytes` that touches the guard on one side. */
static inline void *guarded_array(guarded_region region, guard_side side, size_t bytes) {
    return side == AT_START ? region.start : region.end - bytes;
}

#endif
