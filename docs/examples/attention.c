/* One attention layer of a language model on OpenMP threads: a prompt, and then one more token.
 *
 *     cc -fopenmp attention.c $(pkg-config --cflags --libs a64k)
 *
 * It prints the output for each token and head, and then the last token's again, from a call whose
 * keys were divided among the threads. */
#include <a64k.h>

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { HEADS = 4, KV_HEADS = 2, DEPTH = 16, CONTEXT = 256, PROMPT = 9, PIECES = 3 };

static float q[CONTEXT][HEADS][DEPTH], y[CONTEXT][HEADS][DEPTH];
static a64k_f16 k_cache[CONTEXT][KV_HEADS][DEPTH], v_cache[CONTEXT][KV_HEADS][DEPTH];

static void check(a64k_status status) {
    if (status != A64K_OK) {
        fprintf(stderr, "a64k_attention: %s\n", a64k_status_string(status));
        exit(EXIT_FAILURE);
    }
}

/* An array of [tokens][heads][DEPTH], seen as [batch, heads, tokens, DEPTH]. */
static a64k_tensor by_head(void *data, a64k_type type, size_t tokens, size_t heads) {
    const ptrdiff_t size = type == A64K_F32 ? 4 : 2;
    return (a64k_tensor){data,
                         type,
                         4,
                         {1, heads, tokens, DEPTH},
                         {0, DEPTH * size, (ptrdiff_t)heads * DEPTH * size, size}};
}

/* Stands in for the model's projections. */
static void project(size_t token) {
    for (size_t head = 0; head < HEADS; head++)
        for (size_t i = 0; i < DEPTH; i++)
            q[token][head][i] = (float)((3 * token + 5 * head + i) % 7) / 2 - 1;
    for (size_t head = 0; head < KV_HEADS; head++) {
        float k[DEPTH], v[DEPTH];
        for (size_t i = 0; i < DEPTH; i++) {
            k[i] = (float)((token + 2 * head + 3 * i) % 5) - 2;
            v[i] = (float)((7 * token + head + i) % 11);
        }
        a64k_f32_to_f16(k_cache[token][head], k, DEPTH);
        a64k_f32_to_f16(v_cache[token][head], v, DEPTH);
    }
}

/* Each of `count` new tokens attends to itself and to those before it. Threads share the rows. */
static void attend(size_t first, size_t count) {
    for (size_t token = first; token < first + count; token++)
        project(token);
    const a64k_tensor out = by_head(y[first], A64K_F32, count, HEADS);
    const a64k_tensor queries = by_head(q[first], A64K_F32, count, HEADS);
    const a64k_tensor keys = by_head(k_cache, A64K_F16, first + count, KV_HEADS);
    const a64k_tensor values = by_head(v_cache, A64K_F16, first + count, KV_HEADS);
    a64k_attention_options options = a64k_attention_defaults(DEPTH);
    options.causal = true;

    a64k_status status = A64K_OK; /* every part gets the same, so one of them reports it */
#pragma omp parallel
    {
        const a64k_part part = {(size_t)omp_get_thread_num(), (size_t)omp_get_num_threads()};
        const a64k_status own = a64k_attention(&out, &queries, &keys, &values, &options, part);
        if (part.index == 0)
            status = own;
    }
    check(status);
}

/* The same for one token, but threads share the keys, so that none reads what another does. */
static void attend_in_pieces(float merged[HEADS][DEPTH], size_t token) {
    float pieces[PIECES][HEADS][DEPTH], weights[HEADS][PIECES];
    a64k_status statuses[PIECES];
#pragma omp parallel for
    for (size_t piece = 0; piece < PIECES; piece++) {
        const size_t first = (token + 1) * piece / PIECES;
        const size_t count = (token + 1) * (piece + 1) / PIECES - first;
        const a64k_tensor out = by_head(pieces[piece], A64K_F32, 1, HEADS);
        const a64k_tensor query = by_head(q[token], A64K_F32, 1, HEADS);
        const a64k_tensor keys = by_head(k_cache[first], A64K_F16, count, KV_HEADS);
        const a64k_tensor values = by_head(v_cache[first], A64K_F16, count, KV_HEADS);
        const a64k_tensor log_sum = {
            &weights[0][piece], A64K_F32, 4, {1, HEADS, 1, 1}, {0, sizeof weights[0], 0, 0}};
        a64k_attention_options options = a64k_attention_defaults(DEPTH);
        options.log_sum = &log_sum;
        statuses[piece] = a64k_attention(&out, &query, &keys, &values, &options, A64K_WHOLE);
    }
    for (size_t piece = 0; piece < PIECES; piece++)
        check(statuses[piece]);

    a64k_softmax_f32(weights[0], weights[0], HEADS, PIECES);
    for (size_t head = 0; head < HEADS; head++)
        for (size_t i = 0; i < DEPTH; i++) {
            merged[head][i] = 0;
            for (size_t piece = 0; piece < PIECES; piece++)
                merged[head][i] += weights[head][piece] * pieces[piece][head][i];
        }
}

static void print(float token[HEADS][DEPTH]) {
    for (size_t head = 0; head < HEADS; head++)
        for (size_t i = 0; i < DEPTH; i++)
            printf("%.3f%c", token[head][i], i == DEPTH - 1 ? '\n' : ' ');
}

int main(void) {
    float merged[HEADS][DEPTH];
    attend(0, PROMPT);
    attend(PROMPT, 1);
    attend_in_pieces(merged, PROMPT);
    for (size_t token = 0; token <= PROMPT; token++)
        print(y[token]);
    print(merged);
    return EXIT_SUCCESS;
}
