/* Finds kernels by the names that people type. */
#ifndef BENCH_NAMES_H
#define BENCH_NAMES_H

#include "kernels.h"
#include "words.h"

/* The catalogue's next kernel after `previous` (null: its first) that a lower-case word stands for.
 * That is a name or a glob; a name may lack its type, or be spelt as in another library. */
const bench_kernel *bench_next_match(const char *word, const bench_kernel *previous);

/* Ends the program with the likeliest reason why `word` matches nothing. */
_Noreturn void bench_explain_no_match(const char *word);

#endif
