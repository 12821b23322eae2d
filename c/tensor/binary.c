#include "c/map/kernels.h"
#include "c/tensor/elementwise.h"
#include "c/tensor/mixed.h"

#define ADAPT(op, type)                                                                            \
    A64K_ADAPT(op##_##type, a, b)                                                                  \
    A64K_ADAPT(scalar_##op##_##type, a, b)                                                         \
    A64K_ADAPT(op##_scalar_##type, a, b)
#define ADAPT_OP(op, OP) A64K_FLOAT_TYPES(ADAPT, op)
A64K_BINARY_OPS(ADAPT_OP)

#define ENTRY(op, type)                                                                            \
    [A64K_TYPE_##type] = {op##_##type, {scalar_##op##_##type, op##_scalar_##type}},
#define ROW(op, OP) [A64K_OP_##OP - A64K_OP_ADD] = {A64K_FLOAT_TYPES(ENTRY, op)},
static const a64k_forms kernels[][A64K_FLOAT_TYPE_COUNT] = {A64K_BINARY_OPS(ROW)};

/* Finds kernels for the operands' types, or changes those to the ones that it has kernels for. */
A64K_INLINE const a64k_forms *choose(unsigned op, a64k_type *type) {
    const a64k_type y = type[A64K_Y];
    if (type[A64K_A] == y && type[A64K_B] == y)
        return &kernels[op][y];
#if A64K_WITH_ASM
    /* A kernel mixes f32 with one half type, so an input of the other is widened beforehand. */
    const a64k_type half = y != A64K_F32 ? y : type[type[A64K_A] != A64K_F32 ? A64K_A : A64K_B];
    for (int k = A64K_A; k <= A64K_B; k++)
        type[k] = type[k] == half ? half : A64K_F32;
    const a64k_forms *mixed = a64k_mixed_forms(op, half, y, type[A64K_A], type[A64K_B]);
    if (mixed)
        return mixed;
#endif
    type[A64K_Y] = type[A64K_A] = type[A64K_B] = A64K_F32;
    return &kernels[op][A64K_F32];
}

/* Out of line, so that the shortcut for dense calls has no stack frame to pay for. */
static __attribute__((noinline)) a64k_status
run(unsigned op, const a64k_tensor *y, const a64k_tensor *a, const a64k_tensor *b, a64k_part part) {
    enum { TILE_BYTES = 2048 };
    A64K_TILE_SPACE(tiles, TILE_BYTES);
    a64k_operation operation = {NULL, {y->type, a->type, b->type}, A64K_PLANES, op, TILE_BYTES,
                                tiles};
    operation.forms = choose(op, operation.type);
    return a64k_run_elementwise(&operation, y, a, b, part);
}

a64k_status a64k_binary(a64k_binary_op op, const a64k_tensor *y, const a64k_tensor *a,
                        const a64k_tensor *b, a64k_part part) {
    const unsigned index = (unsigned)op - A64K_OP_ADD;
    if (index >= A64K_COUNT(kernels) || !y || !a || !b || !a64k_is_part(part))
        return A64K_ERROR_ARGUMENT;
    if (!a64k_is_float(y->type) || !a64k_is_float(a->type) || !a64k_is_float(b->type))
        return A64K_ERROR_TYPE;
    if (a->type == y->type && b->type == y->type &&
        a64k_run_if_dense(kernels[index][y->type].dense, y, a, b, part))
        return A64K_OK;
    return run(index, y, a, b, part);
}
