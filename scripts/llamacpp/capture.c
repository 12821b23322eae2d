#include "capture.h"

#include "ggml-backend.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NODES = 1 << 16, MOST_STEPS = 1 << 10 };

static const struct ggml_tensor *nodes[MOST_NODES];
static int node_count;

void capture_node(const struct ggml_tensor *node) {
    const enum ggml_op op = node->op;
    if (!(node->flags & GGML_TENSOR_FLAG_COMPUTE) || ggml_is_empty(node) || op == GGML_OP_NONE ||
        op == GGML_OP_VIEW || op == GGML_OP_RESHAPE || op == GGML_OP_PERMUTE ||
        op == GGML_OP_TRANSPOSE)
        return;
    GGML_ASSERT(node_count < MOST_NODES);
    nodes[node_count++] = node;
}

static void describe(operand *o, const struct ggml_tensor *t) {
    if (!t)
        return;
    const struct ggml_tensor *base = t->view_src ? t->view_src : t;
    if (base->flags & GGML_TENSOR_FLAG_INPUT)
        o->role = INPUT;
    else if (t->buffer &&
             ggml_backend_buffer_get_usage(t->buffer) == GGML_BACKEND_BUFFER_USAGE_WEIGHTS)
        o->role = WEIGHT;
    else
        o->role = COMPUTED;
    o->type = t->type;
    memcpy(o->ne, t->ne, sizeof o->ne);
    memcpy(o->nb, t->nb, sizeof o->nb);
}

/* Returns how many nodes the step stands for. */
static int describe_step(step *s, int index) {
    const struct ggml_tensor *node = nodes[index];
    const struct ggml_tensor *next = index + 1 < node_count ? nodes[index + 1] : NULL;
    memset(s, 0, sizeof *s);
    s->op = node->op;
    memcpy(s->parameters, node->op_params, sizeof s->parameters);
    describe(&s->result, node);
    for (int i = 0; i < GGML_MAX_SRC; i++)
        describe(&s->sources[i], node->src[i]);
    if (node->op != GGML_OP_RMS_NORM || !next || next->op != GGML_OP_MUL || next->src[0] != node)
        return 1;
    describe(&s->factor, next->src[1]);
    return 2;
}

static bool are_alike(const step *a, const step *b) {
    const size_t start = offsetof(step, op);
    return !memcmp((const char *)a + start, (const char *)b + start, sizeof *a - start);
}

void write_capture(const char *path, int more_layers) {
    static step steps[MOST_STEPS];
    const struct ggml_tensor *examples[MOST_STEPS];
    int step_count = 0, attentions = 0;
    for (int index = 0; index < node_count;) {
        GGML_ASSERT(step_count < MOST_STEPS);
        examples[step_count] = nodes[index];
        attentions += nodes[index]->op == GGML_OP_FLASH_ATTN_EXT;
        index += describe_step(&steps[step_count], index);
        int match = 0;
        while (!are_alike(&steps[match], &steps[step_count]))
            match++;
        step_count += match == step_count;
        /* One layer's worth of nodes lies between the first attention and the second. */
        steps[match].count += 1 + (attentions == 1 ? more_layers : 0);
    }

    FILE *file = fopen(path, "wb");
    GGML_ASSERT(file);
    for (int i = 0; i < step_count; i++) {
        fwrite(&steps[i], sizeof(step), 1, file);
        for (int j = 0; j < GGML_MAX_SRC; j++)
            if (steps[i].sources[j].role == INPUT)
                fwrite(examples[i]->src[j]->data, ggml_nbytes(examples[i]->src[j]), 1, file);
    }
    GGML_ASSERT(!ferror(file) && fclose(file) == 0);
}
