#include "c/rows/panel_methods.h"

#include "c/rows/methods.h"

#if A64K_WITH_ASM
#define ROWS(type, variant)                                                                        \
    { &a64k_softmax_##type##_method_##variant, &a64k_log_softmax_##type##_method_##variant }

#define ACROSS(type, isa)                                                                          \
    {                                                                                              \
        .max = A64K_PASS(max_across_##type, isa), .prepare = A64K_PASS(prepare_##type, isa),       \
        .terms = {A64K_PASS(terms_across_##type, isa), A64K_PASS(sum_across_##type, isa)},         \
        .finish = {A64K_PASS(reciprocal_##type, isa), A64K_PASS(ratio_##type, isa)},               \
        .result = {A64K_PASS(scale_across_##type, isa), A64K_PASS(subtract_across_##type, isa)},   \
    }

#define HALVES(name, isa) A64K_PASS(name##_f16, isa), A64K_PASS(name##_bf16, isa)
#define FLOATS(name, isa) A64K_PASS(name##_f32, isa), HALVES(name, isa)
#define BYTES(name, isa) A64K_PASS(name##_s8, isa), A64K_PASS(name##_u8, isa)

#define PANEL_METHOD(variant, isa, f16_variant, bf16_variant)                                      \
    const a64k_panel_method a64k_panel_method_##variant = {                                        \
        .rows = {ROWS(f32, isa), ROWS(f16, f16_variant), ROWS(bf16, bf16_variant)},                \
        .across = {ACROSS(f32, isa), ACROSS(f16, isa), ACROSS(bf16, isa)},                         \
        .carry = A64K_PASS(carry, isa),                                                            \
        .weigh = {FLOATS(weigh, isa), BYTES(weigh, isa)},                                          \
        .weigh_onto = {{FLOATS(weigh_onto, isa)}, {NULL, HALVES(weigh_pair, isa)}},                \
        .terms_of_logits = {A64K_PASS(terms_f32, isa), HALVES(terms_of_logits, isa)},              \
        .emit = {FLOATS(emit, isa), BYTES(emit, isa)},                                             \
    };

PANEL_METHOD(asimd, asimd, asimd, asimd)
PANEL_METHOD(asimd_fp16, asimd, asimd_fp16, asimd)
#if A64K_WITH_SVE
PANEL_METHOD(sve, sve, sve, sve)
PANEL_METHOD(sve_bf16, sve, sve, sve_bf16)
#endif
#endif
