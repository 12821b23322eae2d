/* Where ggml's executor enters a64k. a64k.cmake compiles it to call a64k_NAME for each NAME here,
 * and whatever a64k declines goes on to NAME itself. */
#include "glue.h"

#include "ops.h"
#include "traits.h"

#include <stdio.h>

/* Declared by ggml's own prototypes, so that a change to one of them stops the build. */
__typeof__(ggml_cpu_extra_compute_forward) a64k_ggml_cpu_extra_compute_forward;
__typeof__(ggml_cpu_extra_work_size) a64k_ggml_cpu_extra_work_size;

static enum { OFF, ON, LOGGING } mode;

__attribute__((__constructor__)) static void read_environment(void) {
    const char *setting = getenv("A64K_GGML");
    if (!setting || !*setting || !strcmp(setting, "1"))
        mode = ON;
    else if (!strcmp(setting, "log"))
        mode = LOGGING;
    else if (strcmp(setting, "0") != 0)
        fprintf(stderr, "a64k is off: A64K_GGML is \"%s\", not 0, 1 or log\n", setting);
}

/* use_ref asks for ggml's reference code, and a64k's portable C is slower than ggml. */
static bool is_wanted(const ggml_thread *thread) {
    return mode != OFF && !thread->use_ref && a64k_cpu_features();
}

static bool logged(bool taken, const ggml_thread *thread, const ggml_tensor *node,
                   const char *suffix) {
    if (mode == LOGGING && thread->ith == 0)
        fprintf(stderr, "a64k %s %s%s %s\n", taken ? "took" : "declined", ggml_op_desc(node),
                suffix, node->name);
    return taken;
}

static bool compute(const ggml_thread *thread, const ggml_tensor *node) {
    switch (node->op) {
    case GGML_OP_FLASH_ATTN_EXT:
        return a64k_ggml_attention(thread, node);
    case GGML_OP_SOFT_MAX:
        return a64k_ggml_softmax(thread, node);
    case GGML_OP_NORM:
    case GGML_OP_RMS_NORM:
    case GGML_OP_GROUP_NORM:
        return a64k_ggml_norm(thread, node, NULL);
    case GGML_OP_CPY:
    case GGML_OP_CONT:
    case GGML_OP_DUP:
        return a64k_ggml_copy(thread, node);
    default:
        return a64k_ggml_elementwise(thread, node);
    }
}

bool a64k_ggml_cpu_extra_compute_forward(ggml_thread *thread, ggml_tensor *node) {
    return (is_wanted(thread) && logged(compute(thread, node), thread, node, "")) ||
           ggml_cpu_extra_compute_forward(thread, node);
}

/* On false, ggml adds its own needs to *size, so there is room whichever of us computes the node.
 */
bool a64k_ggml_cpu_extra_work_size(int threads, const ggml_tensor *node, size_t *size) {
    if (mode != OFF && node->op == GGML_OP_FLASH_ATTN_EXT)
        *size = a64k_ggml_attention_scratch(node, (size_t)threads);
    return ggml_cpu_extra_work_size(threads, node, size);
}

#ifdef A64K_GGML_FUSES_RMS_NORM
__typeof__(ggml_compute_forward_rms_norm_mul_fused) a64k_ggml_compute_forward_rms_norm_mul_fused;

void a64k_ggml_compute_forward_rms_norm_mul_fused(const ggml_thread *thread, ggml_tensor *norm,
                                                  ggml_tensor *product) {
    if (!is_wanted(thread) || !logged(a64k_ggml_norm(thread, norm, product), thread, norm, "+MUL"))
        ggml_compute_forward_rms_norm_mul_fused(thread, norm, product);
}
#endif
