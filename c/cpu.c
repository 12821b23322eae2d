/* The feature words: the library's only writable state. */
#include "c/cpu_detect.h"
#include "c/dispatch.h"

enum {
    BASELINE = A64K_WITH_ASM ? A64K_CPU_ASIMD : 0,
    FLOOR = A64K_HOSTED ? 0 : BASELINE,
    ASIMD_EXTENSIONS = A64K_CPU_FP16 | A64K_CPU_FHM | A64K_CPU_BF16 | A64K_CPU_SHA3,
    BUILT_IN = (A64K_WITH_ASM ? BASELINE | ASIMD_EXTENSIONS : 0) |
               (A64K_WITH_SVE ? A64K_CPU_SVE | A64K_CPU_SVE2 : 0),
};

unsigned a64k_features_in_use = BASELINE;
static unsigned available; /* 0 until detected or declared */
static unsigned excluded;

static void update_features_in_use(void) {
    unsigned features = ((available | BASELINE) & BUILT_IN & ~excluded) | FLOOR;
    if (!(features & A64K_CPU_FP16))
        features &= ~(unsigned)A64K_CPU_FHM;
    if (!(features & A64K_CPU_SVE))
        features &= ~(unsigned)A64K_CPU_SVE2;
    a64k_features_in_use = features;
}

unsigned a64k_cpu_features(void) {
    return a64k_features_in_use;
}

void a64k_cpu_limit(unsigned mask) {
    excluded = ~mask;
    update_features_in_use();
}

void a64k_cpu_declare(unsigned features) {
    available = features | BASELINE;
    update_features_in_use();
}

#if A64K_WITH_ASM && A64K_HOSTED
/* It sits beside the words so that any link that reads them also runs it. */
__attribute__((constructor(101))) static void detect_at_load(void) {
    if (!available)
        a64k_cpu_declare(a64k_cpu_detect());
}
#endif
