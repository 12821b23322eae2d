// The operations that take parameters, in either instruction set. A parameter may be any f32, a NaN
// with low bits included, so bf16 results take the rounding that allows for that.
#pragma once

// scale * x + bias, rounded once to f32.
.macro op_affine format
#if WITH_SVE
    each fmad x.s, every/m, scale.s, bias.s
#else
    each mov t.16b, x.16b
    each mov x.16b, bias.16b
    each vfma x, t, scale
#endif
.endm

// Rounding keeps the order of numbers, so f16 can take its limits rounded.
.macro op_clamp format
    each vmax x, low, \format
    each vmin x, high, \format
.endm

.macro op_leaky_relu format
#if WITH_SVE
    each leak_where_not_positive
#else
    each vmul t, x, slope
    each fcmgt positive.4s, x.4s, #0.0
    each bif x.16b, t.16b, positive.16b
#endif
.endm

.macro leak_where_not_positive
    fcmle chosen.s, every/z, x.s, #0.0
    fmul x.s, chosen/m, x.s, slope.s
.endm

    map_kernels affine, parameters="scale, bias", bf16=bf16
    map_kernels clamp, parameters="low, high", halves=fp16, bf16=bf16
    map_kernels leaky_relu, parameters=slope, own=positive, bf16=bf16
