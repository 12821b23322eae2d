/* Every dense float function behind one signature, with its reference. A function joins the suites
 * and scripts/ulp by its line in a64k.h's lists, or in dense.c. */
#ifndef A64K_TEST_DENSE_H
#define A64K_TEST_DENSE_H

#include "test/support/reference.h"

typedef enum { UNARY, PARAMETRIC, CONVERSION, BINARY, SOFTMAX, LOG_SOFTMAX } dense_kind;

typedef struct {
    const char *name; /* without a64k_ */
    void (*address)(void);
    dense_kind kind;
    int op;
    a64k_type in, out;
    bool scalar_a, scalar_b; /* this operand is one element, whatever the length */
    float alpha, beta;       /* its parameters; a test may change them in a copy */
} dense_function;

/* The elementwise functions come first, and the softmax functions after them. */
extern const dense_function dense_functions[];
extern const int elementwise_count, dense_count;

#define FOR_EACH_FUNCTION(function)                                                                \
    for (const dense_function *function = dense_functions;                                         \
         function < dense_functions + dense_count; function++)

/* Exits if there is none. */
const dense_function *dense_function_named(const char *name);

/* Only binary functions read `b`. Softmax takes the elements as one row. */
void call_dense(const dense_function *function, void *y, const void *a, const void *b, size_t n);
void call_rows(const dense_function *function, void *y, const void *x, size_t rows, size_t columns);

double element_reference(const dense_function *function, double a, double b);

/* As a share of the bound. With `flushing`, a subnormal may have been read or written as 0. */
double element_error(const dense_function *function, double a, double b, double got, bool flushing);

/* The symbol of the kernel that `function` now runs on `n` elements. */
const char *kernel_of(const dense_function *function, size_t n);

/* Runs its body with the library limited to each set of features that brings a new kernel. */
#define FOR_EACH_KERNEL(function)                                                                  \
    for (kernel_walk walk = {0}; limit_to_next_kernel(&walk, function); walk.features++)

typedef struct {
    unsigned features;
    size_t count;
    const char *seen[16];
} kernel_walk;

bool limit_to_next_kernel(kernel_walk *walk, const dense_function *function);

#endif
