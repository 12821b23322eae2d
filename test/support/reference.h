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

/* The bound is the larger of so many ULP (0 means correctly rounded) and an absolute floor. */
double unary_ulps(a64k_unary_op op, a64k_type type, double x);
double unary_floor(a64k_unary_op op);

/* unary_error for a caller that already has want = unary_reference(op, x). */
double unary_error_from(a64k_unary_op op, a64k_type type, double x, double got, double want);

/* Binary operations are correctly rounded: check them with rounding_error. */
double binary_reference(a64k_binary_op op, double a, double b);

#endif
