/* Prints asm/coefficients/log_f16.inc, the constants of asm/halves/log.S.
 *
 * With x = 2^e * (1 + f), log(x) is e * ln 2 + f + f^2 * P(f). The high part of ln 2 has so few
 * bits that adding its multiple is exact wherever a second rounding would cost too much.
 *
 * P starts as the polynomial through Chebyshev's nodes. Then pairs of its terms move to their
 * neighbours for as long as that lowers its cost. */
#include "f16.h"

enum { TERMS = 4, REACH = 4 };
enum { PIVOT = 0x39a8 }; /* 1 + f is from this, about the root of a half, to twice this */

typedef struct {
    double terms[TERMS], cost, error, worst_input;
} polynomial;

/* The small terms are made this many times too large, out of the reach of flush-to-zero. */
static const double lift = 1024;

static double low_part(void) {
    return nearest((M_LN2 - nearest(M_LN2)) * lift);
}

static double evaluate(const polynomial *p, double x) {
    const int e = ilogb(x / value_of(PIVOT));
    const double f = ldexp(x, -e) - 1;
    double sum = p->terms[TERMS - 1];
    for (int power = TERMS - 2; power >= 0; power--)
        sum = fmla(p->terms[power], sum, f);
    sum = fmla(fmla(0, e, low_part()), fmla(0, sum, f), f);
    return fmla(fmla(f, sum, 1 / lift), e, nearest(M_LN2));
}

/* The cost is the squared error from 0.9 to 1.1, which ggml's tests limit, or infinity if any
 * result is out of bounds. Judging stops at `limit`. */
static void judge(polynomial *p, double limit) {
    p->cost = p->error = 0;
    flush_to_zero = false;
    for (unsigned bits = bits_of(nearest(0.9)); bits <= bits_of(nearest(1.1)); bits++) {
        const double x = value_of(bits), error = evaluate(p, x) - nearest(log(x));
        p->cost += error * error * ulp(x);
    }
    for (unsigned i = 0; i < 2 * F16_INFINITY && p->cost < limit; i++) {
        const double x = value_of((i + bits_of(0.5)) % F16_INFINITY); /* the hardest first */
        flush_to_zero = i >= F16_INFINITY;
        const double error = flushed(x) == 0 ? 0 : error_of(evaluate(p, x), log(x), 0);
        if (error > p->error)
            p->error = error, p->worst_input = x;
        if (error >= 1)
            p->cost = INFINITY;
    }
}

static polynomial interpolant(void) {
    double nodes[TERMS], differences[TERMS];
    for (int i = 0; i < TERMS; i++) {
        const double f = value_of(PIVOT) * (3 + cos(M_PI * (i + 0.5) / TERMS)) / 2 - 1;
        nodes[i] = f, differences[i] = (log1p(f) - f) / (f * f);
    }
    for (int order = 1; order < TERMS; order++)
        for (int i = TERMS - 1; i >= order; i--)
            differences[i] = (differences[i] - differences[i - 1]) / (nodes[i] - nodes[i - order]);
    for (int order = TERMS - 2; order >= 0; order--)
        for (int i = order; i < TERMS - 1; i++)
            differences[i] -= nodes[order] * differences[i + 1];
    polynomial p;
    for (int i = 0; i < TERMS; i++)
        p.terms[i] = nearest(differences[i] * lift);
    judge(&p, INFINITY);
    return p;
}

/* A higher term matters less, and so takes longer steps. */
static polynomial best_neighbour(const polynomial *from) {
    polynomial best = *from;
    for (int low = 0; low < TERMS; low++)
        for (int high = low + 1; high < TERMS; high++)
            for (int i = -REACH; i <= REACH; i++)
                for (int j = -REACH; j <= REACH; j++) {
                    polynomial p = *from;
                    p.terms[low] = neighbour(p.terms[low], i * (1 << low));
                    p.terms[high] = neighbour(p.terms[high], j * (1 << high));
                    judge(&p, best.cost);
                    if (p.cost < best.cost)
                        best = p;
                }
    return best;
}

int main(void) {
    polynomial p = interpolant();
    double before;
    do {
        before = p.cost;
        p = best_neighbour(&p);
    } while (p.cost < before);
    begin_file("log_f16");
    printf("\n// Worst error: %.3f ULP, at %g.\n", p.error, p.worst_input);
    emit_pattern("log", "pivot", value_of(PIVOT));
    emit_pattern("log", "two_high", nearest(M_LN2));
    emit_pattern("log", "two_low", low_part());
    emit_pattern("log", "unlift", 1 / lift);
    emit_terms("log_term", p.terms, TERMS, 1);
    return p.error < 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
