/* The softmax functions: each picks a kernel from its own table. */
#include "c/dispatch.h"
#include "c/rows/methods.h"
#include "c/rows/panel_methods.h"

/* The variants of each type, best first, as X(name, type, variant, the features it needs). */
#define SVE_VARIANT(X, name, type, variant, needs)                                                 \
    A64K_IF_SVE(X(name, type, variant, A64K_CPU_SVE | (needs)))
#define ASIMD_VARIANT(X, name, type, variant, needs)                                               \
    A64K_IF_ASM(X(name, type, variant, A64K_CPU_ASIMD | (needs)))
#define VARIANTS_f32(...) SVE_VARIANT(__VA_ARGS__, sve, 0) ASIMD_VARIANT(__VA_ARGS__, asimd, 0)
#define VARIANTS_bf16(...)                                                                         \
    SVE_VARIANT(__VA_ARGS__, sve_bf16, A64K_CPU_BF16) VARIANTS_f32(__VA_ARGS__)
#define VARIANTS_f16(...)                                                                          \
    SVE_VARIANT(__VA_ARGS__, sve, 0)                                                               \
    ASIMD_VARIANT(__VA_ARGS__, asimd_fp16, A64K_CPU_FP16) ASIMD_VARIANT(__VA_ARGS__, asimd, 0)
#define VARIANTS_any(...)                                                                          \
    SVE_VARIANT(__VA_ARGS__, sve_bf16, A64K_CPU_BF16) VARIANTS_f16(__VA_ARGS__)

#define CHOICE(name, type, variant, needs) A64K_CHOICE(needs, name##_##variant)

#define DENSE_KERNEL(name, type, variant, needs)                                                   \
    static void name##_##variant A64K_SOFTMAX_PARAMETERS(type) {                                   \
        const ptrdiff_t step = (ptrdiff_t)(cols * sizeof *y);                                      \
        a64k_softmax_rows(&a64k_##name##_method_##variant, sizeof *y == 2,                         \
                          (a64k_lines){(char *)y, step}, (a64k_lines){(char *)x, step}, rows,      \
                          cols);                                                                   \
    }

#define DENSE(name, type, TYPE, log)                                                               \
    VARIANTS_##type(DENSE_KERNEL, name, type) void a64k_##name A64K_SOFTMAX_PARAMETERS(type) {     \
        typedef void kernel A64K_SOFTMAX_PARAMETERS(type);                                         \
        static const a64k_choice choices[] = {VARIANTS_##type(CHOICE, name, type)                  \
                                                  A64K_PORTABLE(name)};                            \
        if (rows && cols)                                                                          \
            A64K_RUN(choices, kernel, (y, x, rows, cols));                                         \
    }
A64K_DENSE_SOFTMAXES(DENSE)

#define PANEL_KERNEL(name, type, variant, needs)                                                   \
    static void name##_##variant(const a64k_softmax_job *panel) {                                  \
        a64k_route_panel(&a64k_panel_method_##variant, panel);                                     \
    }
VARIANTS_any(PANEL_KERNEL, softmax_panel, any)

    void a64k_softmax_panel(const a64k_softmax_job *panel) {
    typedef void kernel(const a64k_softmax_job *);
    static const a64k_choice choices[] = {VARIANTS_any(CHOICE, softmax_panel, any)
                                              A64K_PORTABLE(softmax_panel)};
    A64K_RUN(choices, kernel, (panel));
}
