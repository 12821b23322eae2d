/* Double-precision references, and the bounds of docs/accuracy.md.
 *
 * Each _error function returns the error of `got`, a result of the given type, as a share of its
 * bound: at most 1 passes. A wrong special value, or a miss where the result must be correctly
 * rounded, gives infinity. None returns NaN. */
#ifndef A64K_TEST_REFERENCE_H
#define A64K_TEST_REFERENCE_H

#include "test/support/floats.h"

/* |got - want|, with an infinity standing for every value too large for the type. */
double absolute_error(a64k_type type, double got, double want);

/* 0 if `got` is `want` correctly rounded, the sign of zero included. */
double rounding_error(a64k_type type, double got, double want);

double unary_reference(a64k_unary_op op, double x);
double unary_error(a64k_unary_op op, a64k_type type, double x, double got);

/* The bound that applies at one input: its size, which is 0 for correct rounding, and how the
 * manual states it. A relative bound varies with the input, and its amount is 1. */
typedef struct {
    double size;
    enum { ULPS, ABSOLUTE, RELATIVE } unit;
    double amount;
} error_bound;

error_bound unary_bound(a64k_unary_op op, a64k_type type, double x, double want);

/* unary_error for a caller that already has want = unary_reference(op, x). */
double unary_error_from(a64k_unary_op op, a64k_type type, double x, double got, double want);

double binary_reference(a64k_binary_op op, double a, double b);
double binary_error(a64k_binary_op op, a64k_type type, double a, double b, double got);

/* Results are this, correctly rounded: check them with rounding_error. */
double parametric_reference(a64k_parametric_op op, double x, float alpha, float beta);

#endif
