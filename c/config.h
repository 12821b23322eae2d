/* What a build holds, as the compiler's target implies. C and assembly both include this. */
#ifndef A64K_CONFIG_H
#define A64K_CONFIG_H

/* The assembly is for little-endian AArch64 with 64-bit pointers, in ELF or Mach-O. */
#ifndef A64K_WITH_ASM
#if defined(__AARCH64EL__) && defined(__LP64__) && (defined(__ELF__) || defined(__APPLE__))
#define A64K_WITH_ASM 1
#else
#define A64K_WITH_ASM 0
#endif
#endif

#ifndef A64K_WITH_SVE
#define A64K_WITH_SVE A64K_WITH_ASM
#endif

/* Whether there is a C library: for feature detection, and for the portable kernels. */
#ifndef A64K_HOSTED
#define A64K_HOSTED __STDC_HOSTED__
#endif

#endif
