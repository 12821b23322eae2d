/* The one way to pick a kernel: a chain of plain conditions, best first.
 *
 *     A64K_WITH(A64K_CPU_SHA3, a64k_hash_sha3) A64K_BASELINE(a64k_hash)
 *
 * is a64k_hash_sha3 if the CPU has SHA3, a64k_hash_asimd if not, and a64k_hash_portable where ASIMD
 * is ruled out. Links for what a build leaves out vanish. Anything may be picked: `&a64k_passes`
 * gives the address of one of several tables. */
#ifndef A64K_DISPATCH_H
#define A64K_DISPATCH_H

#include "c/internal.h"

#if !defined(__OPTIMIZE__)
#error "a64k: compile with -O2 or -Os; unoptimised code passes the stack limit"
#elif defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "a64k: compile with -fno-fast-math; the results depend on NaN and infinity"
#endif

extern A64K_HIDDEN unsigned a64k_features_in_use;

A64K_INLINE bool a64k_cpu_has(unsigned features) {
    return (a64k_features_in_use & features) == features;
}

#if A64K_WITH_ASM
#define A64K_IF_ASM(...) __VA_ARGS__
#else
#define A64K_IF_ASM(...)
#endif
#if A64K_WITH_SVE
#define A64K_IF_SVE(...) __VA_ARGS__
#else
#define A64K_IF_SVE(...)
#endif
#if A64K_HOSTED
#define A64K_IF_HOSTED(...) __VA_ARGS__
#else
#define A64K_IF_HOSTED(...)
#endif

/* Links of a chain: ASIMD or SVE, with these other features. */
#define A64K_WITH(features, choice)                                                                \
    A64K_IF_ASM(a64k_cpu_has(A64K_CPU_ASIMD | (features)) ? (choice) :)
#define A64K_WITH_SVE_AND(features, choice)                                                        \
    A64K_IF_SVE(a64k_cpu_has(A64K_CPU_SVE | (features)) ? (choice) :)

/* The end of a chain. A freestanding build has no portable code, and always has ASIMD. */
#if A64K_HOSTED
#define A64K_BASELINE(stem) A64K_WITH(0, stem##_asimd) stem##_portable
#else
#define A64K_BASELINE(stem) stem##_asimd
#endif

/* The chains for what works on each float type. */
#define A64K_BEST_f32(stem) (A64K_WITH_SVE_AND(0, stem##_sve) A64K_BASELINE(stem))
#define A64K_BEST_f16(stem)                                                                        \
    (A64K_WITH_SVE_AND(0, stem##_sve) A64K_WITH(A64K_CPU_FP16, stem##_asimd_fp16)                  \
         A64K_BASELINE(stem))
#define A64K_BEST_bf16(stem)                                                                       \
    (A64K_WITH_SVE_AND(A64K_CPU_BF16, stem##_sve_bf16) A64K_WITH_SVE_AND(0, stem##_sve)            \
         A64K_WITH(A64K_CPU_BF16, stem##_asimd_bf16) A64K_BASELINE(stem))

/* Declares every variant that those chains may name. Only those that they do need exist. */
#define A64K_DECLARE_VARIANTS(type, stem)                                                          \
    extern A64K_HIDDEN type stem##_portable, stem##_asimd, stem##_asimd_fp16, stem##_asimd_bf16,   \
        stem##_sve, stem##_sve_bf16;

#endif
