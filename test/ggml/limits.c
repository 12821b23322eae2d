/* ggml's test-backend-ops is compiled to call these two in place of ggml's own, which lets
 * scripts/llama set its threads, and keep it to our operations and to the cases that QEMU can
 * finish. */
#include "ggml-cpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__typeof__(ggml_backend_supports_op) supports_unless_large;
__typeof__(ggml_backend_compare_graph_backend) compare_on_threads;

/* a64k's log of a case must come between the last case's result and its own. */
__attribute__((__constructor__)) static void print_in_order(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

static long setting(const char *name) {
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

/* In elements made and compared, each of which takes as long as some tens of multiplications. */
static int64_t cost_of(const struct ggml_tensor *t) {
    enum { MULTIPLICATIONS = 32, QUANTISED = 8 };
    const int64_t elements = ggml_nelements(t);
    if (t->op == GGML_OP_FLASH_ATTN_EXT) {
        const int64_t keys = (t->src[3] ? t->src[3]->ne[0] : t->src[1]->ne[1]);
        return (elements + ggml_nelements(t->src[0])) * keys / MULTIPLICATIONS;
    }
    if (t->op == GGML_OP_MUL_MAT || t->op == GGML_OP_MUL_MAT_ID)
        return elements * t->src[0]->ne[0] / MULTIPLICATIONS;
    return ggml_is_quantized(t->type) ? elements * QUANTISED : elements;
}

/* The program's own filter compiles a regular expression for each name and case, which takes
 * minutes under QEMU. */
static bool is_wanted(const struct ggml_tensor *t) {
    char name[GGML_MAX_NAME];
    snprintf(name, sizeof name, " %s ", ggml_op_desc(t));
    const char *wanted = getenv("A64K_TEST_OPERATIONS");
    return !wanted || strstr(wanted, name) || strstr(" NONE VIEW RESHAPE PERMUTE TRANSPOSE ", name);
}

bool supports_unless_large(ggml_backend_t backend, const struct ggml_tensor *t) {
    if (!is_wanted(t)) {
        puts("not wanted");
        return false;
    }
    const long largest = setting("A64K_TEST_LARGEST");
    if (largest && cost_of(t) > largest) {
        puts("too large");
        return false;
    }
    return ggml_backend_supports_op(backend, t);
}

bool compare_on_threads(ggml_backend_t tested, ggml_backend_t reference, struct ggml_cgraph *graph,
                        ggml_backend_eval_callback compare, void *context,
                        const struct ggml_tensor *const *nodes, size_t count) {
    ggml_backend_cpu_set_n_threads(reference, 1);
    ggml_backend_cpu_set_n_threads(tested, (int)setting("A64K_TEST_THREADS"));
    return ggml_backend_compare_graph_backend(tested, reference, graph, compare, context, nodes,
                                              count);
}
