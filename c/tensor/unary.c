#include "c/tensor/elementwise.h"
#include "c/types.h"

#define ADAPT(op, type) A64K_ADAPT(op##_##type, a)
#define ADAPT_OP(op, OP) A64K_FLOAT_TYPES(ADAPT, op)
A64K_UNARY_OPS(ADAPT_OP)

#define ENTRY(op, type) [A64K_TYPE_##type] = op##_##type,
#define ROW(op, OP) [A64K_OP_##OP] = {A64K_FLOAT_TYPES(ENTRY, op)},
static a64k_kernel *const kernels[][A64K_FLOAT_TYPE_COUNT] = {A64K_UNARY_OPS(ROW)};

/* Out of line, like a64k_binary's. */
static __attribute__((noinline)) a64k_status run(unsigned op, const a64k_tensor *y,
                                                 const a64k_tensor *x, a64k_part part) {
    enum { TILE_BYTES = 1792 }; /* the sine of a huge angle needs over 500 bytes beneath them */
    A64K_TILE_SPACE(tiles, TILE_BYTES);
    const a64k_type type = x->type == y->type ? y->type : A64K_F32;
    const a64k_forms forms = {kernels[op][type], {NULL, NULL}};
    const a64k_operation operation = {&forms, {type, type, type}, 2, op, TILE_BYTES, tiles};
    return a64k_run_elementwise(&operation, y, x, x, part);
}

a64k_status a64k_unary(a64k_unary_op op, const a64k_tensor *y, const a64k_tensor *x,
                       a64k_part part) {
    if ((unsigned)op >= A64K_COUNT(kernels) || !y || !x || !a64k_is_part(part))
        return A64K_ERROR_ARGUMENT;
    if (!a64k_is_float(y->type) || !a64k_is_float(x->type))
        return A64K_ERROR_TYPE;
    if (x->type == y->type && a64k_run_if_dense(kernels[op][y->type], y, x, x, part))
        return A64K_OK;
    return run(op, y, x, part);
}
