#include "shape.h"

#include "exit.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MOST_ELEMENTS 0x1p40
#define TIMES "\xc3\x97" /* the multiplication sign */

enum { DEEPEST_HEAD = 1024, DEPTH_PER_ELEMENT = 16 };

/* A space ends a shape only where another begins. */
void bench_add_shapes(bench_words *shapes, const char *list) {
    char *tidy = allocated(calloc(strlen(list) + 1, 1));
    char *end = tidy;
    for (; *list; list++)
        if (*list != ' ' ||
            (isdigit((unsigned char)list[1]) && end > tidy && !strchr("xX*" TIMES, end[-1])))
            *end++ = *list;
    bench_words_add(shapes, tidy, ", ");
    free(tidy);
}

/* 4096, 4_096, 4k, 4KiB, 2^12 or 1e6. Anything else gives 0. */
static double parse_extent(char *text, bool *in_bytes) {
    static const char prefixes[] = "kmg";
    for (char *mark = NULL; (mark = strchr(text, '_'));)
        memmove(mark, mark + 1, strlen(mark));
    if (!isdigit((unsigned char)*text))
        return 0;
    if (text[0] == '0' && strlen(text) == 3 && isdigit((unsigned char)text[1]))
        errx(EXIT_BAD_USAGE, "a comma before '%s' starts another shape; write 4096, not 4,096",
             text);
    double extent = strtod(text, &text);
    if (*text == '^' && isdigit((unsigned char)text[1]))
        extent = pow(extent, strtod(text + 1, &text));
    const char *prefix = *text ? strchr(prefixes, *text) : NULL;
    if (prefix) {
        extent = ldexp(extent, 10 * (int)(prefix - prefixes + 1));
        text += text[1] == 'i' ? 2 : 1;
    }
    const bool bytes = strcmp(text, "b") == 0 || strcmp(text, "bytes") == 0;
    *in_bytes |= bytes;
    return (bytes || !*text) && extent == floor(extent) ? extent : 0;
}

static size_t parse_extents(const char *word, size_t extents[A64K_MAX_RANK], bool *in_bytes) {
    bench_words parts = {0};
    char *bare = allocated(strdup(word));
    for (char *bracket = NULL; (bracket = strpbrk(bare, "[]()"));)
        *bracket = ' ';
    bench_words_add(&parts, bare, "x*, " TIMES);
    const bool dangles = strchr("x*", *word) || strchr("x*", word[strlen(word) - 1]) ||
                         strstr(word, "xx") || strstr(word, "**");
    free(bare);

    const size_t rank = parts.count;
    double elements = dangles || rank == 0 || rank > A64K_MAX_RANK ? 0 : 1;
    for (size_t i = 0; i < rank && elements > 0; i++) {
        const double extent = parse_extent(parts.at[i], in_bytes);
        if ((elements *= extent) > MOST_ELEMENTS)
            errx(EXIT_BAD_USAGE, "the shape %s has too many elements", word);
        extents[i] = (size_t)extent;
    }
    if (elements == 0)
        errx(EXIT_BAD_USAGE,
             "a shape is N or ROWSxCOLS, in up to %d whole numbers from 1, such as 32x4k; not '%s'",
             A64K_MAX_RANK, word);
    bench_words_free(&parts);
    return rank;
}

static bench_shape attention_shape(size_t kv_heads, size_t group, size_t queries, size_t keys,
                                   size_t depth) {
    return (bench_shape){kv_heads * group * queries, depth, kv_heads, group, queries, keys};
}

const char *bench_parse_shape(const char *word, const bench_kernel *kernel, bench_shape *shape) {
    size_t extents[A64K_MAX_RANK] = {0};
    bool in_bytes = false;
    const size_t rank = parse_extents(word, extents, &in_bytes);
    if (in_bytes && kernel->in != A64K_S8 && kernel->in != A64K_U8)
        return "its shape counts elements, not bytes";

    if (kernel->family == ATTENTION) {
        if (rank != 4 && rank != 5)
            return "its shape is [KV_HEADSx]GROUPxQUERIESxKEYSxDEPTH, such as 8x4x1x4kx128";
        const size_t *last = extents + rank - 4;
        *shape = attention_shape(rank == 5 ? extents[0] : 1, last[0], last[1], last[2], last[3]);
        return shape->cols > DEEPEST_HEAD ? "the last extent, its depth, is at most 1024" : NULL;
    }
    *shape = (bench_shape){.rows = 1, .cols = extents[rank - 1]};
    for (size_t i = 0; i + 1 < rank; i++)
        shape->rows *= extents[i];
    return NULL;
}

bench_label bench_shape_label(bench_shape shape) {
    bench_label label;
    int used = 0;
    if (shape.kv_heads > 1)
        used = snprintf(label.text, sizeof label.text, "%zux", shape.kv_heads);
    if (shape.keys)
        used += snprintf(label.text + used, sizeof label.text - used, "%zux%zux%zux", shape.group,
                         shape.queries, shape.keys);
    else if (shape.rows > 1)
        used = snprintf(label.text, sizeof label.text, "%zux", shape.rows);
    snprintf(label.text + used, sizeof label.text - used, "%zu", shape.cols);
    return label;
}

static size_t cut(size_t extent, size_t cost_of_each, size_t budget) {
    const size_t affordable = budget > cost_of_each ? budget / cost_of_each : 1;
    return extent < affordable ? extent : affordable;
}

bench_shape bench_sample(bench_shape shape, const bench_kernel *kernel, size_t elements) {
    const bench_family family = kernel->family;
    if (family == ATTENTION) {
        const size_t key = shape.group * (shape.cols / DEPTH_PER_ELEMENT + 1);
        const size_t query = shape.keys * key;
        return attention_shape(cut(shape.kv_heads, shape.queries * query, elements), shape.group,
                               cut(shape.queries, query, elements), cut(shape.keys, key, elements),
                               shape.cols);
    }
    shape.rows = cut(shape.rows, shape.cols, elements);
    if (family != SOFTMAX && family != SOFTMAX_STEP && family != NORM)
        shape.cols = cut(shape.cols, 1, elements);
    return shape;
}
