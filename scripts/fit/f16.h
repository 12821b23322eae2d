/* A bit-exact model of AArch64's f16 arithmetic, for the searches beside it. A double holds each
 * value, and a product plus an addend closely enough that rounding it once more is harmless.
 *
 * Each search takes seconds, uses no random numbers, and fails if its bound is not met:
 *
 *     cc -O2 scripts/fit/exp_f16.c -lm -o build/fit && build/fit > asm/coefficients/exp_f16.inc
 */
#ifndef A64K_FIT_F16_H
#define A64K_FIT_F16_H

#ifndef _DEFAULT_SOURCE
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _DEFAULT_SOURCE /* for M_PI */
#endif

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { F16_SIGN = 0x8000, F16_INFINITY = 0x7c00, F16_PATTERNS = 0x10000 };

#define F16_MAX 65504.0
#define F16_MIN_NORMAL 0x1p-14

static bool flush_to_zero; /* FPCR.FZ16 */

static inline double ulp(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= UINT64_C(0x7ff) << 52;
    memcpy(&value, &bits, sizeof bits);
    return (value < F16_MIN_NORMAL ? F16_MIN_NORMAL : value > 0x1p15 ? 0x1p15 : value) * 0x1p-10;
}

static inline double nearest(double value) {
    const double rounder = ulp(value) * 0x1.8p52;
    const double size = fabs(value) + rounder - rounder;
    return copysign(size > F16_MAX ? INFINITY : size, value);
}

static inline double flushed(double value) {
    return flush_to_zero && fabs(value) < F16_MIN_NORMAL ? copysign(0, value) : value;
}

/* FMLA, and with a 0 or a 1 among its operands FMUL and FADD. */
static inline double fmla(double addend, double a, double b) {
    return nearest(flushed(flushed(addend) + flushed(a) * flushed(b)));
}

static inline unsigned bits_of(double value) {
    const unsigned sign = signbit(value) ? F16_SIGN : 0;
    if (isinf(value))
        return sign | F16_INFINITY;
    return sign | (unsigned)(((ilogb(ulp(value)) + 24) << 10) + fabs(value) / ulp(value));
}

static inline double value_of(unsigned bits) {
    const int exponent = (int)(bits >> 10 & 31);
    const unsigned fraction = bits & 1023;
    const double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                        : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                       : ldexp(fraction, -24);
    return bits & F16_SIGN ? -size : size;
}

/* The value nearest to `value`, moved by some ULP. */
static inline double neighbour(double value, int steps) {
    return nearest(nearest(value) + steps * ulp(value));
}

/* The error as a share of the bound, which is 1 ULP or `least_bound`. */
static inline double error_of(double got, double want, double least_bound) {
    if (got == want || (isinf(got) && got == nearest(want)))
        return 0;
    const double bound = ulp(want) > least_bound ? ulp(want) : least_bound;
    if (flush_to_zero && got == 0 && fabs(want) <= F16_MIN_NORMAL + bound / 2)
        return 0;
    return isnan(got) ? INFINITY : fabs(got - want) / bound;
}

static inline void begin_file(const char *name) {
    printf("// Written by scripts/fit/%s.c, which explains these. Do not edit.\n", name);
    printf("#pragma once\n\n#include \"asm/common/pool.inc\"\n");
}

static inline void emit_pattern(const char *function, const char *name, double value) {
    printf("    pattern %s_%s, f16=0x%04x // %g\n", function, name, bits_of(value), value);
}

/* NAME_0, NAME_1 and so on. */
static inline void emit_terms(const char *name, const double *terms, int count, double factor) {
    for (int i = 0; i < count; i++)
        emit_pattern(name, (char[]){(char)('0' + i), 0}, terms[i] * factor);
}

#endif
