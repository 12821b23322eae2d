#include "test/support/logits.h"

#include "test/support/floats.h"

#include <math.h>

static double any_finite(a64k_type type, random_state *random) {
    for (;;) {
        const uint32_t bits = random_bits(random);
        const double value = load_value(type, &bits, 0);
        if (isfinite(value))
            return value;
    }
}

/* Half are of any size, and half are where an f32 still has a few bits below the point. */
static double far_from_zero(a64k_type type, random_state *random) {
    const double max = float_formats[type].max_finite;
    const double binades = random_below(random, 2) ? log2(max) + 4 : 26;
    const double magnitude = fmin(exp2(random_between(random, 4, binades)), max);
    return random_below(random, 2) ? magnitude : -magnitude;
}

void fill_row(a64k_type type, void *row, size_t columns, row_kind kind, random_state *random) {
    const double max = float_formats[type].max_finite, far = far_from_zero(type, random);
    const double finite_mask = fmax((double[]){-1e4, -1e9, -max}[random_below(random, 3)], -max);
    const size_t chosen = random_below(random, columns);
    const size_t rival = random_below(random, columns), third = random_below(random, 2 * columns);
    const double lead = 8 + exp2(random_between(random, -2, 6.5));
    const double shortfall = random_below(random, 2) ? 0 : random_between(random, 0, 1.5);
    for (size_t i = 0; i < columns; i++) {
        double logit = random_between(random, -8, 8);
        switch (kind) {
        case NARROW:
            logit /= 16;
            break;
        case WIDE:
            logit *= 8;
            break;
        case CAUSAL:
            logit = i <= chosen ? logit : -INFINITY;
            break;
        case SCATTERED:
            logit = random_below(random, 2) ? logit : -INFINITY;
            break;
        case FINITE_MASK:
            logit = random_below(random, 2) ? logit : finite_mask;
            break;
        case ALL_MASKED:
            logit = -INFINITY;
            break;
        case ONE_UNMASKED:
            logit = i == chosen ? any_finite(type, random) : -INFINITY;
            break;
        case ONE_PEAK:
            logit = i == chosen ? fabs(far) : logit;
            break;
        case CONFIDENT:
            logit = i == chosen ? lead : logit;
            break;
        case TIED:
            logit = i == chosen || i == third ? lead : i == rival ? lead - shortfall : logit;
            break;
        case BOUNDED:
            if (i == chosen || i == third)
                logit = copysign(random_between(random, 45, 64), logit);
            break;
        case FAR_FROM_ZERO:
            logit = fmax(fmin(far + logit, max), -max);
            break;
        case ANY_FINITE:
            logit = any_finite(type, random);
            break;
        case CONSTANT:
            logit = far;
            break;
        case RISING:
            logit = 150 * (double)i / (double)columns;
            break;
        case WITH_NAN:
            logit = i == chosen ? copysign(NAN, far) : logit;
            break;
        case WITH_INFINITY:
            logit = i == chosen ? INFINITY : logit;
            break;
        case MASKED_WITH_NAN:
            logit = i == chosen ? copysign(NAN, far) : -INFINITY;
            break;
        default:
            break;
        }
        store_value(type, row, i, logit);
    }
}
