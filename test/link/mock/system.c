/* Plays each system's side of feature detection as its manual describes it, and prints what
 * a64k_cpu_detect makes of that. The arguments are the features that the system reports; anything
 * not named is an entry that the system does not have. */
#include "sys/auxv.h"
#include "sys/sysctl.h"

#include "c/cpu_detect.h"

#include <asm/hwcap.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { HWCAP2_TYPE = 26 };

static char **reported;

static bool is_reported(const char *feature) {
    for (char **name = reported; *name; name++)
        if (strcmp(*name, feature) == 0)
            return true;
    return false;
}

/* The bits come from the Linux kernel's own header. */
static unsigned long entry(unsigned long type) {
    if (type == AT_HWCAP)
        return HWCAP_FP | HWCAP_ASIMD | (is_reported("FP16") ? HWCAP_FPHP | HWCAP_ASIMDHP : 0) |
               (is_reported("SHA3") ? HWCAP_SHA3 : 0) | (is_reported("SVE") ? HWCAP_SVE : 0) |
               (is_reported("FHM") ? HWCAP_ASIMDFHM : 0);
    if (type == HWCAP2_TYPE)
        return (is_reported("BF16") ? HWCAP2_BF16 : 0) | (is_reported("SVE2") ? HWCAP2_SVE2 : 0);
    return 0;
}

#if defined(__FreeBSD__) || defined(__OpenBSD__)
int elf_aux_info(int aux, void *buf, int buflen) {
    if (buflen != sizeof(unsigned long))
        return EINVAL;
    const unsigned long value = entry(aux);
    *(unsigned long *)buf = value ? value : ~0UL; /* a failed call promises nothing about buf */
    return value ? 0 : ENOENT;
}
#else
unsigned long getauxval(unsigned long type) {
    return entry(type);
}
#endif

/* macOS knows FEAT_FP16 on every core, and older releases do not know the other names. */
int sysctlbyname(const char *name, void *oldp, size_t *oldlenp, void *newp, size_t newlen) {
    static const char prefix[] = "hw.optional.arm.FEAT_";
    if (strncmp(name, prefix, strlen(prefix)) != 0 || *oldlenp < sizeof(int) || newp || newlen)
        return -1;
    const char *feature = name + strlen(prefix);
    if (!is_reported(feature) && strcmp(feature, "FP16") != 0)
        return -1;
    *(int *)oldp = is_reported(feature);
    return 0;
}

int main(int argc, char **argv) {
    reported = argv + (argc > 0);
    printf("%u\n", a64k_cpu_detect());
    return 0;
}
