#include "test/dense/harness.h"

#include "test/support/softmax.h"

#include <math.h>
#include <string.h>

void *test_array(a64k_type type, size_t count) {
    return guarded_map(bytes_of(type, count)).start;
}

size_t vector_lanes(void) {
    return sve_bytes() ? sve_bytes() / sizeof(float) : 4;
}

enum { MAGNITUDES = 12 };
const size_t special_count = 2 * MAGNITUDES;

uint32_t special_bits(a64k_type type, size_t index) {
    const float_format *format = &float_formats[type];
    const uint32_t sign = 1u << (8 * format->size - 1), infinity = bits_of_value(type, INFINITY);
    const uint32_t magnitudes[MAGNITUDES] = {
        0,
        1,
        bits_of_value(type, format->min_normal),
        bits_of_value(type, 20),
        bits_of_value(type, 88),
        bits_of_value(type, 100),
        bits_of_value(type, 1000),
        bits_of_value(type, type == A64K_F16 ? 1e4 : 3e9),
        infinity - 1,
        infinity,
        infinity + 1, /* a signalling NaN */
        sign - 1,     /* a NaN that rounding would carry out of */
    };
    return magnitudes[index / 2 % MAGNITUDES] | (index % 2 ? sign : 0);
}

void expect_accurate(const dense_function *function, const void *y, const void *a, const void *b,
                     size_t n, bool flushing) {
    for (size_t i = 0; i < n; i++) {
        const double first = load_value(function->in, a, function->scalar_a ? 0 : i);
        const double second =
            function->kind == BINARY ? load_value(function->in, b, function->scalar_b ? 0 : i) : 0;
        const double got = load_value(function->out, y, i);
        const double error = element_error(function, first, second, got, flushing);
        expect(error <= 1, "%s(%a, %a)%s is %a, not %a: %.3g of the bound", kernel_of(function, n),
               first, second, flushing ? " under flush-to-zero" : "", got,
               element_reference(function, first, second), error);
    }
}

void expect_accurate_rows(const dense_function *function, void *y, const void *x, size_t rows,
                          size_t columns, bool flushing) {
    set_flush_to_zero(flushing);
    call_rows(function, y, x, rows, columns);
    set_flush_to_zero(false);
    size_t worst = 0;
    const double error = (flushing ? flushed_softmax_rows_error : softmax_rows_error)(
        function->kind == LOG_SOFTMAX, function->in, y, x, rows, columns, &worst);
    if (error <= 1)
        return;
    double max = -INFINITY;
    for (size_t i = worst - worst % columns, end = i + columns; i < end; i++)
        max = fmax(max, load_value(function->in, x, i));
    ck_abort_msg("%s on %zu x %zu, features %#x%s: element %zu, logit %a under a maximum of %a, "
                 "is %a: %.3g of the bound",
                 function->name, rows, columns, a64k_cpu_features(),
                 flushing ? ", flush-to-zero" : "", worst, load_value(function->in, x, worst), max,
                 load_value(function->in, y, worst), error);
}

enum { MARGIN_BYTES = 1024, MARGIN = 0x5a, MAX_CALL_BYTES = 1 << 22 };

static void *placed_copy(guarded_region region, guard_side side, const void *array, size_t bytes) {
    return memcpy(guarded_array(region, side, bytes), array, bytes);
}

static const char *const placement_names[PLACEMENTS] = {"ending at a guard page",
                                                        "starting at a guard page", "in place"};

static void report_difference(const dense_function *function, known_call call, placement where,
                              const void *y) {
    size_t i = 0;
    while (load_bits(function->out, y, i) == load_bits(function->out, call.want, i))
        i++;
    const unsigned features = a64k_cpu_features();
    ck_abort_msg(
        "%s on %zu x %zu %s, features %#x: element %zu, input %a, is %#x here and %#x alone",
        function->name, call.rows, call.columns, placement_names[where], features, i,
        load_value(function->in, call.a, function->scalar_a ? 0 : i),
        load_bits(function->out, y, i), load_bits(function->out, call.want, i));
}

void expect_same_bits(const dense_function *function, known_call call, placement where,
                      bool flushing) {
    static guarded_region regions[3];
    static char margin_bytes[MARGIN_BYTES];
    if (!regions[0].start) {
        memset(margin_bytes, MARGIN, MARGIN_BYTES);
        for (size_t i = 0; i < A64K_COUNT(regions); i++)
            regions[i] = guarded_map(MAX_CALL_BYTES + MARGIN_BYTES);
    }
    const size_t count = call.rows * call.columns, y_bytes = bytes_of(function->out, count);
    const size_t a_bytes = bytes_of(function->in, function->scalar_a ? 1 : count);
    const size_t b_bytes =
        function->kind != BINARY ? 0 : bytes_of(function->in, function->scalar_b ? 1 : count);
    const guard_side side = where == START_AT_GUARD ? AT_START : AT_END;

    char *y = guarded_array(regions[0], side, y_bytes);
    char *margin = side == AT_START ? y + y_bytes : y - MARGIN_BYTES;
    memset(y, MARGIN, y_bytes);
    memset(margin, MARGIN, MARGIN_BYTES);

    /* In place, a binary function's output is a or b by turns. */
    const bool in_place = where == IN_PLACE && function->in == function->out;
    const bool over_b =
        in_place && b_bytes && !function->scalar_b && (function->scalar_a || count % 2);
    const bool over_a = in_place && !over_b;
    const void *a = placed_copy(regions[over_a ? 0 : 1], side, call.a, a_bytes);
    const void *b = b_bytes ? placed_copy(regions[over_b ? 0 : 2], side, call.b, b_bytes) : NULL;

    set_flush_to_zero(flushing);
    if (function->kind >= SOFTMAX)
        call_rows(function, y, a, call.rows, call.columns);
    else
        call_dense(function, y, a, b, count);
    set_flush_to_zero(false);

    if (memcmp(y, call.want, y_bytes) != 0)
        report_difference(function, call, where, y);
    expect(memcmp(margin, margin_bytes, MARGIN_BYTES) == 0 &&
               (over_a || memcmp(a, call.a, a_bytes) == 0) &&
               (over_b || !b || memcmp(b, call.b, b_bytes) == 0),
           "%s on %zu x %zu %s wrote outside its output", function->name, call.rows, call.columns,
           placement_names[where]);
}
