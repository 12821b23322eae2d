#include "test/support/cpu.h"

#ifdef __linux__
#include <sys/prctl.h>
#endif
#ifdef __x86_64__
#include <pmmintrin.h>
#endif

bool limit_to_next_subset(unsigned *features, unsigned among) {
    for (; *features <= ALL_FEATURES; ++*features) {
        const bool possible = *features == 0 || (*features & A64K_CPU_ASIMD);
        a64k_cpu_limit(*features & (among | A64K_CPU_ASIMD));
        if (possible && a64k_cpu_features() == *features)
            return true;
    }
    a64k_cpu_limit(~0u);
    return false;
}

void set_flush_to_zero(bool on) {
#if defined(__aarch64__)
    const uint64_t fz_and_fz16 = 1 << 24 | 1 << 19;
    __asm__ volatile("msr fpcr, %0" : : "r"(on ? fz_and_fz16 : 0) : "memory");
#elif defined(__x86_64__)
    _MM_SET_FLUSH_ZERO_MODE(on ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
    _MM_SET_DENORMALS_ZERO_MODE(on ? _MM_DENORMALS_ZERO_ON : _MM_DENORMALS_ZERO_OFF);
#else
    (void)on;
#endif
}

#ifdef __linux__
static size_t length_in(int prctl_result) {
    return prctl_result < 0 ? 0 : prctl_result & PR_SVE_VL_LEN_MASK;
}

size_t sve_bytes(void) {
    return length_in(prctl(PR_SVE_GET_VL, 0, 0, 0, 0));
}

size_t set_sve_bytes(size_t bytes) {
    return length_in(prctl(PR_SVE_SET_VL, bytes, 0, 0, 0));
}
#else
size_t sve_bytes(void) {
    return 0;
}

size_t set_sve_bytes(size_t bytes) {
    (void)bytes;
    return 0;
}
#endif
