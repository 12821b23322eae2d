// Attention's products with FMLAL, which multiplies f16 and adds in f32.
#include "asm/attention/products.inc"

    use_extensions fp16, fp16fml
    define_scores attention_scores_f16_fhm, fhm
    define_values attention_values_f16_fhm, fhm
