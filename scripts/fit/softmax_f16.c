/* Prints asm/coefficients/softmax_f16.inc, the constants of asm/halves/softmax.S, and proves its
 * bound by trying every logit.
 *
 * z = magic + x * log2(e) rounds to an integer, whose low bits go to the term's exponent. With
 * t = (origin - z * ln 2) + x, which is the remainder plus about 1, (t^2 + a) * t + b is a multiple
 * of exp(remainder); softmax divides the multiple out. The "about 1" must be right to four places,
 * and is what rounding leaves of origin - magic * ln 2, so few magics will do.
 *
 * A stored term has 6 bits of exponent, which is too few for one magic. Each of two windows serves
 * rows whose maximum is in its range, and reaches 45 binades below that. */
#include "f16.h"

enum { REMAINDERS = 64, STEPS = 8 };

typedef struct {
    double centre, a, b;
} cubic;

typedef struct {
    const char *name;
    double highest; /* logit */
    float magic, origin, a, b;
} window;

/* A relative error of 2^-11 is at most 1 ULP of a result. To the terms' errors, the rounded factor
 * adds 2^-13 / 1.25 and the result's own rounding half a ULP. */
static const double unit = 0x1p-11, other_errors = 0.2 + 0.5;
static const float ln_2 = (float)M_LN2;

/* The least and greatest relative errors of the terms, as they are summed and as they are stored.
 */
typedef struct {
    double least_summed, most_summed, least_stored, most_stored;
} extremes;

static const extremes no_extremes = {INFINITY, 0, INFINITY, 0};

static void include(extremes *e, double summed, double least_stored, double most_stored) {
    *e = (extremes){fmin(e->least_summed, summed), fmax(e->most_summed, summed),
                    fmin(e->least_stored, least_stored), fmax(e->most_stored, most_stored)};
}

/* The worst row has one term at one extreme, and all the others at the opposite. */
static double bound_of(const extremes *e) {
    const double spread = fmax(e->most_stored / e->least_summed, e->most_summed / e->least_stored);
    return (spread - 1) / unit + other_errors;
}

static double smooth_bound(cubic c) {
    extremes e = no_extremes;
    for (int i = -REMAINDERS; i <= REMAINDERS; i++) {
        const double r = 0.351 * i / REMAINDERS, t = r + c.centre, term = (t * t + c.a) * t + c.b;
        include(&e, term / exp(r), (term - ulp(term) / 2) / exp(r),
                (term + ulp(term) / 2) / exp(r));
    }
    return bound_of(&e);
}

/* Searches ever finer grids about Taylor's r^3 + 3 r^2 + 6 r + 6, in its three lower terms. */
static cubic best_cubic(void) {
    double terms[3] = {6, 6, 3}, least = INFINITY;
    cubic best = {0};
    for (int fineness = 6; fineness < 13; fineness++) {
        const double step = ldexp(1, -fineness);
        const double start[3] = {terms[0], terms[1], terms[2]};
        for (int i = -STEPS; i <= STEPS; i++)
            for (int j = -STEPS; j <= STEPS; j++)
                for (int k = -STEPS; k <= STEPS; k++) {
                    const double c2 = start[2] + (i * 0.5 + k) * step;
                    const double c1 = start[1] + (i + j / 8.0) * step, c0 = start[0] + i * step;
                    const double centre = c2 / 3, a = c1 - c2 * centre;
                    const cubic c = {centre, a, c0 - (centre * centre + a) * centre};
                    const double bound = smooth_bound(c);
                    if (bound < least)
                        least = bound, best = c, terms[0] = c0, terms[1] = c1, terms[2] = c2;
                }
    }
    return best;
}

/* The bits of a term. As a float it is subnormal, or wraps, below the window. */
static int32_t term_bits(const window *w, double x) {
    const float z = fmaf((float)x, (float)nearest(M_LOG2E), w->magic);
    const float t = fmaf(z, -ln_2, w->origin) + (float)x, p = fmaf(fmaf(t, t, w->a), t, w->b);
    uint32_t p_bits, z_bits;
    memcpy(&p_bits, &p, sizeof p);
    memcpy(&z_bits, &z, sizeof z);
    return (int32_t)(p_bits + (z_bits << 23));
}

static double term_of(int32_t bits) {
    float term;
    memcpy(&term, &bits, sizeof term);
    return term;
}

/* Of the magics that give the highest logit an exponent field of at most 62, the best. */
static window window_up_to(const char *name, double highest, cubic c) {
    window best = {name, highest, 0, 0, (float)c.a, (float)c.b};
    const int bias = 62 - 130 - (int)lrint(highest * M_LOG2E);
    double least = INFINITY;
    for (int magic = (1 << 23) + 512 + bias; magic < (1 << 24) - 512; magic += 512) {
        const float origin = (float)(magic * (double)ln_2 + c.centre);
        const double miss = fabs(origin - magic * (double)ln_2 - c.centre);
        if (miss < least)
            least = miss, best.magic = (float)magic, best.origin = origin;
    }
    return best;
}

static bool emit_window(const window *w) {
    double lowest = w->highest;
    extremes e = no_extremes;
    for (unsigned bits = 0; bits < F16_PATTERNS; bits++) {
        const double x = value_of(bits);
        if (!(x <= w->highest && x > w->highest - 64) || term_bits(w, x) < 0)
            continue;
        lowest = fmin(lowest, x);
        const int32_t term = term_bits(w, x);
        const double stored = term_of((term + 0x1000) & ~0x1fff) / exp(x);
        if (term >> 23 > 0)
            include(&e, term_of(term) / exp(x), stored, stored);
    }
    printf("\n// The magic, origin and least logit. No result errs by more than %.3f ULP.\n",
           bound_of(&e));
    printf("    constant %s_window, %.9g, %.9g, %.9g\n", w->name, w->magic, w->origin, lowest);
    printf("    constant %s_top, %g\n", w->name, w->highest);
    return bound_of(&e) < 1.99; /* which leaves room for the errors of adding up */
}

int main(void) {
    const cubic c = best_cubic();
    const window low = window_up_to("low", 9.5, c), high = window_up_to("high", 20, c);
    begin_file("softmax_f16");
    printf("\n    constant cubic_a, %.9g\n    constant cubic_b, %.9g\n", low.a, low.b);
    printf("    constant minus_ln_2, %.9g\n", -ln_2);
    printf("    constant rough_log2e, %.9g\n", nearest(M_LOG2E));
    const bool low_holds = emit_window(&low), high_holds = emit_window(&high);
    return low_holds && high_holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
