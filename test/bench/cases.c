#include "cases.h"

#include "defaults.h"
#include "exit.h"
#include "names.h"

#include <omp.h>
#include <stdio.h>
#include <string.h>

enum { MOST_THREADS = 1024, WORTH_THREADS = 1 << 19 };

typedef struct {
    const bench_options *options;
    const bench_values *file;
    bench_cases cases;
    char refusal[512]; /* why a kernel was last left out */
} selection;

#define LEAVE_OUT(chosen, kernel, format, ...)                                                     \
    snprintf((chosen)->refusal, sizeof(chosen)->refusal, "%s: " format, (kernel)->name, __VA_ARGS__)

static void append(selection *chosen, bench_case item) {
    bench_cases *cases = &chosen->cases;
    cases->at = allocated(realloc(cases->at, (cases->count + 1) * sizeof item));
    cases->at[cases->count++] = item;
}

static void add_thread_counts(selection *chosen, bench_case item) {
    static const size_t softmax_threads[] = {4, 16, 64};
    const bench_words *asked = &chosen->options->threads;
    for (size_t i = 0; i < asked->count; i++) {
        item.threads = bench_parse_count("--threads", asked->at[i], MOST_THREADS);
        if (item.threads == 1 || bench_takes_parts(item.kernel))
            append(chosen, item);
        else
            LEAVE_OUT(chosen, item.kernel,
                      "%zu threads cannot share a call that takes no a64k_part", item.threads);
    }
    if (asked->count)
        return;
    append(chosen, item);
    if (item.kernel->family != SOFTMAX || item.shape.rows * item.shape.cols < WORTH_THREADS)
        return;
    for (size_t i = 0; i < COUNT(softmax_threads); i++) {
        item.threads = softmax_threads[i];
        if (item.threads <= (size_t)omp_get_num_procs())
            append(chosen, item);
    }
}

/* A hash takes a file's bytes, and the others its f32 values. */
static size_t elements_in_file(const selection *chosen, const bench_kernel *kernel) {
    return chosen->file->file_size / (kernel->family == HASH ? 1 : sizeof(float));
}

static void add_file_case(selection *chosen, bench_case item) {
    const size_t needed = item.shape.rows * item.shape.cols;
    const size_t held = elements_in_file(chosen, item.kernel);
    item.values = chosen->file;
    if (needed == held)
        add_thread_counts(chosen, item);
    else
        LEAVE_OUT(chosen, item.kernel, "%s holds %zu %s, but the shape %s needs %zu",
                  chosen->options->input, held,
                  item.kernel->family == HASH ? "bytes" : "f32 values",
                  bench_shape_label(item.shape).text, needed);
}

static void add_values(selection *chosen, bench_case item, bench_words names) {
    for (size_t i = 0; i < names.count; i++) {
        item.values = bench_values_named(names.at[i]);
        if (bench_takes_values(item.kernel) || strcmp(names.at[i], "uniform") == 0)
            add_thread_counts(chosen, item);
        else
            LEAVE_OUT(chosen, item.kernel, "it makes its own data, and takes no '%s'", names.at[i]);
    }
}

/* `word` is SHAPE or SHAPE/VALUES. */
static void add_shape(selection *chosen, const bench_kernel *kernel, const char *word) {
    bench_words parts = {0};
    bench_words_add(&parts, word, "/");
    if (parts.count != 1 && parts.count != 2)
        errx(EXIT_BAD_USAGE, "expected SHAPE or SHAPE/VALUES, not '%s'", word);
    bench_case item = {kernel, .values = bench_values_named("uniform"), .threads = 1};
    const char *misfit = bench_parse_shape(parts.at[0], kernel, &item.shape);
    if (bench_fixed_size(kernel))
        item.shape = (bench_shape){.rows = 1, .cols = bench_fixed_size(kernel)};

    if (misfit)
        LEAVE_OUT(chosen, kernel, "'%s' will not do: %s", parts.at[0], misfit);
    else if (chosen->file)
        add_file_case(chosen, item);
    else if (parts.count == 2)
        add_values(chosen, item, (bench_words){parts.at + 1, 1});
    else if (chosen->options->values.count)
        add_values(chosen, item, chosen->options->values);
    else
        add_thread_counts(chosen, item);
    bench_words_free(&parts);
}

static bool takes_the_file(selection *chosen, const bench_kernel *kernel) {
    const char *path = chosen->options->input;
    const char *instead = bench_why_not_floats(chosen->file);
    if (kernel->family == HASH)
        return true;
    if (!bench_takes_values(kernel))
        LEAVE_OUT(chosen, kernel, "it makes its own data, and cannot take %s", path);
    else if (instead)
        snprintf(chosen->refusal, sizeof chosen->refusal,
                 "%s is %s. Only BLAKE2b takes any file; the others need raw f32 data, as "
                 "NumPy's a.astype('<f4').tofile(path) writes it",
                 path, instead);
    return bench_takes_values(kernel) && !instead;
}

/* `own_shape` is the text that followed the kernel's name, or empty. */
static void add_kernel(selection *chosen, const bench_kernel *kernel, const char *own_shape) {
    const bench_options *options = chosen->options;
    if (chosen->file && !takes_the_file(chosen, kernel))
        return;
    bench_words fallback = {0};
    bench_add_default_shapes(&fallback, kernel, options->sizes);
    if (*own_shape) {
        add_shape(chosen, kernel, own_shape);
    } else if (chosen->file && !options->shapes.count) {
        const bench_shape one_row = {.rows = 1, .cols = elements_in_file(chosen, kernel)};
        add_shape(chosen, kernel, bench_shape_label(one_row).text);
    } else {
        const bench_words *shapes = options->shapes.count ? &options->shapes : &fallback;
        for (size_t i = 0; i < shapes->count; i++)
            add_shape(chosen, kernel, shapes->at[i]);
    }
    bench_words_free(&fallback);
}

/* Of the kernels that one word stands for, those that cannot run as asked are left out. */
static void add_matches(selection *chosen, const char *word) {
    const size_t length = strcspn(word, "/");
    char *name = allocated(strndup(word, length));
    const bench_kernel *kernel = bench_next_match(name, NULL);
    if (!kernel)
        bench_explain_no_match(name);
    for (; kernel; kernel = bench_next_match(name, kernel))
        add_kernel(chosen, kernel, word[length] ? word + length + 1 : "");
    free(name);
}

static void require_more_than(const selection *chosen, size_t count) {
    if (chosen->cases.count == count)
        errx(EXIT_BAD_USAGE, "%s", chosen->refusal);
}

bench_cases bench_select_cases(const bench_options *options, const bench_values *file) {
    selection chosen = {.options = options, .file = file};
    for (size_t i = 0; i < options->kernels.count; i++) {
        const size_t before = chosen.cases.count;
        add_matches(&chosen, options->kernels.at[i]);
        require_more_than(&chosen, before);
    }
    /* Without a name, a file is numbers: a hash would take any file, and hide a wrong one. */
    for (size_t i = 0; options->kernels.count == 0 && bench_default_kernel_at(i); i++) {
        const bench_kernel *kernel = bench_next_match(bench_default_kernel_at(i), NULL);
        if (!file || kernel->family != HASH)
            add_kernel(&chosen, kernel, "");
    }
    require_more_than(&chosen, 0);
    return chosen.cases;
}
