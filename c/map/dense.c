/* The dense elementwise functions: each picks a kernel from its own table. */
#include "c/dispatch.h"
#include "c/map/kernels.h"

#define ASIMD_WITH(extension, kernel) A64K_IF_ASM(A64K_CHOICE(A64K_CPU_ASIMD | (extension), kernel))
#define SVE_WITH(needs, kernel) A64K_IF_SVE(A64K_CHOICE(A64K_CPU_SVE | (needs), kernel))

/* `width` is A64K_WIDE_VECTORS where SVE loses to ASIMD at 128 bits, and otherwise 0. */
#define CHOICES_f32(name, width) SVE_WITH(width, a64k_##name##_sve) A64K_ASIMD(name)
#define CHOICES_f16(name, width)                                                                   \
    SVE_WITH(width, a64k_##name##_sve)                                                             \
    ASIMD_WITH(A64K_CPU_FP16, a64k_##name##_asimd_fp16) A64K_ASIMD(name)
#define CHOICES_bf16(name, width)                                                                  \
    SVE_WITH((width) | A64K_CPU_BF16, a64k_##name##_sve_bf16)                                      \
    SVE_WITH(width, a64k_##name##_sve)                                                             \
    ASIMD_WITH(A64K_CPU_BF16, a64k_##name##_asimd_bf16) A64K_ASIMD(name)

/* Of the conversions, only narrowing to bf16 has a use for an extension. */
#define CHOICES_f16_to_f32(name) CHOICES_f32(name, A64K_WIDE_VECTORS)
#define CHOICES_bf16_to_f32(name) CHOICES_f32(name, 0)
#define CHOICES_f32_to_f16(name) CHOICES_f32(name, 0)
#define CHOICES_f32_to_bf16(name) CHOICES_bf16(name, 0)

#define WIDTH_f32(op) 0
#define WIDTH_f16(op) 0
#define WIDTH_bf16(op) ((op) == A64K_OP_RELU || (op) == A64K_OP_SQRT ? A64K_WIDE_VECTORS : 0)

#define DISPATCH(name, rows, parameters, arguments)                                                \
    void a64k_##name parameters {                                                                  \
        typedef void kernel parameters;                                                            \
        static const a64k_choice choices[] = {rows A64K_PORTABLE(name)};                           \
        A64K_RUN(choices, kernel, arguments);                                                      \
    }

#define UNARY(op, OP, type)                                                                        \
    DISPATCH(op##_##type, CHOICES_##type(op##_##type, WIDTH_##type(A64K_OP_##OP)),                 \
             A64K_UNARY_PARAMETERS(type, type), (y, x, n))
#define BINARY_FORM(form, type)                                                                    \
    DISPATCH(form##_##type, CHOICES_##type(form##_##type, 0), A64K_BINARY_PARAMETERS(type),        \
             (y, a, b, n))
#define BINARY(op, type)                                                                           \
    BINARY_FORM(op, type) BINARY_FORM(op##_scalar, type) BINARY_FORM(scalar_##op, type)

#define UNARY_OP(op, OP) A64K_FLOAT_TYPES(UNARY, op, OP)
#define BINARY_OP(op, OP) A64K_FLOAT_TYPES(BINARY, op)
#define CONVERSION(from, to)                                                                       \
    DISPATCH(from##_to_##to, CHOICES_##from##_to_##to(from##_to_##to),                             \
             A64K_UNARY_PARAMETERS(from, to), (y, x, n))

A64K_UNARY_OPS(UNARY_OP)
A64K_BINARY_OPS(BINARY_OP)
A64K_CONVERSIONS(CONVERSION)
