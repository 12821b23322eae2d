/* The tables of attention's products in assembly. */
#include "c/attention/kernels.h"

#if A64K_WITH_ASM
#define DECLARE_PRODUCTS(variant, type)                                                            \
    A64K_HIDDEN a64k_scores_kernel a64k_attention_scores_##type##_##variant;                       \
    A64K_HIDDEN a64k_values_kernel a64k_attention_values_##type##_##variant;
A64K_FLOAT_TYPES(DECLARE_PRODUCTS, asimd)
DECLARE_PRODUCTS(fhm, f16)
A64K_HIDDEN a64k_pack_kernel a64k_attention_pack_f32_asimd, a64k_attention_pack_f16_asimd;
A64K_HIDDEN a64k_nan_kernel a64k_attention_has_nan_asimd;

#define ASIMD_PRODUCTS(variant, type)                                                              \
    {a64k_attention_pack_f32_asimd, a64k_attention_scores_##type##_##variant,                      \
     a64k_attention_values_##type##_##variant, a64k_attention_has_nan_asimd, A64K_F32},
const a64k_products a64k_products_asimd[] = {A64K_FLOAT_TYPES(ASIMD_PRODUCTS, asimd)};
const a64k_products a64k_products_fhm = {
    a64k_attention_pack_f16_asimd, a64k_attention_scores_f16_fhm, a64k_attention_values_f16_fhm,
    a64k_attention_has_nan_asimd, A64K_F16};
#endif
