#include "names.h"

#include "exit.h"
#include "family.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { MOST_SUGGESTIONS = 12, SHORTEST_LIKENESS = 3 };

/* Applied in order, to any part of a word that has lost its punctuation. */
/* clang-format off */
static const char *const respellings[][2] = {
    {"a64k", ""}, {"float", "f"}, {"fp", "f"}, {"uint8", "u8"}, {"int8", "s8"}, {"i8", "s8"},
    {"lookupu8", "lookup"}, {"lookups8", "lookup"}, {"gelutanh", "gelu"}, {"quickgelu", "geluquick"},
    {"flashattention", "attention"}, {"sdpa", "attention"}, {"blake2b512", "blake2b"},
};

/* Whole words, for functions that are timed as a part of another kernel. */
static const char *const synonyms[][2] = {
    {"swish", "silu"}, {"blake2", "blake2b"}, {"blake2bverify", "blake2bverified"},
    {"blake2binit", "blake2bstreamed"}, {"blake2bupdate", "blake2bstreamed"},
    {"blake2bfinal", "blake2bstreamed"}, {"blake2bpinit", "blake2bpstreamed"},
    {"blake2bpupdate", "blake2bpstreamed"}, {"blake2bpfinal", "blake2bpstreamed"},
};
/* clang-format on */

static bench_label letters_of(const char *first, const char *second) {
    bench_label joined;
    snprintf(joined.text, sizeof joined.text, "%s%s", first, second);
    char *end = joined.text;
    for (const char *letter = joined.text; *letter; letter++)
        if (!strchr("_-.()", *letter))
            *end++ = *letter;
    *end = '\0';
    return joined;
}

static bench_label respelt(const char *word) {
    bench_label label = letters_of(word, "");
    for (size_t i = 0; i < COUNT(respellings); i++) {
        char *found = NULL;
        while ((found = strstr(label.text, respellings[i][0]))) {
            const bench_label rest =
                letters_of(respellings[i][1], found + strlen(respellings[i][0]));
            *found = '\0';
            label = letters_of(label.text, rest.text);
        }
    }
    for (size_t i = 0; i < COUNT(synonyms); i++)
        if (strcmp(label.text, synonyms[i][0]) == 0)
            return letters_of(synonyms[i][1], "");
    return label;
}

static bool is_glob_of(const bench_kernel *kernel, const char *word) {
    static const char prefix[] = "a64k_";
    const bool prefixed = strncmp(word, prefix, strlen(prefix)) == 0;
    return fnmatch(prefixed ? word + strlen(prefix) : word, kernel->name, 0) == 0;
}

/* A family's name stands for its tensor call, where it has one: "unary" for a64k_unary. */
static bool is_family_of(const bench_kernel *kernel, const char *letters) {
    const bool has_tensor_layout = kernel->dense && bench_takes_parts(kernel);
    return kernel->family != SOFTMAX && kernel->layout == (has_tensor_layout ? TENSOR : DENSE) &&
           strcmp(letters, bench_family_name(kernel->family)) == 0;
}

static bool is_spelling_of(const bench_kernel *kernel, const char *letters) {
    const char *layout = kernel->layout == DENSE ? "" : bench_layout_name(kernel->layout);
    return strcmp(letters, letters_of(kernel->name, "").text) == 0 ||
           strcmp(letters, letters_of(kernel->function, layout).text) == 0 ||
           is_family_of(kernel, letters);
}

const bench_kernel *bench_next_match(const char *word, const bench_kernel *previous) {
    const bench_kernel *kernel = NULL;
    /* The model traces this search, so an exact name takes a short cut. */
    for (size_t i = 0; (kernel = bench_kernel_at(i)); i++)
        if (strcmp(word, kernel->name) == 0)
            return previous ? NULL : kernel;
    const bench_label letters = respelt(word);
    const size_t first = previous ? (size_t)(previous - bench_kernel_at(0)) + 1 : 0;
    for (size_t i = first; (kernel = bench_kernel_at(i)); i++)
        if (is_glob_of(kernel, word) || is_spelling_of(kernel, letters.text))
            break;
    return kernel;
}

static size_t likeness(const bench_kernel *kernel, const char *letters) {
    const bench_label name = letters_of(kernel->name, "");
    size_t length = 0;
    while (letters[length] && letters[length] == name.text[length])
        length++;
    return length;
}

/* The kernels that begin most like the word. Layouts are shown only to a word that has one. */
static void suggest(const char *word, char *text, size_t size) {
    const bench_label letters = respelt(word);
    size_t best = SHORTEST_LIKENESS;
    size_t shown = 0;
    const bench_kernel *kernel = NULL;
    for (size_t i = 0; (kernel = bench_kernel_at(i)); i++) {
        const size_t length = likeness(kernel, letters.text);
        if (length < best || (kernel->layout != DENSE && !strchr(word, '.')))
            continue;
        if (length > best)
            shown = 0;
        best = length;
        const size_t used = shown ? strlen(text) : 0;
        if (shown++ < MOST_SUGGESTIONS)
            snprintf(text + used, size - used, "%s%s", used ? ", " : "; the nearest are ",
                     kernel->name);
    }
}

void bench_explain_no_match(const char *word) {
    if (isdigit((unsigned char)*word))
        errx(EXIT_BAD_USAGE, "'%s' is a shape, not a kernel: write KERNEL/%s or --shape %s", word,
             word, word);
    char nearest[512] = "";
    suggest(word, nearest, sizeof nearest);
    errx(EXIT_BAD_USAGE, "no kernel matches '%s'%s; --list '*' names all that are timed", word,
         nearest);
}
