/* The catalogue: every public function, in every type and operand layout that is worth timing. */
#ifndef BENCH_KERNELS_H
#define BENCH_KERNELS_H

#include "a64k.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef enum {
    UNARY,
    BINARY,
    PARAMETRIC,
    CONVERSION,
    COPY,
    SOFTMAX,
    SOFTMAX_STEP,
    NORM,
    ATTENTION,
    LOOKUP,
    HASH,
} bench_family;

/* docs/benchmark.md describes each. */
typedef enum {
    DENSE,
    TENSOR,
    TRANSPOSED,
    STRIDED,
    MIXED,
    ROW,
    COLUMN,
    SCALAR,
    MASKED,
    SINK,
    ALIBI,
    OUTER,
    CAUSAL,
    PADDED,
    SOFTCAP,
    MISALIGNED,
    STREAMED,
    VERIFIED,
    RAGGED,
} bench_layout;

typedef enum { PLAIN_SOFTMAX, LOG_SOFTMAX } bench_softmax_op;
typedef enum { RMS_NORM, LAYER_NORM } bench_norm_op;
typedef enum { LOOK_UP, MAKE_TABLE } bench_lookup_op;
typedef enum { HASH_ONE, HASH_MANY, HASH_UPDATE_MANY, HASH_TREE, HASH_COMPRESS } bench_hash_op;

enum { BLOCK_BYTES = 128, DIGEST_BYTES = 64, TABLE_ENTRIES = 256 };

/* The parameters of every parametric operation. */
#define ALPHA 0.01F
#define BETA 6.0F

/* Holds a function of any signature until a cast restores it. */
typedef void bench_function(void);

typedef struct {
    char name[40];        /* "exp_f16.transposed" */
    const char *function; /* "exp" */
    bench_family family;
    int op;           /* from the family's own enum */
    unsigned layouts; /* a bit for each that the function has besides DENSE */
    bench_layout layout;
    int parameters; /* how many of ALPHA and BETA the dense function takes */
    a64k_type in, out;
    bench_function *dense; /* null if the function takes tensors only */
} bench_kernel;

/* The kernel at `index`, or null past the end. */
const bench_kernel *bench_kernel_at(size_t index);

/* Whether threads can share a call, through a64k_part. */
bool bench_takes_parts(const bench_kernel *kernel);

/* Whether --values and --input apply. A hash takes a file all the same. */
bool bench_takes_values(const bench_kernel *kernel);

/* The only size that the function has, or 0. */
size_t bench_fixed_size(const bench_kernel *kernel);

const char *bench_layout_name(bench_layout layout);
const char *bench_type_name(a64k_type type);

#endif
