#include "test/support/softmax.h"

#include "test/support/reference.h"

#include <math.h>
#include <stdlib.h>

softmax_totals softmax_totals_of(const double *logits, size_t count) {
    size_t top = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(logits[i] < INFINITY))
            return (softmax_totals){NAN, NAN, NAN, NAN};
        top = logits[i] > logits[top] ? i : top;
    }
    if (count == 0 || logits[top] == -INFINITY)
        return (softmax_totals){-INFINITY, 0, 0, INFINITY};
    softmax_totals row = {logits[top], 1, 0, INFINITY};
    for (size_t i = 0; i < count; i++) {
        const double below = row.max - logits[i];
        if (i == top)
            continue;
        row.others += exp(-below);
        row.gap = below < row.gap ? below : row.gap;
    }
    row.sum += row.others;
    return row;
}

double softmax_reference(bool take_log, softmax_totals row, double logit) {
    if (logit == -INFINITY && !isnan(row.max))
        return take_log ? -INFINITY : 0;
    return take_log ? logit - row.max - log1p(row.others) : exp(logit - row.max) / row.sum;
}

double log_softmax_bound(softmax_totals row, double want) {
    const double relative = want == 0 ? 0 : (32 + row.gap) * 0x1p-23 * fabs(want);
    return fmin((16 + 2 * fabs(want)) * 0x1p-23, fmax(relative, 0x1p-120));
}

double softmax_error(bool take_log, a64k_type type, softmax_totals row, double logit, double got) {
    const double want = softmax_reference(take_log, row, logit);
    if (logit == -INFINITY || isnan(want))
        return rounding_error(type, got, want);
    if (take_log ? got > 0 : got < 0)
        return INFINITY;
    double bound;
    if (type != A64K_F32)
        bound = fmax(2 * ulp_at(type, want), 0x1p-120);
    else if (take_log)
        bound = log_softmax_bound(row, want);
    else
        bound = fmax((16 + (row.max - logit)) * 0x1p-23 * want, 0x1p-120);
    return absolute_error(type, got, want) / bound;
}

static double rows_error(bool flushing, bool take_log, a64k_type type, const void *y, const void *x,
                         size_t rows, size_t columns, size_t *worst_index) {
    double *logits = calloc(columns, sizeof *logits);
    if (!logits)
        abort();
    double worst = 0;
    for (size_t start = 0; start < rows * columns; start += columns) {
        for (size_t i = 0; i < columns; i++)
            logits[i] = load_value(type, x, start + i);
        const softmax_totals row = softmax_totals_of(logits, columns);
        for (size_t i = 0; i < columns; i++) {
            double got = load_value(type, y, start + i);
            if (flushing && got == 0)
                got = nearest_subnormal(type, softmax_reference(take_log, row, logits[i]));
            const double error = softmax_error(take_log, type, row, logits[i], got);
            if (error > worst && worst_index)
                *worst_index = start + i;
            worst = error > worst ? error : worst;
        }
    }
    free(logits);
    return worst;
}

double softmax_rows_error(bool take_log, a64k_type type, const void *y, const void *x, size_t rows,
                          size_t columns, size_t *worst_index) {
    return rows_error(false, take_log, type, y, x, rows, columns, worst_index);
}

double flushed_softmax_rows_error(bool take_log, a64k_type type, const void *y, const void *x,
                                  size_t rows, size_t columns, size_t *worst_index) {
    return rows_error(true, take_log, type, y, x, rows, columns, worst_index);
}
