/* What a build holds, as the compiler and its flags imply. C and assembly both include this.
 * Defining one of these macros as 0 or 1, for every file alike, overrides that choice. */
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

/* Apple's cores run SVE instructions only in SME's streaming mode, which the kernels do not use. */
#ifndef A64K_WITH_SVE
#ifdef __APPLE__
#define A64K_WITH_SVE 0
#else
#define A64K_WITH_SVE A64K_WITH_ASM
#endif
#endif

/* Whether there is a C library: for feature detection, and for the portable kernels. Some firmware
 * is built with -nostdinc but without -ffreestanding. */
#ifndef A64K_HOSTED
#if __STDC_HOSTED__ && __has_include(<math.h>)
#define A64K_HOSTED 1
#else
#define A64K_HOSTED 0
#endif
#endif

/* Whether BLAKE2b takes its small kernel, which is slower. */
#ifndef A64K_SMALL
#ifdef __OPTIMIZE_SIZE__
#define A64K_SMALL 1
#else
#define A64K_SMALL 0
#endif
#endif

/* Whether hashing one stream keeps every access aligned, as it must while the MMU is off. */
#ifndef A64K_STRICT_ALIGN
#if A64K_WITH_ASM && (!A64K_HOSTED || !defined(__ARM_FEATURE_UNALIGNED))
#define A64K_STRICT_ALIGN 1
#else
#define A64K_STRICT_ALIGN 0
#endif
#endif

#endif
