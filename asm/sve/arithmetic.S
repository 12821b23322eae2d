// The operations that are written once for both instruction sets, in SVE.
#include "asm/sve/map.inc"

#include "asm/map/arithmetic.inc"
#include "asm/map/parametric.inc"

// Conversions: widening is exact, and narrowing rounds to nearest with ties to even.
    map_kernel f16_to_f32_sve, nothing, y=f32, a=f16, fallback=f16_to_f32_asimd
    map_kernel f32_to_f16_sve, nothing, y=f16, a=f32
    map_kernel bf16_to_f32_sve, nothing, y=f32, a=bf16
    map_kernel f32_to_bf16_sve, nothing, y=bf16, a=f32
    use_extensions sve, bf16
    map_kernel f32_to_bf16_sve_bf16, nothing, y=bf16_hw, a=f32
