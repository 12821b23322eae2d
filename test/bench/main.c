/* a64k-bench: checks each selected case, then times it beside its peers. See docs/benchmark.md. */
#include "clock.h"
#include "exit.h"
#include "report.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FEATURE_SETS = 64 };

typedef struct {
    unsigned at[MOST_FEATURE_SETS];
    size_t count;
} feature_sets;

static unsigned feature_set_named(const char *name, unsigned native) {
    if (strcmp(name, "native") == 0)
        return native;
    if (strcmp(name, "portable") == 0)
        return 0;
    unsigned features = bench_parse_features(name) | A64K_CPU_ASIMD;
    if (features & A64K_CPU_FHM)
        features |= A64K_CPU_FP16;
    if (features & A64K_CPU_SVE2)
        features |= A64K_CPU_SVE;
    return features;
}

/* Leaves out, with a warning, the sets that this CPU lacks. */
static feature_sets select_features(const bench_options *options) {
    a64k_cpu_limit(~options->without);
    const unsigned native = a64k_cpu_features();
    if (options->features.count == 0)
        return (feature_sets){{native}, 1};
    if (options->features.count > MOST_FEATURE_SETS)
        errx(EXIT_BAD_USAGE, "--features takes at most %d sets", MOST_FEATURE_SETS);
    feature_sets sets = {0};
    for (size_t i = 0; i < options->features.count; i++) {
        const unsigned features = feature_set_named(options->features.at[i], native);
        if (features & ~native)
            warnx("cannot run %s: this CPU and build have %s", options->features.at[i],
                  bench_features_label(native).text);
        else
            sets.at[sets.count++] = features;
    }
    if (sets.count == 0)
        exit(EXIT_LACKS_FEATURES);
    return sets;
}

static bool differ_only_in_threads(const bench_case *a, const bench_case *b) {
    return a->kernel == b->kernel && a->values == b->values &&
           memcmp(&a->shape, &b->shape, sizeof a->shape) == 0;
}

static void list(const bench_cases *cases) {
    for (const bench_case *item = cases->at; item < cases->at + cases->count; item++)
        if (item == cases->at || !differ_only_in_threads(item, item - 1))
            printf("%s/%s/%s\n", item->kernel->name, bench_shape_label(item->shape).text,
                   item->values->name);
}

static void mark(const bench_options *options, const bench_cases *cases, unsigned features) {
    const bench_implementation *implementation =
        strcmp(options->mark, bench_a64k.name) == 0 ? &bench_a64k : bench_peer_named(options->mark);
    a64k_cpu_limit(features);
    for (size_t i = 0; i < cases->count; i++)
        bench_mark(implementation, cases->at[i]);
}

/* False if a64k, or its portable C, gave a wrong result. */
static bool run_case(bench_case item, const feature_sets *sets, const bench_peers *peers,
                     size_t milliseconds, const bench_report *report) {
    bench_work *work = bench_work_create(item);
    bench_result peer_results[MOST_PEERS];
    bool right = true;
    for (size_t i = 0; i < peers->count; i++) {
        peer_results[i] = bench_measure(peers->at[i], item, work, milliseconds);
        right &= peers->at[i] != &bench_portable || peer_results[i].outcome == RIGHT;
    }
    for (size_t i = 0; i < sets->count; i++) {
        a64k_cpu_limit(sets->at[i]);
        const bench_result result = bench_measure(&bench_a64k, item, work, milliseconds);
        report->add(
            &(bench_row){item, sets->at[i], work->units, work->bytes, result, peer_results});
        right &= result.outcome == RIGHT;
    }
    bench_work_destroy(work);
    return right;
}

static bool run(const bench_options *options, const bench_cases *cases, const feature_sets *sets) {
    const bench_peers peers = bench_select_peers(&options->peers, cases);
    const bench_report *report = options->json ? &bench_json_report : &bench_table_report;
    const bool emulated = !options->untimed && bench_is_emulated();
    const bool timed = !options->untimed && !emulated;
    if (emulated)
        warnx("this CPU is emulated, so time would say nothing of speed; scripts/bench gives "
              "modelled cycles");
    bool right = true;
    report->begin(cases, &peers, timed);
    for (size_t i = 0; i < cases->count; i++)
        right &= run_case(cases->at[i], sets, &peers, timed ? options->milliseconds : 0, report);
    if (report->end)
        report->end();
    return right;
}

int main(int argc, char **argv) {
    bench_options options = bench_parse_options(argc, argv);
    const feature_sets sets = select_features(&options);
    const bench_values file =
        options.input ? bench_values_from_file(options.input) : (bench_values){0};
    const bench_cases cases = bench_select_cases(&options, options.input ? &file : NULL);
    for (size_t i = 0; i < cases.count; i++)
        cases.at[i].shape = bench_sample(cases.at[i].shape, cases.at[i].kernel, options.sample);

    bool right = true;
    if (options.list)
        list(&cases);
    else if (options.mark)
        mark(&options, &cases, sets.at[0]);
    else
        right = run(&options, &cases, &sets);

    free(cases.at);
    free(file.file);
    bench_options_free(&options);
    if (fflush(stdout) != 0 || ferror(stdout))
        err(EXIT_CANNOT_RUN, "cannot write the results");
    return right ? EXIT_SUCCESS : EXIT_WRONG_RESULT;
}
