/* Prints asm/coefficients/exp_f16.inc, the constants of asm/halves/exp.inc.
 *
 * exp(x) is 2^n times a quartic in r = x - (n * spread) * step. The spread has so few bits that its
 * product with n is exact, and with the step it makes ln 2 to 19 bits, so one FMLS reduces x.
 *
 * Many quartics near Taylor's keep 1 ULP on every input. Of those, this takes the one that
 * misrounds least near 10, where the mean squared error that ggml's tests limit is decided. */
#include "f16.h"

enum { DEGREE = 4 };

static const double spread = 67.0 / 32, rounder = 1536, lowest = -17.5, highest = 11.125;

typedef struct {
    double scale, terms[DEGREE + 1];
} constants;

static double step(void) {
    return nearest(M_LN2 / spread);
}

static double evaluate(const constants *c, double x) {
    x = fmin(fmax(x, lowest), highest);
    const double n = fmla(rounder, x, c->scale) - rounder, r = fmla(x, n * spread, -step());
    double p = c->terms[DEGREE];
    for (int power = DEGREE - 1; power >= 0; power--)
        p = fmla(c->terms[power], p, r);
    return nearest(ldexp(p, (int)n));
}

/* Stops at the first that is out of bounds. */
static double worst_error(const constants *c, double *worst_input) {
    double worst = 0;
    for (unsigned bits = 0; bits < F16_PATTERNS && worst < 1; bits++) {
        const double x = value_of(bits), error = error_of(evaluate(c, x), exp(x), 0);
        if (!isnan(x) && error > worst)
            worst = error, *worst_input = x;
    }
    return worst;
}

/* The cubed errors of misrounded results from 7 to 10. Cubes, not squares, since it is a few large
 * errors among its random inputs that would fail a run of ggml's test. */
static double misrounding(const constants *c, double limit) {
    double sum = 0;
    for (unsigned bits = bits_of(10); bits >= bits_of(7) && sum < limit; bits--) {
        const double x = value_of(bits), error = fabs(evaluate(c, x) - nearest(exp(x)));
        sum += error * error * error * ulp(x);
    }
    return sum;
}

int main(void) {
    constants best = {0};
    double least = INFINITY, input = 0;
    for (int scale = -12; scale <= 12; scale++)
        for (int square = -4; square <= 2; square++)
            for (int cube = -16; cube <= 24; cube++)
                for (int fourth = -128; fourth <= 128; fourth += 4) {
                    const constants c = {neighbour(M_LOG2E, scale),
                                         {1, 1, 0.5 + square * ulp(0.25), neighbour(1.0 / 6, cube),
                                          neighbour(1.0 / 24, fourth)}};
                    const double error = misrounding(&c, least);
                    if (error < least && worst_error(&c, &input) < 1)
                        best = c, least = error;
                }
    const double worst = worst_error(&best, &input);
    begin_file("exp_f16");
    printf("\n// Worst error: %.3f ULP, at %g.\n", worst, input);
    emit_pattern("exp", "lowest", lowest);
    emit_pattern("exp", "highest", highest);
    /* The kernel rounds -n, which leaves the same low bits in a negative number. */
    emit_pattern("exp", "scale", -best.scale);
    emit_pattern("exp", "rounder", -rounder);
    emit_pattern("exp", "spread", -spread);
    emit_pattern("exp", "offset", -rounder * spread);
    emit_pattern("exp", "step", step());
    emit_terms("exp_term", best.terms, DEGREE + 1, 1);
    emit_terms("exp_large_term", best.terms, DEGREE + 1, 0x1p15);
    return isfinite(least) ? EXIT_SUCCESS : EXIT_FAILURE;
}
