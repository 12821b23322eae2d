/* What ggml's own tests leave out, or try only at sizes beyond QEMU. Each case is computed with
 * a64k, and again by ggml's reference code, and is reported as test-backend-ops does. */
#include "../support/random.h"

#include "ggml-cpu.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ggml_tensor tensor;

enum { CANARY = 4096 };

static struct ggml_context *context;
static random_state generator;
static int failures;

static int below(int limit) {
    return (int)random_below(&generator, (size_t)limit);
}

static tensor *random_tensor(enum ggml_type type, int ne0, int ne1, int ne2, int ne3) {
    tensor *t = ggml_new_tensor_4d(context, type, ne0, ne1, ne2, ne3);
    const int64_t count = ggml_nelements(t);
    float *values = ggml_new_tensor_1d(context, GGML_TYPE_F32, count)->data;
    for (int64_t i = 0; i < count; i++)
        values[i] = (float)random_between(&generator, -2, 2);
    ggml_get_type_traits_cpu(type)->from_float(values, t->data, count);
    return t;
}

/* Returns whether all went well, and nothing was written past the work buffer. */
static bool compute(tensor *node, int threads, bool reference) {
    struct ggml_cgraph *graph = ggml_new_graph_custom(context, 64, false);
    ggml_build_forward_expand(graph, node);
    struct ggml_cplan plan = ggml_graph_plan(graph, threads, NULL);
    uint8_t *work = plan.work_data = malloc(plan.work_size + CANARY);
    GGML_ASSERT(work);
    memset(work, 0xFF, plan.work_size + CANARY); /* NaN in every float type */
    memset(node->data, 0xFF, ggml_nbytes(node));
    plan.use_ref = reference;
    bool sound = ggml_graph_compute(graph, &plan) == GGML_STATUS_SUCCESS;
    for (size_t i = 0; i < CANARY; i++)
        sound &= work[plan.work_size + i] == 0xFF;
    free(work);
    return sound;
}

static void report(const char *name, int number, bool passed) {
    printf("  %s(%d): %s\n", name, number, passed ? "OK" : "FAIL");
    failures += !passed;
    ggml_reset(context);
}

static bool matches_reference(tensor *node, int threads, float tolerance) {
    const int count = (int)ggml_nelements(node);
    float *expected = ggml_new_tensor_1d(context, GGML_TYPE_F32, count)->data;
    bool passed = compute(node, 1, true);
    for (int i = 0; i < count; i++)
        expected[i] = ggml_get_f32_1d(node, i);
    passed &= compute(node, threads, false);
    for (int i = 0; i < count; i++)
        passed &= fabsf(ggml_get_f32_1d(node, i) - expected[i]) <= tolerance;
    return passed;
}

static bool has_reference_bits(tensor *node, int threads) {
    void *expected = ggml_dup_tensor(context, node)->data;
    const bool sound = compute(node, 1, true);
    memcpy(expected, node->data, ggml_nbytes(node));
    return sound && compute(node, threads, false) &&
           !memcmp(expected, node->data, ggml_nbytes(node));
}

#ifdef HAS_KEY_LISTS
/* As llama.cpp's cache makes them: one run, a ring that has wrapped, or runs among other
 * sequences' rows; then padding. Some have gaps, and some are empty. */
static void make_key_list(int32_t *rows, int length, int cells) {
    const int used = below(8) ? length - below(length / 2 + 1) : 0;
    const int longest_run = (int[]){1, 40, 100, cells}[below(4)], gaps = !below(4);
    for (int i = 0, row = below(cells), run = 0, step = 1; i < length; i++, row += step, run--) {
        if (run <= 0) {
            run = longest_run == cells ? cells : 1 + below(longest_run);
            row += below(4);
            step = below(3) ? 1 : 2 + below(3);
        }
        rows[i] = i >= used || (gaps && !below(50)) ? -1 : row % cells;
    }
}
#endif

static tensor *random_cache(enum ggml_type type, int depth, int heads, int cells, int batches) {
    return ggml_permute(context, random_tensor(type, depth, heads, cells, batches), 0, 2, 1, 3);
}

static void test_attention(int number) {
    const enum ggml_type type = (enum ggml_type[]){GGML_TYPE_F16, GGML_TYPE_F32}[!below(4)];
    const int depth = 8 * (1 + below(4)), width = 8 * (1 + below(4)), batches = 1 + !below(4);
    const int kv_heads = 1 + below(3), heads = kv_heads * (int[]){1, 3, 4, 9}[below(4)];
    const int queries = below(2) ? 1 : below(8) ? 2 + below(8) : 70;
    const int keys = 1 + below(queries == 70 ? 100 : 400), threads = 1 + below(12);
    const float max_bias = below(3) ? 0 : 8, softcap = below(3) ? 0 : 3;
    tensor *q = random_cache(GGML_TYPE_F32, depth, heads, queries, batches);
    tensor *mask = random_tensor(GGML_TYPE_F16, keys, queries, below(4) ? 1 : heads, batches);
    tensor *list = NULL, *node;
#ifdef HAS_KEY_LISTS
    if (below(4)) {
        const int cells = keys + below(100);
        list = ggml_new_tensor_2d(context, GGML_TYPE_I32, keys, batches);
        for (int batch = 0; batch < batches; batch++)
            make_key_list((int32_t *)list->data + batch * keys, keys, cells);
        node = ggml_flash_attn_ext_rows(context, q, random_cache(type, depth, kv_heads, cells, 1),
                                        random_cache(type, width, kv_heads, cells, 1), mask, list,
                                        0.25F, max_bias, softcap);
    } else
#endif
        node = ggml_flash_attn_ext(context, q, random_cache(type, depth, kv_heads, keys, batches),
                                   random_cache(type, width, kv_heads, keys, batches), mask, 0.25F,
                                   max_bias, softcap);
    if (!below(3))
        ggml_flash_attn_ext_add_sinks(node, random_tensor(GGML_TYPE_F32, heads, 1, 1, 1));

    const int window = below(3) ? keys : 1 + below(keys), each_batch = keys * queries * mask->ne[2];
    for (int i = 0; i < each_batch * batches; i++) {
        const int key = i % keys, age = keys - queries + i / keys % queries - key;
        if (age < 0 || age >= window ||
            (list && ((int32_t *)list->data)[i / each_batch * keys + key] < 0))
            ggml_set_f32_1d(mask, i, -INFINITY);
    }
    report("attention", number,
           matches_reference(node, threads, type == GGML_TYPE_F16 ? 4e-3F : 1e-4F));
}

/* Long enough to be shared, with a last share that is not whole cache lines. */
static void test_dense_shares(int number) {
    const int count = 1 + below(30000);
    tensor *a = random_tensor(GGML_TYPE_F32, count, 1, 1, 1);
    tensor *b = random_tensor(GGML_TYPE_F32, count, 1, 1, 1);
    tensor *node = number % 2 ? ggml_swiglu_split(context, a, b) : ggml_sub(context, a, b);
    report("dense_shares", number, matches_reference(node, 1 + below(9), 1e-5F));
}

/* One head's slice of a fused projection, with a weight for all rows or for each head. */
static void test_fused_norm(int number) {
    const int cols = 1 + below(200), heads = 1 + below(5), tokens = 1 + below(5);
    tensor *all = random_tensor(GGML_TYPE_F32, cols, heads + below(2), tokens, 1);
    tensor *x = ggml_view_3d(context, all, cols, heads, tokens, all->nb[1], all->nb[2], 0);
    tensor *weight = random_tensor(GGML_TYPE_F32, cols, below(2) ? 1 : heads, 1, 1);
    tensor *norm = ggml_rms_norm(context, x, 1e-5F);
    tensor *node = number % 2 ? ggml_mul(context, norm, weight)
                              : ggml_mul(context, ggml_repeat(context, weight, x), norm);
    report("fused_norm", number, matches_reference(node, 1 + below(5), 1e-5F));
}

static void test_known_cases(void) {
    tensor *node = ggml_scale_bias(context, ggml_new_f32(context, 2), 3, 1);
    report("scale_with_bias", 0, compute(node, 1, false) && ggml_get_f32_1d(node, 0) == 7);

    node = ggml_scale(context, ggml_new_f32(context, -0.0F), 3);
    report("scale_of_minus_zero", 0, has_reference_bits(node, 1));

    node = ggml_soft_max_ext(context, random_tensor(GGML_TYPE_F32, 8, 8, 40, 1),
                             random_tensor(GGML_TYPE_F16, 8, 32, 1, 1), 0.5F, 8);
    report("alibi_with_more_heads_than_keys", 0, matches_reference(node, 4, 1e-6F));

    node = ggml_add(context, random_tensor(GGML_TYPE_Q4_0, 256, 64, 1, 1),
                    random_tensor(GGML_TYPE_F32, 256, 64, 1, 1));
    report("quantised", 0, has_reference_bits(node, 4));

    node = ggml_flash_attn_ext(context, random_tensor(GGML_TYPE_F32, 32, 1, 2, 1),
                               random_tensor(GGML_TYPE_Q8_0, 32, 64, 1, 1),
                               random_tensor(GGML_TYPE_Q8_0, 32, 64, 1, 1), NULL, 0.25F, 0, 0);
    report("quantised", 1, has_reference_bits(node, 4));

    node = ggml_clamp(context, random_tensor(GGML_TYPE_F32, 64, 1, 1, 1), 1, -1);
    report("crossed_bounds", 0, has_reference_bits(node, 1));

    /* ggml's GELU has three digits, so equal bits show that a64k left it alone. */
    node = ggml_gelu(context, random_tensor(GGML_TYPE_F32, 512, 1, 1, 1));
    node->op_params[7] = 1;
    report("unknown_parameter", 0, has_reference_bits(node, 1));
    node = ggml_gelu(context, random_tensor(GGML_TYPE_F32, 512, 1, 1, 1));
    node->src[3] = node->src[0];
    report("unknown_source", 0, has_reference_bits(node, 1));
}

int main(void) {
    context = ggml_init((struct ggml_init_params){.mem_size = 32 << 20});
    test_known_cases();
    for (int number = 0; number < 20; number++) {
        test_dense_shares(number);
        test_fused_norm(number);
    }
    for (int number = 0; number < 200; number++)
        test_attention(number);
    ggml_free(context);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
