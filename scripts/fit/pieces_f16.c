/* Prints asm/coefficients/pieces_f16.inc, the tables of asm/halves/pieces.inc.
 *
 * Each piece is a polynomial about a centre of its own. The centres tried are those at which the
 * function is nearly an f16, so that the constant term brings no error (Gal's accurate tables).
 * The other coefficients are fitted in turn, each to make up for the rounding of those before it,
 * and their neighbours are run on every input of the piece, with flush-to-zero off and on. */
#include "f16.h"

enum { PIECES = 16, MAX_DEGREE = 4, NODES = 32, CENTRES = 48, NEIGHBOURS = 3 };

/* How the pieces' value g becomes the result. Their argument a is x or |x|, clamped. */
typedef enum {
    PLAIN,   /* g(x) */
    ABOVE_X, /* max(x, g(x)) */
    ODD,     /* g(|x|), with the sign of x */
    GATED,   /* max(x, 0) - g(|x|) / 2 */
    SINE,    /* g(|x|), negated if x is negative. These two are not clamped, but have a slow path */
    COSINE,  /* g(|x|) */
} shape;

typedef struct {
    const char *name;
    double (*exact)(double);
    shape shape;
    int degree;
    double lowest, highest; /* of a */
    double density;         /* pieces to a unit of a */
    double least_bound;
    /* Where g is nearly a, that is a better constant term than 0, since the product that it is
     * added to is then small. The kernel takes the smaller of a and the table's term. */
    bool tangent;
    /* The variable is half the distance from the centre, so that in a tail like exp's the
     * coefficients are normal wherever the result is. */
    bool halved;
} function;

typedef struct {
    double centre, terms[MAX_DEGREE + 1], error;
} piece;

typedef struct {
    double x, a, want, least, most;
} sample;

static double sigmoid(double x) {
    return 1 / (1 + exp(-x));
}

static double gated(double x, double gate) {
    return gate == 0 ? 0 : x * gate;
}

static double silu(double x) {
    return gated(x, sigmoid(x));
}

static double gelu(double x) {
    return gated(x, sigmoid(2 * sqrt(M_2_PI) * (x + 0.044715 * x * x * x)));
}

static double gelu_erf(double x) {
    return gated(x, erfc(-x * M_SQRT1_2) / 2);
}

static double gelu_quick(double x) {
    return gated(x, sigmoid(1.702 * x));
}

static double softplus(double x) {
    return fmax(x, 0) + log1p(exp(-fabs(x)));
}

static double elu(double x) {
    return x > 0 ? x : expm1(x);
}

static const function functions[] = {
    {"tanh", tanh, ODD, 3, 0, 4.5, 3.4375, .tangent = false},
    {"erf", erf, ODD, 3, 0, 2.625, 5.875, .tangent = true},
    {"elu", elu, ABOVE_X, 3, -8.25, 0, 1.875, .tangent = false},
    {"sigmoid", sigmoid, PLAIN, 4, -17, 8, 0.615, .halved = true},
    {"softplus", softplus, ABOVE_X, 4, -17, 6, 0.675, .halved = true},
    {"silu", silu, GATED, 4, 0, 20, 0.773, .tangent = true, .halved = true},
    {"gelu_quick", gelu_quick, GATED, 4, 0, 10.5, 1.47, 0x1p-22, .tangent = true, .halved = true},
    {"gelu", gelu, GATED, 3, 0, 5.0625, 3.06, 0x1p-22, .tangent = true},
    {"gelu_erf", gelu_erf, GATED, 3, 0, 5.375, 2.84, 0x1p-22, .tangent = true},
    {"sin", sin, SINE, 4, 0, 16, 0.967, .tangent = false},
    {"cos", cos, COSINE, 4, 0, 16, 0.965, .tangent = false},
};

/* ---- The kernel */

static bool takes_magnitude(const function *f) {
    return f->shape >= ODD;
}

static bool is_periodic(const function *f) {
    return f->shape >= SINE;
}

static bool is_covered(const function *f, double x) {
    return is_periodic(f) ? fabs(x) <= f->highest : !isnan(x);
}

static double argument(const function *f, double x) {
    return fmin(fmax(takes_magnitude(f) ? fabs(x) : x, f->lowest), f->highest);
}

/* A piece's number is rounded into the low bits of this, where a ULP is 8 and the sign is minus.
 * Times 0x0101, they are then the pair of bytes that TBL needs: the number, and 16 more. */
enum { FIRST_PIECE = 0xf010 };

static double index_scale(const function *f) {
    return nearest(-8 * f->density);
}

static double rounder(const function *f) {
    return value_of(FIRST_PIECE + (unsigned)lrint(f->lowest * index_scale(f) / 8));
}

static int piece_number(const function *f, double a) {
    return (int)bits_of(fmla(rounder(f), a, index_scale(f))) - FIRST_PIECE;
}

static double constant_term(const function *f, double term, double a) {
    return f->tangent && a < term ? a : term;
}

static double variable_scale(const function *f) {
    return f->halved ? 0.5 : 1;
}

static double evaluate(const function *f, const piece *p, double x, double a) {
    const double r = fmla(-p->centre * variable_scale(f), a, variable_scale(f));
    double g = p->terms[f->degree];
    for (int power = f->degree - 1; power > 0; power--)
        g = fmla(p->terms[power], g, r);
    g = fmla(constant_term(f, p->terms[0], a), g, r);
    switch (f->shape) {
    case ABOVE_X:
        return x > g ? flushed(x) : g;
    case ODD:
        return copysign(g, x);
    case GATED:
        return fmla(x > 0 ? x : 0, g, -0.5);
    case SINE:
        return signbit(x) ? -g : g;
    default:
        return g;
    }
}

/* ---- Judging a piece */

static double sample_error(const function *f, const piece *p, const sample *s) {
    const double got = evaluate(f, p, s->x, s->a);
    if (got < s->least || got > s->most)
        return INFINITY;
    const double error = error_of(got, s->want, f->least_bound);
    if (flushed(s->x) == s->x)
        return error;
    return fmin(error, error_of(got, f->exact(0), f->least_bound));
}

/* No result passes the function's limits, and its landmarks are correctly rounded. */
static sample sample_at(const function *f, double x) {
    const double want = f->exact(x);
    if (x == 0 || isinf(x) || (f->shape == SINE && x == nearest(M_PI_2)))
        return (sample){x, argument(f, x), want, nearest(want), nearest(want)};
    if (is_periodic(f))
        return (sample){x, argument(f, x), want, -1, 1};
    const double least = f->shape == GATED ? -1 : f->exact(-INFINITY);
    return (sample){x, argument(f, x), want, least, f->exact(INFINITY)};
}

/* Stops on reaching `limit`, and moves the sample that did forward, to stop the next sooner. */
static double worst_error(const function *f, const piece *p, sample *samples, int count,
                          double limit) {
    double worst = 0;
    for (int flushing = 0; flushing < 2 && worst < limit; flushing++) {
        flush_to_zero = flushing;
        for (int i = 0; i < count && worst < limit; i++) {
            worst = fmax(worst, sample_error(f, p, &samples[i]));
            if (worst >= limit) {
                const sample culprit = samples[i];
                samples[i] = samples[i / 8];
                samples[i / 8] = culprit;
            }
        }
    }
    flush_to_zero = false;
    return worst;
}

/* ---- The search */

typedef struct {
    const function *f;
    sample samples[F16_PATTERNS];
    int count, effort;
    double low, high;
    double nodes[NODES], values[NODES], weights[NODES];
    piece best;
} search;

/* What the pieces stand for. */
static double target(const function *f, double a) {
    return f->shape == GATED ? -2 * f->exact(-a) : f->exact(a);
}

static double tolerance(const function *f, double a) {
    return f->shape == GATED ? 2 * fmax(ulp(f->exact(-a)), f->least_bound) : ulp(f->exact(a));
}

/* The term of the given power in a least-squares fit of it and all higher ones. */
static double fitted_term(const search *s, const piece *p, int power) {
    const int degree = s->f->degree, size = degree - power + 1;
    double system[MAX_DEGREE][MAX_DEGREE + 1] = {{0}};
    for (int node = 0; node < NODES; node++) {
        const double a = s->nodes[node], r = (a - p->centre) * variable_scale(s->f);
        double powers[MAX_DEGREE + 1] = {1};
        double residual = s->values[node] - constant_term(s->f, p->terms[0], a);
        for (int i = 1; i <= degree; i++) {
            powers[i] = powers[i - 1] * r;
            residual -= i < power ? p->terms[i] * powers[i] : 0;
        }
        for (int i = 0; i < size; i++)
            for (int j = 0; j <= size; j++)
                system[i][j] += s->weights[node] * powers[power + i] *
                                (j < size ? powers[power + j] : residual);
    }
    for (int pivot = size - 1; pivot > 0; pivot--)
        for (int i = 0; i < pivot; i++) {
            const double ratio = system[i][pivot] / system[pivot][pivot];
            for (int j = 0; j <= size; j++)
                system[i][j] -= ratio * system[pivot][j];
        }
    return system[0][size] / system[0][0];
}

/* Tries the neighbours of each term from `power` up, in steps that can change a result. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the degree
static void try_terms(search *s, piece p, int power) {
    if (power > s->f->degree) {
        p.error = worst_error(s->f, &p, s->samples, s->count, s->best.error);
        if (p.error < s->best.error)
            s->best = p;
        return;
    }
    const double fitted = fitted_term(s, &p, power);
    const double reach = fmax(s->high - p.centre, p.centre - s->low) * variable_scale(s->f);
    const double felt = tolerance(s->f, (s->low + s->high) / 2) / pow(reach, power) / 16;
    const int stride = (int)fmax(1, fmin(felt / ulp(fitted), 64));
    for (int step = -NEIGHBOURS * s->effort; step <= NEIGHBOURS * s->effort; step++) {
        p.terms[power] = neighbour(fitted, step * stride);
        try_terms(s, p, power + 1);
    }
}

typedef struct {
    double centre, miss;
} candidate;

static int by_miss(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->miss != b->miss)
        return a->miss < b->miss ? -1 : 1;
    return (a->centre > b->centre) - (a->centre < b->centre);
}

static void try_centres(search *s) {
    static candidate candidates[F16_PATTERNS];
    const function *f = s->f;
    if (s->low <= 0 && s->high >= 0 && target(f, 0) == 0) {
        try_terms(s, (piece){0, {f->tangent ? INFINITY : -0.0}, 0}, 1); /* keeps -0 */
        return;
    }
    /* A centre at an end makes the limit there exact. */
    if (s->low == f->lowest && !is_periodic(f))
        try_terms(s, (piece){s->low, {target(f, -INFINITY)}, 0}, 1);
    if (s->high == f->highest && isfinite(target(f, INFINITY)))
        try_terms(s, (piece){s->high, {target(f, INFINITY)}, 0}, 1);
    /* One at a root keeps the small results beside it accurate. */
    if (is_periodic(f)) {
        const double phase = f->shape == SINE ? 0 : M_PI_2;
        const double root = nearest(phase + M_PI * rint(((s->low + s->high) / 2 - phase) / M_PI));
        try_terms(s, (piece){root, {nearest(target(f, root))}, 0}, 1);
    }
    const double margin = (s->high - s->low) / 4;
    size_t count = 0;
    for (unsigned bits = 0; bits < F16_PATTERNS; bits++) {
        const double centre = value_of(bits);
        if (!(centre >= s->low - margin && centre <= s->high + margin))
            continue;
        const double value = target(f, centre), term = nearest(value);
        if (constant_term(f, term, s->low) == term)
            candidates[count++] = (candidate){centre, fabs(term - value) / tolerance(f, centre)};
    }
    qsort(candidates, count, sizeof *candidates, by_miss);
    for (size_t i = 0; i < count && i < (size_t)CENTRES * s->effort; i++) {
        const double centre = candidates[i].centre;
        try_terms(s, (piece){centre, {nearest(target(f, centre))}, 0}, 1);
    }
}

static piece best_piece(const function *f, int number) {
    static search s;
    s.f = f, s.count = 0, s.low = INFINITY, s.high = -INFINITY;
    s.best = (piece){.error = INFINITY};
    for (unsigned bits = 0; bits < F16_PATTERNS; bits++) {
        const double x = value_of(bits), a = argument(f, x);
        if (!is_covered(f, x) || piece_number(f, a) != number)
            continue;
        s.samples[s.count++] = sample_at(f, x);
        s.low = fmin(s.low, a), s.high = fmax(s.high, a);
    }
    for (int node = 0; node < NODES; node++) {
        const double a = s.low + (s.high - s.low) * (1 + cos(M_PI * (node + 0.5) / NODES)) / 2;
        s.nodes[node] = a;
        s.values[node] = target(f, a);
        s.weights[node] = pow(tolerance(f, a), -2);
    }
    /* A piece that fails is searched again, four times as widely. */
    for (s.effort = 1; s.effort <= 4 && s.best.error >= 1; s.effort *= 4)
        try_centres(&s);
    return s.best;
}

/* ---- Output */

/* A table for the shift of the variable, and one for each term. */
static void emit_tables(const function *f, const piece *pieces) {
    static const char *const names[] = {"shift", "c0", "c1", "c2", "c3", "c4"};
    for (int power = -1; power <= f->degree; power++) {
        printf("    piece_table %s_%s", f->name, names[power + 1]);
        for (int i = 0; i < PIECES; i++) {
            const piece *p = &pieces[i];
            printf("%s0x%04x", i % 8 ? ", " : ", \\\n        ",
                   bits_of(power < 0 ? -p->centre * variable_scale(f) : p->terms[power]));
        }
        printf("\n");
    }
}

static bool emit_function(const function *f) {
    piece pieces[PIECES];
    for (int number = 0; number < PIECES; number++)
        pieces[number] = best_piece(f, number);
    double worst = 0, worst_input = 0;
    for (unsigned bits = 0; bits < F16_PATTERNS; bits++) {
        const sample s = sample_at(f, value_of(bits));
        const int number = piece_number(f, s.a);
        if (number < 0 || number >= PIECES || isinf(pieces[number].error))
            worst = INFINITY;
        else if (is_covered(f, s.x) && sample_error(f, &pieces[number], &s) > worst)
            worst = sample_error(f, &pieces[number], &s), worst_input = s.x;
    }
    printf("\n// Worst error: %.3f of the bound, at %g.\n", worst, worst_input);
    if (!takes_magnitude(f))
        emit_pattern(f->name, "lowest", f->lowest);
    emit_pattern(f->name, "highest", f->highest);
    emit_pattern(f->name, "scale", index_scale(f));
    emit_pattern(f->name, "rounder", rounder(f));
    emit_tables(f, pieces);
    printf("    piecewise %s, %s, degree=%d, tangent=%d, halved=%d\n", f->name,
           (const char *[]){"plain", "above_x", "odd", "gated", "sine", "cosine"}[f->shape],
           f->degree, f->tangent, f->halved);
    return worst < 1;
}

int main(void) {
    bool within_bounds = true;
    begin_file("pieces_f16");
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        within_bounds &= emit_function(&functions[i]);
    return within_bounds ? EXIT_SUCCESS : EXIT_FAILURE;
}
