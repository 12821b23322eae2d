#include "options.h"

#include "exit.h"
#include "names.h"
#include "shape.h"

#include <getopt.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: a64k-bench [OPTION...] [KERNEL[/SHAPE[/VALUES]]...]\n"
    "Checks a64k's functions against a reference, then times them beside their peers.\n"
    "Lists are separated by commas.\n"
    "\n"
    "  -k, --kernel LIST    names, globs or functions: exp_f32, 'add_*.row', softmax, '*'\n"
    "  -s, --shape LIST     N or ROWSxCOLS, as in 32x4k; for BLAKE2b, BYTES or MESSAGESxBYTES;\n"
    "                       for attention, [KV_HEADSx]GROUPxQUERIESxKEYSxDEPTH\n"
    "      --sizes SET      the shapes to use without --shape: large (default), small or sweep\n"
    "  -v, --values LIST    uniform (default), masked, far, huge, wide or angles\n"
    "  -i, --input FILE     in place of --values: raw f32 data, or any file to hash\n"
    "  -f, --features LIST  native (default), portable, or sets such as asimd or sve+bf16\n"
    "      --without SET    treat the CPU as lacking these features\n"
    "  -t, --threads LIST   default: 1, and for a large softmax 4, 16 and 64 if there are cores\n"
    "  -p, --peers LIST     all (default), libraries, none, or names such as portable or xnnpack\n"
    "      --time MS        how long to time each result for (default 50)\n"
    "      --untimed        check the results and time nothing\n"
    "  -j, --json           print JSON instead of a table\n"
    "  -l, --list           print the selected cases and stop\n"
    "  -h, --help\n"
    "\n"
    "For the cycle model:\n"
    "      --sample N       cut each shape down to about N elements\n"
    "      --mark NAME      call a64k or this peer once for each case, between trace marks\n";

enum { SIZES = 1, WITHOUT, TIME, UNTIMED, SAMPLE, MARK };

static const struct option long_options[] = {
    {"kernel", required_argument, NULL, 'k'},
    {"shape", required_argument, NULL, 's'},
    {"sizes", required_argument, NULL, SIZES},
    {"values", required_argument, NULL, 'v'},
    {"input", required_argument, NULL, 'i'},
    {"features", required_argument, NULL, 'f'},
    {"without", required_argument, NULL, WITHOUT},
    {"threads", required_argument, NULL, 't'},
    {"peers", required_argument, NULL, 'p'},
    {"time", required_argument, NULL, TIME},
    {"untimed", no_argument, NULL, UNTIMED},
    {"json", no_argument, NULL, 'j'},
    {"list", no_argument, NULL, 'l'},
    {"help", no_argument, NULL, 'h'},
    {"sample", required_argument, NULL, SAMPLE},
    {"mark", required_argument, NULL, MARK},
    {0},
};

static void add_list(bench_words *words, const char *what, const char *text) {
    const size_t before = words->count;
    bench_words_add(words, text, ", ");
    if (words->count == before)
        errx(EXIT_BAD_USAGE, "the list of %s is empty", what);
}

static void add_kernels(bench_words *kernels, const char *text) {
    const size_t first = kernels->count;
    add_list(kernels, "kernels", text);
    char *name = allocated(strndup(kernels->at[first], strcspn(kernels->at[first], "/")));
    if (!bench_next_match(name, NULL) && access(text, F_OK) == 0)
        errx(EXIT_BAD_USAGE, "%s is a file, not a kernel: give data with --input, and quote a glob",
             text);
    free(name);
}

static void apply(bench_options *options, int option, const char *text) {
    switch (option) {
    case 'k':
        add_kernels(&options->kernels, text);
        break;
    case 's':
        bench_add_shapes(&options->shapes, text);
        if (options->shapes.count == 0)
            errx(EXIT_BAD_USAGE, "the list of shapes is empty");
        break;
    case 'v':
        add_list(&options->values, "values", text);
        break;
    case 'f':
        add_list(&options->features, "features", text);
        break;
    case 't':
        add_list(&options->threads, "threads", text);
        break;
    case 'p':
        add_list(&options->peers, "peers", text);
        break;
    case 'i':
        options->input = text;
        break;
    case SIZES:
        options->sizes = text;
        break;
    case MARK:
        options->mark = text;
        break;
    case WITHOUT:
        options->without |= bench_parse_features(text);
        break;
    case TIME:
        options->milliseconds = bench_parse_count("--time", text, 600000);
        break;
    case SAMPLE:
        options->sample = bench_parse_count("--sample", text, INT32_MAX);
        break;
    case UNTIMED:
        options->untimed = true;
        break;
    case 'j':
        options->json = true;
        break;
    case 'l':
        options->list = true;
        break;
    case 'h':
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    default:
        errx(EXIT_BAD_USAGE, "--help lists the options");
    }
}

bench_options bench_parse_options(int argc, char **argv) {
    bench_options options = {.sizes = "large", .sample = SIZE_MAX, .milliseconds = 50};
    int option = 0;
    while ((option = getopt_long(argc, argv, "k:s:v:i:f:t:p:jlh", long_options, NULL)) != -1)
        apply(&options, option, optarg);
    for (int i = optind; i < argc; i++)
        apply(&options, 'k', argv[i]);
    if (options.input && options.values.count)
        errx(EXIT_BAD_USAGE, "--input and --values both choose the data; give one of them");
    return options;
}

void bench_options_free(bench_options *options) {
    bench_words_free(&options->kernels);
    bench_words_free(&options->shapes);
    bench_words_free(&options->values);
    bench_words_free(&options->threads);
    bench_words_free(&options->features);
    bench_words_free(&options->peers);
}
