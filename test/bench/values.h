/* Input data: generated from a fixed seed, or the user's own. */
#ifndef BENCH_VALUES_H
#define BENCH_VALUES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    float centre, radius; /* of a uniform distribution */
    bool masked;
    void *file; /* replaces the distribution */
    size_t file_size;
} bench_values;

const bench_values *bench_values_named(const char *name);

/* Ends the program with a message if the file cannot be read. The caller frees `file`. */
bench_values bench_values_from_file(const char *path);

/* Null, or what the file is instead of raw f32 data. */
const char *bench_why_not_floats(const bench_values *values);

#endif
