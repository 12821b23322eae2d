// Binary operations on a mix of types in ASIMD. asm/map/mixed.inc has the contract. The bf16 kernels
// serve SVE cores too.
#include "asm/asimd/arithmetic.inc"
#include "asm/map/mixed.inc"

    mixes_to f32, f16, f32, asimd
    mixes_to f16, f32, f16, asimd
    mixes_to f32, bf16, f32, asimd
    mixes_to bf16, f32, bf16, asimd
    .arch armv8.2-a+bf16
    mixes_to bf16, f32, bf16_hw, asimd_bf16
