#include "words.h"

#include "exit.h"
#include "kernels.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static size_t word_length(const char *text, const char *separators) {
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || !strchr(separators, text[length])); length++)
        depth += !!strchr("([", text[length]) - !!strchr(")]", text[length]);
    return length;
}

void bench_words_add(bench_words *words, const char *text, const char *separators) {
    while (*(text += strspn(text, separators))) {
        const size_t length = word_length(text, separators);
        char *word = allocated(strndup(text, length));
        for (char *letter = word; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        words->at = allocated(realloc(words->at, (words->count + 1) * sizeof *words->at));
        words->at[words->count++] = word;
        text += length;
    }
}

void bench_words_free(bench_words *words) {
    for (size_t i = 0; i < words->count; i++)
        free(words->at[i]);
    free(words->at);
    *words = (bench_words){0};
}

size_t bench_parse_choice(const char *what, const char *word, const char *(*name_at)(size_t)) {
    char names[256] = "";
    for (size_t i = 0; name_at(i); i++) {
        if (strcasecmp(name_at(i), word) == 0)
            return i;
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", name_at(i));
    }
    errx(EXIT_BAD_USAGE, "unknown %s '%s'; choose from %s", what, word, names);
}

size_t bench_parse_count(const char *what, const char *word, size_t largest) {
    char *rest = NULL;
    const unsigned long long count = strtoull(word, &rest, 10);
    if (!isdigit((unsigned char)*word) || count == 0 || count > largest || *rest)
        errx(EXIT_BAD_USAGE, "%s must be a whole number from 1 to %zu, not '%s'", what, largest,
             word);
    return count;
}

/* A label shows the first name of each bit. */
static const struct {
    const char *name;
    unsigned bits;
} features[] = {
    {"asimd", A64K_CPU_ASIMD}, {"fp16", A64K_CPU_FP16},  {"fhm", A64K_CPU_FHM},
    {"bf16", A64K_CPU_BF16},   {"sha3", A64K_CPU_SHA3},  {"sve", A64K_CPU_SVE},
    {"sve2", A64K_CPU_SVE2},   {"neon", A64K_CPU_ASIMD},
};

static const char *feature_name_at(size_t index) {
    return index < COUNT(features) ? features[index].name : NULL;
}

unsigned bench_parse_features(const char *word) {
    bench_words names = {0};
    bench_words_add(&names, word, "+");
    unsigned bits = 0;
    for (size_t i = 0; i < names.count; i++)
        bits |= features[bench_parse_choice("CPU feature", names.at[i], feature_name_at)].bits;
    bench_words_free(&names);
    return bits;
}

bench_label bench_features_label(unsigned bits) {
    bench_label label = {"portable"};
    int used = 0;
    for (size_t i = 0; i < COUNT(features); bits &= ~features[i++].bits)
        if (bits & features[i].bits)
            used += snprintf(label.text + used, sizeof label.text - used, "%s%s", used ? "+" : "",
                             features[i].name);
    return label;
}
