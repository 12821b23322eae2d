// Attention's products on any AArch64 core.
#include "asm/attention/products.inc"

    .irp type, f32, f16, bf16
        define_scores attention_scores_\type\()_asimd, \type
        define_values attention_values_\type\()_asimd, \type
    .endr
