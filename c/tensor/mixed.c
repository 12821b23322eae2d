#include "c/tensor/mixed.h"

#include "c/dispatch.h"

#if A64K_WITH_ASM
/* The kernels of asm/map/mixed.inc, as X(y, a, b, its member of a64k_forms, kernel). Those that
 * narrow their results may have an instruction set of their own. */
#define DENSE(X, op, isa, y, a, b) X(y, a, b, dense, a64k_##op##_##y##_##a##_##b##_##isa)
#define MIXES_TO(X, op, isa, y, other)                                                             \
    DENSE(X, op, isa, y, y, other) DENSE(X, op, isa, y, other, y) DENSE(X, op, isa, y, other, other)
#define KERNELS(X, op, half, isa, narrowing_isa)                                                   \
    MIXES_TO(X, op, isa, f32, half)                                                                \
    MIXES_TO(X, op, narrowing_isa, half, f32)                                                      \
    X(half, f32, half, scalar[0], a64k_scalar_##op##_##half##_f32_##narrowing_isa)                 \
    X(half, half, f32, scalar[1], a64k_##op##_scalar_##half##_f32_##narrowing_isa)
#define OPS(X, ...)                                                                                \
    X(add, ADD, __VA_ARGS__)                                                                       \
    X(sub, SUB, __VA_ARGS__) X(mul, MUL, __VA_ARGS__) X(div, DIV, __VA_ARGS__)

/* A table is indexed by the operation, and by which operands are halves. */
#define PLACE(y, a, b) (((y) != A64K_F32) * 4 + ((a) != A64K_F32) * 2 + ((b) != A64K_F32))
#define DECLARE(y, a, b, form, kernel) A64K_HIDDEN a64k_kernel kernel;
#define DECLARE_OP(op, OP, ...) KERNELS(DECLARE, op, __VA_ARGS__)
#define ENTRY(y, a, b, form, kernel)                                                               \
    [PLACE((int)A64K_TYPE_##y, (int)A64K_TYPE_##a, (int)A64K_TYPE_##b)].form = (kernel),
#define ROW(op, OP, ...) [A64K_OP_##OP - A64K_OP_ADD] = {KERNELS(ENTRY, op, __VA_ARGS__)},
#define TABLE(half, isa, narrowing_isa)                                                            \
    OPS(DECLARE_OP, half, isa, narrowing_isa)                                                      \
    static const a64k_forms half##_##narrowing_isa[][7] = {OPS(ROW, half, isa, narrowing_isa)};

A64K_IF_SVE(TABLE(f16, sve, sve))
TABLE(f16, asimd, asimd)
TABLE(bf16, asimd, asimd)
TABLE(bf16, asimd, asimd_bf16)

#define TRY(type, needs, table)                                                                    \
    if (half == (type) && op < A64K_COUNT(table) &&                                                \
        a64k_needs_are_met(needs, a64k_features_in_use))                                           \
        return &(table)[op][PLACE(y, a, b)];

const a64k_forms *a64k_mixed_forms(unsigned op, a64k_type half, a64k_type y, a64k_type a,
                                   a64k_type b) {
    A64K_IF_SVE(TRY(A64K_F16, A64K_CPU_SVE | A64K_WIDE_VECTORS, f16_sve))
    TRY(A64K_F16, A64K_CPU_ASIMD, f16_asimd)
    TRY(A64K_BF16, A64K_CPU_ASIMD | A64K_CPU_BF16, bf16_asimd_bf16)
    TRY(A64K_BF16, A64K_CPU_ASIMD, bf16_asimd)
    return NULL;
}
#endif
