#include "test/tensor/softmax_reference.h"

#include "test/support/softmax.h"

#include <math.h>
#include <string.h>

/* An infinity keeps its meaning whatever the factor. */
static double weighted(double value, double factor) {
    return isinf(value) ? value : factor * value;
}

typedef struct {
    double want, bound;
} expectation;

/* The f32 bound of docs/accuracy.md, widened by `slack` in the logits. */
static expectation expected(const call *c, softmax_totals row, double logit, double slack) {
    const a64k_softmax_options *options = &c->options;
    const double y = softmax_reference(options->log, row, logit);
    const double bound = options->log
                             ? log_softmax_bound(row, y) + slack
                             : fmax(((16 + row.max - logit) * 0x1p-23 + slack) * y, 0x1p-120);
    const double scale = options->out_scale;
    const double rounding = scale == 1 ? 0 : fabs(y) * 0x1p-23;
    return (expectation){y * scale,
                         logit == -INFINITY || isnan(y) ? 0 : (bound + rounding) * fabs(scale)};
}

static double quantised(const call *c, double value) {
    const double least = c->view[Y].tensor.type == A64K_S8 ? INT8_MIN : 0;
    const double level = (isnan(value) ? 0 : nearbyint(value)) + c->options.out_zero_point;
    return fmin(fmax(level, least), least + UINT8_MAX);
}

static bool meets(const call *c, expectation e, double got) {
    const a64k_type type = c->view[Y].tensor.type;
    if (size_of(type) == 1)
        return got >= quantised(c, e.want - e.bound) && got <= quantised(c, e.want + e.bound);
    if (isnan(e.want))
        return isnan(got);
    if (e.bound == 0)
        return got == e.want;
    if (type != A64K_F32)
        e.bound += 2 * ulp_at(type, e.want);
    return absolute_error(type, got, e.want) <= e.bound;
}

/* The row whose elements are `first`, first + pitch and so on, in C order. */
static void expect_row(const call *c, size_t first, size_t pitch, expectation *expectations) {
    static double logits[MAX_SOFTMAX_ELEMENTS + 1];
    const a64k_softmax_options *options = &c->options;
    const a64k_tensor *x = &c->view[X].tensor;
    const size_t columns = x->shape[options->axis];
    const double slope = options->slope ? value_at(options->slope, x, first) : 1;
    double largest_terms = 0;
    for (size_t i = 0; i < columns; i++) {
        const size_t at = first + i * pitch;
        const double scaled = weighted(value_at(x, x, at), options->scale);
        const double bias = options->mask ? weighted(value_at(options->mask, x, at), slope) : 0;
        logits[i] = scaled + bias;
        if (isfinite(logits[i]))
            largest_terms = fmax(largest_terms, fabs(scaled) + fabs(bias));
    }
    logits[columns] = options->sink ? value_at(options->sink, x, first) : -INFINITY;
    const softmax_totals row = softmax_totals_of(logits, columns + 1);
    /* A logit and the sum may each be off by two roundings to f32. */
    const double slack = options->mask || options->scale != 1 ? largest_terms * 0x1p-22 : 0;
    for (size_t i = 0; i < columns; i++)
        expectations[first + i * pitch] = expected(c, row, logits[i], slack);
}

static a64k_status run_part(const call *c, a64k_part part) {
    const a64k_tensor *y = &c->view[Y].tensor;
    const a64k_tensor *x = &c->view[X].tensor;
#if A64K_WITH_ASM
    if (part.count == 1 && a64k_cpu_features())
        return checked_status(
            ABI_CALL(a64k_softmax, (uintptr_t)y, (uintptr_t)x, (uintptr_t)&c->options, 0, 1));
#endif
    return a64k_softmax(y, x, &c->options, part);
}

static void run(const call *c, size_t parts) {
    for (a64k_part part = {parts, parts}; part.index-- > 0;) {
        const a64k_status status = run_part(c, part);
        expect(status == A64K_OK, "refused: %s", a64k_status_string(status));
    }
}

void check_softmax(const call *c, size_t parts, uint64_t seed) {
    static expectation expectations[MAX_SOFTMAX_ELEMENTS];
    static uint32_t whole[MAX_SOFTMAX_ELEMENTS];
    static uint32_t shared[MAX_SOFTMAX_ELEMENTS];
    static char before[ARENA_BYTES];
    const placed_view *view = &c->view[Y];
    const a64k_tensor *y = &view->tensor;
    const size_t count = element_count(y);
    size_t pitch = 1;
    for (int i = c->options.axis + 1; i < y->rank; i++)
        pitch *= y->shape[i];
    for (size_t i = 0; i < count; i++)
        if (i / pitch % y->shape[c->options.axis] == 0)
            expect_row(c, i, pitch, expectations);

    memcpy(before, view->start, view->bytes);
    run(c, 1);
    for (size_t i = 0; i < count; i++)
        expect(meets(c, expectations[i], value_at(y, y, i)),
               "seed %ju, features %x: element %zu is %.9g, not %.9g within %g", (uintmax_t)seed,
               a64k_cpu_features(), i, value_at(y, y, i), expectations[i].want,
               expectations[i].bound);
    take_elements(whole, y);
    expect(is_unwritten(*view), "seed %ju: wrote between the elements", (uintmax_t)seed);

    memcpy(view->start, before, view->bytes);
    run(c, parts);
    take_elements(shared, y);
    expect(memcmp(whole, shared, count * size_of(y->type)) == 0,
           "seed %ju, features %x: %zu parts give other bits", (uintmax_t)seed, a64k_cpu_features(),
           parts);
}
