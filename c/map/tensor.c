/* The elementwise tensor calls: each checks its arguments, picks its kernels, and runs them. */
#include "c/map/runner.h"
#include "c/tensor/shortcut.h"

typedef a64k_map_picker *const by_type[A64K_FLOAT_TYPE_COUNT];

#define PICKER(op, type) [A64K_TYPE_##type] = a64k_pick_##op##_##type,
#define PICKERS(op)                                                                                \
    { A64K_FLOAT_TYPES(PICKER, op) }
#define UNARY(op, OP) [A64K_OP_##OP] = PICKERS(op),
#define BINARY(op, OP) [A64K_OP_##OP - A64K_OP_ADD] = PICKERS(op),
#define PARAMETRIC(op, OP, parameters) [A64K_OP_##OP - A64K_OP_AFFINE] = PICKERS(op),
#define SCALARS(op, OP) [A64K_OP_##OP - A64K_OP_ADD] = {PICKERS(scalar_##op), PICKERS(op##_scalar)},

static by_type unary_pickers[] = {A64K_UNARY_OPS(UNARY)};
static by_type binary_pickers[] = {A64K_BINARY_OPS(BINARY)};
static by_type parametric_pickers[] = {A64K_PARAMETRIC_OPS(PARAMETRIC)};
static by_type scalar_pickers[][2] = {A64K_ARITHMETIC_OPS(SCALARS)};

#define DECLARE_MIXED(op, half)                                                                    \
    A64K_DECLARE_VARIANTS(a64k_map_kernel, a64k_##op##_##half##_f32)                               \
    A64K_DECLARE_VARIANTS(a64k_map_kernel, a64k_##op##_scalar_##half##_f32)                        \
    A64K_DECLARE_VARIANTS(a64k_map_kernel, a64k_##op##_##half##_f32_to_f32)
#define DECLARE_MIXES(op, OP) DECLARE_MIXED(op, f16) DECLARE_MIXED(op, bf16)
A64K_ARITHMETIC_OPS(DECLARE_MIXES)

/* There are none in portable C. */
#define BEST_MIXED_f16(stem) (A64K_WITH_SVE_AND(0, stem##_sve) A64K_WITH(0, stem##_asimd) NULL)
#define BEST_MIXED_bf16(stem)                                                                      \
    (A64K_WITH(A64K_CPU_BF16, stem##_asimd_bf16) A64K_WITH(0, stem##_asimd) NULL)
#define MIXES(op, OP)                                                                              \
    case A64K_OP_##OP:                                                                             \
        if (y == A64K_F32)                                                                         \
            return a == A64K_F16 ? BEST_MIXED_f16(a64k_##op##_f16_f32_to_f32)                      \
                                 : A64K_WITH(0, a64k_##op##_bf16_f32_to_f32_asimd) NULL;           \
        *scalar = a == A64K_F16 ? BEST_MIXED_f16(a64k_##op##_scalar_f16_f32)                       \
                                : BEST_MIXED_bf16(a64k_##op##_scalar_bf16_f32);                    \
        return a == A64K_F16 ? BEST_MIXED_f16(a64k_##op##_f16_f32)                                 \
                             : BEST_MIXED_bf16(a64k_##op##_bf16_f32);

/* The kernel for an `a` of a half type, a b of f32 and a `y` of either, or null. */
static a64k_map_kernel *pick_mixed(a64k_binary_op op, a64k_type y, a64k_type a,
                                   a64k_map_kernel **scalar) {
    switch (op) {
        A64K_ARITHMETIC_OPS(MIXES)
    default:
        return NULL;
    }
}

A64K_INLINE a64k_status check(bool is_op, const a64k_tensor *y, const a64k_tensor *a,
                              const a64k_tensor *b, a64k_part part) {
    if (!is_op || !y || !a || !b || !a64k_is_part(part))
        return A64K_ERROR_ARGUMENT;
    const bool floats = a64k_is_float(y->type) && a64k_is_float(a->type) && a64k_is_float(b->type);
    return floats ? A64K_OK : A64K_ERROR_TYPE;
}

/* False, with nothing done, unless the tensors are valid, dense and of one type. */
A64K_INLINE bool run_if_dense(by_type pickers, const a64k_tensor *y, const a64k_tensor *a,
                              const a64k_tensor *b, float alpha, float beta, a64k_part part) {
    const size_t elements =
        a->type == y->type && b->type == y->type ? a64k_dense_elements(y, a, b) : 0;
    if (elements == 0)
        return false;
    const a64k_range share = a64k_share_lines(elements, y->type, part);
    const size_t offset = share.first << a64k_type_size_log2(y->type);
    pickers[y->type]()((char *)y->data + offset, (char *)a->data + offset, (char *)b->data + offset,
                       share.count, alpha, beta);
    return true;
}

/* A mix of types is computed in f32. */
static a64k_status run_unary(by_type pickers, const a64k_tensor *y, const a64k_tensor *x,
                             float alpha, float beta, a64k_part part) {
    if (run_if_dense(pickers, y, x, x, alpha, beta, part))
        return A64K_OK;
    const a64k_type type = x->type == y->type ? y->type : A64K_F32;
    const a64k_map map = {pickers[type](), {NULL, NULL}, {type, type, type}, 1, alpha, beta};
    return a64k_run_map(&map, y, x, x, part);
}

a64k_status a64k_unary(a64k_unary_op op, const a64k_tensor *y, const a64k_tensor *x,
                       a64k_part part) {
    const a64k_status status = check((unsigned)op < A64K_COUNT(unary_pickers), y, x, x, part);
    return status != A64K_OK ? status : run_unary(unary_pickers[op], y, x, 0, 0, part);
}

a64k_status a64k_parametric(a64k_parametric_op op, const a64k_tensor *y, const a64k_tensor *x,
                            float alpha, float beta, a64k_part part) {
    const unsigned index = (unsigned)op - A64K_OP_AFFINE;
    const a64k_status status = check(index < A64K_COUNT(parametric_pickers), y, x, x, part);
    return status != A64K_OK ? status
                             : run_unary(parametric_pickers[index], y, x, alpha, beta, part);
}

a64k_status a64k_binary(a64k_binary_op op, const a64k_tensor *y, const a64k_tensor *a,
                        const a64k_tensor *b, a64k_part part) {
    const unsigned index = (unsigned)op - A64K_OP_ADD;
    const a64k_status status = check(index < A64K_COUNT(binary_pickers), y, a, b, part);
    if (status != A64K_OK || run_if_dense(binary_pickers[index], y, a, b, 0, 0, part))
        return status;

    if (a->type == A64K_F32 && b->type != A64K_F32 && (op == A64K_OP_ADD || op == A64K_OP_MUL)) {
        const a64k_tensor *half = b;
        b = a;
        a = half;
    }
    a64k_map map = {NULL, {NULL, NULL}, {y->type, a->type, A64K_F32}, 2, 0, 0};
    const bool is_mixed = a->type != y->type || b->type != y->type;
    if (is_mixed && a->type != A64K_F32 && (y->type == a->type || y->type == A64K_F32))
        map.kernel = pick_mixed(op, y->type, a->type, &map.scalar[1]);
    if (!map.kernel) {
        const a64k_type type = is_mixed ? A64K_F32 : y->type;
        map.type[A64K_Y] = map.type[A64K_A] = map.type[A64K_B] = type;
        map.kernel = binary_pickers[index][type]();
        for (int k = 0; k < 2 && index < A64K_COUNT(scalar_pickers); k++)
            map.scalar[k] = scalar_pickers[index][k][type]();
    }
    return a64k_run_map(&map, y, a, b, part);
}

/* Between the two half types, the runner first widens x. */
a64k_status a64k_copy(const a64k_tensor *y, const a64k_tensor *x, a64k_part part) {
    const a64k_status status = check(true, y, x, x, part);
    if (status != A64K_OK)
        return status;
    const bool converts = x->type != y->type;
    const a64k_type from = converts && y->type != A64K_F32 ? A64K_F32 : x->type;
    const a64k_map map = {converts ? a64k_pick_conversion(from, y->type) : NULL,
                          {NULL, NULL},
                          {y->type, from, from},
                          1,
                          0,
                          0};
    return a64k_run_map(&map, y, x, x, part);
}
