/* docs/benchmark.md describes the fields. */
#include "report.h"

#include "exit.h"
#include "family.h"

#include <jansson.h>

static const bench_peers *compared;
static json_t *document, *results;

static void begin(const bench_cases *cases, const bench_peers *peers, bool timed) {
    (void)cases;
    compared = peers;
    results = json_array();
    document = allocated(json_pack("{ss ss so}", "version", A64K_VERSION, "method",
                                   timed ? "measured" : "checked", "results", results));
}

/* Null, which leaves the field out, where either side was not timed. */
static json_t *quotient(double dividend, double divisor) {
    return dividend > 0 && divisor > 0 ? json_real(dividend / divisor) : NULL;
}

/* Jansson leaves out a NaN. */
static json_t *ulp_of(bench_result result) {
    return result.outcome == RIGHT ? json_real(result.ulp) : NULL;
}

static json_t *peers_of(const bench_row *row) {
    json_t *peers = json_object();
    for (size_t i = 0; i < compared->count; i++) {
        const bench_result peer = row->peers[i];
        if (peer.outcome != ABSENT)
            json_object_set_new(peers, compared->at[i]->name,
                                json_pack("{sb so* so* so*}", "correct", peer.outcome == RIGHT,
                                          "ulp", ulp_of(peer), "seconds", quotient(peer.seconds, 1),
                                          "ratio", quotient(peer.seconds, row->a64k.seconds)));
    }
    return peers;
}

static void add(const bench_row *row) {
    const bench_kernel *kernel = row->item.kernel;
    const double seconds = row->a64k.seconds;
    /* clang-format off */
    json_array_append_new(results, allocated(json_pack(
        "{ss ss ss ss ss ss ss ss sI sI sb so* so* so* so* so}",
        "kernel", kernel->name,
        "function", kernel->function,
        "family", bench_family_name(kernel->family),
        "type", bench_type_name(kernel->in),
        "layout", bench_layout_name(kernel->layout),
        "shape", bench_shape_label(row->item.shape).text,
        "values", row->item.values->name,
        "features", bench_features_label(row->features).text,
        "threads", (json_int_t)row->item.threads,
        "items", (json_int_t)row->units,
        "correct", row->a64k.outcome == RIGHT,
        "ulp", ulp_of(row->a64k),
        "seconds", quotient(seconds, 1),
        "items_per_second", quotient((double)row->units, seconds),
        "bytes_per_second", quotient((double)row->bytes, seconds),
        "peers", peers_of(row))));
    /* clang-format on */
}

static void end(void) {
    json_dumpf(document, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(document);
}

const bench_report bench_json_report = {begin, add, end};
