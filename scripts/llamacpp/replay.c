/* Runs each step of the files that `drive capture` wrote on one of ggml's threads, between the
 * marks that scripts/model looks for.
 *
 * It prints a line for each marked region: the file's number, the step's name, its count, and a
 * weight. A step's cycles are the weighted sum of its regions'. The first region is an empty graph.
 */
#include "../../test/bench/marks.h"
#include "capture.h"

#include "ggml-cpu.h"
#include <a64k.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MULTIPLICATIONS = 1 << 21, /* a larger product is run in part */
    ROW_GROUP = 16,                 /* of a matrix: a multiple of every kernel's */
    MOST_FILLED_BYTES = 1 << 24,
    PATTERN = 4099 /* prime, so that no two rows are alike */
};

static struct ggml_threadpool *pool;
static int file_number;

static void *allocate(size_t size) {
    static char *arena, *end; /* fresh pages, since even clearing them would be traced */
    size = GGML_PAD(size, 128);
    if (size > (size_t)(end - arena)) {
        const size_t block = size + MOST_FILLED_BYTES;
        char *start = calloc(block, 1);
        GGML_ASSERT(start);
        arena = (char *)GGML_PAD((uintptr_t)start, 128), end = start + block;
    }
    return (arena += size) - size;
}

/* With values in (-2, 2), which are densest at 0. */
static void fill(struct ggml_tensor *t) {
    static float patterns[GGML_TYPE_COUNT][PATTERN];
    static bool made[GGML_TYPE_COUNT];
    if (!made[t->type]) {
        float values[PATTERN];
        uint32_t state = 1;
        for (int i = 0; i < PATTERN; i++) {
            state = state * 1664525 + 1013904223;
            values[i] = (float)((state >> 24) + (state >> 16 & 255)) / 128 - 1.99F;
        }
        ggml_get_type_traits_cpu(t->type)->from_float(values, patterns[t->type], PATTERN);
        made[t->type] = true;
    }
    const size_t size = ggml_nbytes(t), period = PATTERN * ggml_type_size(t->type);
    for (size_t at = 0; at < size; at += period)
        memcpy((char *)t->data + at, patterns[t->type], size - at < period ? size - at : period);
}

static struct ggml_tensor *make(struct ggml_context *context, const operand *o, void *input) {
    if (o->role == ABSENT)
        return NULL;
    struct ggml_tensor *t = ggml_new_tensor(context, o->type, GGML_MAX_DIMS, o->ne);
    memcpy(t->nb, o->nb, sizeof t->nb);
    t->data = input ? input : allocate(ggml_nbytes(t));
    return t;
}

static bool is_filled(const struct ggml_tensor *t) {
    return (t->type == GGML_TYPE_F32 || t->type == GGML_TYPE_F16 || t->type == GGML_TYPE_BF16) &&
           ggml_nbytes(t) <= MOST_FILLED_BYTES;
}

/* As llama.cpp does, this puts a matrix in the first of the CPU's repacking buffers that takes it.
 */
static void repack(struct ggml_tensor *product) {
    ggml_backend_reg_t cpu = ggml_backend_cpu_reg();
    ggml_backend_dev_t device = ggml_backend_reg_dev_get(cpu, 0);
    const ggml_backend_dev_get_extra_bufts_t extra_types =
        (ggml_backend_dev_get_extra_bufts_t)ggml_backend_reg_get_proc_address(
            cpu, "ggml_backend_dev_get_extra_bufts");
    struct ggml_tensor *matrix = product->src[0];
    for (ggml_backend_buffer_type_t *type = extra_types(device); *type; type++) {
        const struct ggml_tensor plain = *matrix;
        ggml_backend_buffer_t buffer =
            ggml_backend_buft_alloc_buffer(*type, ggml_backend_buft_get_alloc_size(*type, matrix));
        matrix->data = NULL;
        ggml_backend_tensor_alloc(buffer, matrix, ggml_backend_buffer_get_base(buffer));
        if (ggml_backend_dev_supports_op(device, product))
            return;
        *matrix = plain;
        ggml_backend_buffer_free(buffer);
    }
}

static void compute(struct ggml_cgraph *graph) {
    uint8_t *work = allocate(ggml_graph_plan(graph, 1, pool).work_size);
    BENCH_BEGIN();
    struct ggml_cplan plan = ggml_graph_plan(graph, 1, pool);
    plan.work_data = work;
    const enum ggml_status status = ggml_graph_compute(graph, &plan);
    BENCH_END();
    GGML_ASSERT(status == GGML_STATUS_SUCCESS);
}

static struct ggml_context *new_context(void) {
    return ggml_init((struct ggml_init_params){.mem_size = 1 << 20, .no_alloc = true});
}

static void print_shape(const operand *o) {
    printf(" %s[", ggml_type_name(o->type));
    int rank = GGML_MAX_DIMS;
    while (rank > 1 && o->ne[rank - 1] == 1)
        rank--;
    for (int i = 0; i < rank; i++)
        printf("%lld%c", (long long)o->ne[i], i + 1 < rank ? ',' : ']');
}

static void run(const step *whole, const step *part, void *const *inputs, double weight) {
    struct ggml_context *context = new_context();
    struct ggml_tensor *node = make(context, &part->result, NULL), *last = node;
    node->op = part->op;
    memcpy(node->op_params, part->parameters, sizeof node->op_params);
    for (int i = 0; i < GGML_MAX_SRC; i++) {
        node->src[i] = make(context, &part->sources[i], inputs[i]);
        if (node->src[i] && !inputs[i] && is_filled(node->src[i]))
            fill(node->src[i]);
    }
    if (part->sources[0].role == WEIGHT &&
        (node->op == GGML_OP_MUL_MAT || node->op == GGML_OP_MUL_MAT_ID))
        repack(node);
    if (part->factor.role != ABSENT) {
        last = ggml_mul(context, node, make(context, &part->factor, NULL));
        last->data = node->data;
        fill(last->src[1]);
    }
    struct ggml_cgraph *graph = ggml_new_graph_custom(context, 32, false);
    ggml_build_forward_expand(graph, last);
    compute(graph);

    printf("%d\t%s%s", file_number, ggml_op_desc(node), last == node ? "" : "+MUL");
    for (int i = 0; i < 2 && whole->sources[i].role != ABSENT; i++)
        print_shape(&whole->sources[i]);
    printf("\t%d\t%f\n", whole->count, weight);
    ggml_free(context);
}

static void resize(operand *dense, int dimension, int64_t extent) {
    for (int i = dimension + 1; i < GGML_MAX_DIMS; i++)
        dense->nb[i] = dense->nb[i] / (size_t)dense->ne[dimension] * (size_t)extent;
    dense->ne[dimension] = extent;
}

/* A product's cycles are linear in the matrix's rows, so two cuts of it give the whole. */
static void run_product(const step *s, void *const *inputs) {
    const int64_t rows = s->result.ne[0];
    const int64_t each = s->sources[0].ne[0] * s->result.ne[1] * s->result.ne[2] * s->result.ne[3];
    const int64_t fitting = MOST_MULTIPLICATIONS / each / ROW_GROUP * ROW_GROUP;
    const int64_t cuts[2] = {ROW_GROUP, fitting > 4 * ROW_GROUP ? fitting : 4 * ROW_GROUP};
    if (rows <= cuts[1]) {
        run(s, s, inputs, 1);
        return;
    }
    const double beyond = (double)(rows - cuts[0]) / (double)(cuts[1] - cuts[0]);
    for (int i = 0; i < 2; i++) {
        step part = *s;
        resize(&part.sources[0], 1, cuts[i]);
        resize(&part.result, 0, cuts[i]);
        run(s, &part, inputs, i ? beyond : 1 - beyond);
    }
}

/* One kv head, and the heads that read it, stand for all. */
static void run_attention(const step *s, void *const *inputs) {
    step part = *s;
    operand *q = &part.sources[0], *k = &part.sources[1], *v = &part.sources[2];
    const int64_t kv_heads = k->ne[2];
    q->ne[2] /= kv_heads, k->ne[2] = v->ne[2] = 1;
    resize(&part.result, 1, q->ne[2]);
    run(s, &part, inputs, (double)kv_heads);
}

static void replay(FILE *file) {
    for (step s; fread(&s, sizeof s, 1, file);) {
        void *inputs[GGML_MAX_SRC] = {0};
        struct ggml_context *context = new_context();
        for (int i = 0; i < GGML_MAX_SRC; i++)
            if (s.sources[i].role == INPUT) {
                const struct ggml_tensor *t = make(context, &s.sources[i], NULL);
                GGML_ASSERT(fread(inputs[i] = t->data, ggml_nbytes(t), 1, file));
            }
        ggml_free(context);
        if ((s.op == GGML_OP_MUL_MAT || s.op == GGML_OP_MUL_MAT_ID) && s.sources[0].role == WEIGHT)
            run_product(&s, inputs);
        else if (s.op == GGML_OP_FLASH_ATTN_EXT)
            run_attention(&s, inputs);
        else
            run(&s, &s, inputs, 1);
    }
}

int main(int argc, char **argv) {
    const char *lacks = getenv("CORE_LACKS"); /* what QEMU's CPU has and the core does not */
    if (lacks && !strcmp(lacks, "sve2"))
        a64k_cpu_limit(~(unsigned)A64K_CPU_SVE2);
    ggml_cpu_init();
    struct ggml_threadpool_params one_thread = ggml_threadpool_params_default(1);
    pool = ggml_threadpool_new(&one_thread);
    struct ggml_cgraph *empty = ggml_new_graph_custom(new_context(), 32, false);
    ggml_graph_compute(empty, (struct ggml_cplan[]){ggml_graph_plan(empty, 1, pool)});
    compute(empty);
    for (file_number = 0; file_number + 1 < argc; file_number++) {
        FILE *file = fopen(argv[file_number + 1], "rb");
        GGML_ASSERT(file);
        replay(file);
        fclose(file);
    }
    return EXIT_SUCCESS;
}
