/* Asks the operating system what the CPU has. */
#include "c/cpu_detect.h"

#if A64K_WITH_ASM && A64K_HOSTED
#if defined(__linux__) || defined(__FreeBSD__) || defined(__OpenBSD__)

#include <sys/auxv.h>

/* Linux's values, which the BSDs share, for C libraries whose headers predate them. */
#ifndef AT_HWCAP2
#define AT_HWCAP2 26
#endif
#ifndef HWCAP_ASIMDHP
#define HWCAP_ASIMDHP (1UL << 10)
#endif
#ifndef HWCAP_SHA3
#define HWCAP_SHA3 (1UL << 17)
#endif
#ifndef HWCAP_SVE
#define HWCAP_SVE (1UL << 22)
#endif
#ifndef HWCAP_ASIMDFHM
#define HWCAP_ASIMDFHM (1UL << 23)
#endif
#ifndef HWCAP2_SVE2
#define HWCAP2_SVE2 (1UL << 1)
#endif
#ifndef HWCAP2_BF16
#define HWCAP2_BF16 (1UL << 14)
#endif

/* An entry of the auxiliary vector, or 0 if the kernel gives none. */
static unsigned long auxiliary_entry(int type) {
#ifdef __linux__
    return getauxval(type);
#else
    unsigned long value;
    return elf_aux_info(type, &value, sizeof value) == 0 ? value : 0;
#endif
}

unsigned a64k_cpu_detect(void) {
    const unsigned long hwcap = auxiliary_entry(AT_HWCAP);
    const unsigned long hwcap2 = auxiliary_entry(AT_HWCAP2);
    return (hwcap & HWCAP_ASIMDHP ? A64K_CPU_FP16 : 0) | (hwcap & HWCAP_SHA3 ? A64K_CPU_SHA3 : 0) |
           (hwcap & HWCAP_SVE ? A64K_CPU_SVE : 0) | (hwcap2 & HWCAP2_SVE2 ? A64K_CPU_SVE2 : 0) |
           (hwcap2 & HWCAP2_BF16 ? A64K_CPU_BF16 : 0) | (hwcap & HWCAP_ASIMDFHM ? A64K_CPU_FHM : 0);
}

#elif defined(__APPLE__)

#include <sys/sysctl.h>

static bool is_set(const char *name) {
    int value = 0;
    size_t size = sizeof value;
    return sysctlbyname(name, &value, &size, NULL, 0) == 0 && value != 0;
}

unsigned a64k_cpu_detect(void) {
    return (is_set("hw.optional.arm.FEAT_FP16") ? A64K_CPU_FP16 : 0) |
           (is_set("hw.optional.arm.FEAT_FHM") ? A64K_CPU_FHM : 0) |
           (is_set("hw.optional.arm.FEAT_BF16") ? A64K_CPU_BF16 : 0) |
           (is_set("hw.optional.arm.FEAT_SHA3") ? A64K_CPU_SHA3 : 0);
}

#else

/* Other systems get the baseline until the program calls a64k_cpu_declare. */
unsigned a64k_cpu_detect(void) {
    return 0;
}

#endif
#endif
