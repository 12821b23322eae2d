/* What runs when the command line does not say. */
#ifndef BENCH_DEFAULTS_H
#define BENCH_DEFAULTS_H

#include "kernels.h"
#include "words.h"

/* A default kernel's name, or null past the last. */
const char *bench_default_kernel_at(size_t index);

/* Appends "SHAPE" or "SHAPE/VALUES" words. `sizes` is the word given to --sizes. */
void bench_add_default_shapes(bench_words *shapes, const bench_kernel *kernel, const char *sizes);

#endif
