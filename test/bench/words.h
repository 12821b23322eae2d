/* The values that options take: lists, numbers and feature sets. A bad one ends the program with
 * a message. */
#ifndef BENCH_WORDS_H
#define BENCH_WORDS_H

#include <stddef.h>

typedef struct {
    char **at;
    size_t count;
} bench_words;

/* Appends the lower-cased words of `text`, split at any of `separators` outside brackets. */
void bench_words_add(bench_words *words, const char *text, const char *separators);
void bench_words_free(bench_words *words);

/* The index of `word` among the names that `name_at` gives before its first null. */
size_t bench_parse_choice(const char *what, const char *word, const char *(*name_at)(size_t));

size_t bench_parse_count(const char *what, const char *word, size_t largest);

typedef struct {
    char text[96];
} bench_label;

/* A64K_CPU_ bits from names joined by '+', and back. */
unsigned bench_parse_features(const char *word);
bench_label bench_features_label(unsigned bits);

#endif
