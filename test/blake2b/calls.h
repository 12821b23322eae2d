/* Every path through the BLAKE2b API, as calls that differ only in the bytes of their secrets. */
#ifndef A64K_TEST_BLAKE2B_CALLS_H
#define A64K_TEST_BLAKE2B_CALLS_H

#include "a64k.h"

typedef struct {
    const char *name;
    void (*run)(void);
    bool is_batch;
} secret_call;

/* The length of the calls' longest messages, which may be changed before choose_secrets. */
enum { MAX_SECRET_LENGTH = 1700 };
extern size_t secret_length;

/* Called straight after each return from the library. The test program defines it. */
void checkpoint(void);

/* Ends with a null name. */
extern const secret_call secret_calls[];

/* Faulty on purpose, to show that the checks see such faults. */
extern const secret_call leaves_key_on_stack, leaves_key_in_register, branches_on_key,
    indexes_by_key;

/* Variant 0 is random bytes, and variant 1 zeros. */
enum { SECRET_VARIANTS = 2 };
void choose_secrets(int variant);

#endif
