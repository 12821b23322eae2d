/* Rows of logits, of each kind that has a path or a pitfall of its own. */
#ifndef A64K_TEST_LOGITS_H
#define A64K_TEST_LOGITS_H

#include "a64k.h"
#include "test/support/random.h"

typedef enum {
    PLAIN,
    NARROW,      /* every term counts in the sum */
    WIDE,        /* results run down through the subnormals */
    CAUSAL,      /* -inf from some column on */
    SCATTERED,   /* -inf here and there */
    FINITE_MASK, /* -1e4, -1e9 or the lowest finite value in place of -inf */
    ALL_MASKED,
    ONE_UNMASKED,
    ONE_PEAK,
    CONFIDENT, /* one entry leads by up to 90, so its log-probability is tiny */
    TIED,      /* likewise, but two or three share the lead, or nearly */
    BOUNDED,   /* small, but for a few inner entries on either side of 60 in magnitude */
    FAR_FROM_ZERO,
    ANY_FINITE,
    CONSTANT,
    RISING,
    WITH_NAN,
    WITH_INFINITY,
    MASKED_WITH_NAN,
    ROW_KINDS
} row_kind;

void fill_row(a64k_type type, void *row, size_t columns, row_kind kind, random_state *random);

#endif
