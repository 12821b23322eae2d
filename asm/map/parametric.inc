// The operations that take parameters, in either instruction set.
#pragma once

// Rounding keeps the order of numbers, so f16 can take its limits rounded.
.macro op_clamp format
    each vmax x, low, \format
    each vmin x, high, \format
.endm

// Makes t, which is x * slope for an x that is not positive, odd if it is inexact. Narrowing it
// then rounds as the exact product would. The signs of the two differences survive underflow.
.macro round_to_odd
    recall all_but_last_bit
    each bitwise and, t, t, k
    each unary fabs, f32, over, t
    recall zero
    each vsub under, k, over
    .if stream_count
        unary fabs, f32, c, slope
    .endif
    each vfma over, x, c                // negative if t falls short
    each vfms under, x, c               // negative if it goes too far
    each step_by_signs
.endm

#if WITH_SVE
.macro step_by_signs
    lsr over.s, over.s, #31
    lsr under.s, under.s, #31
    add t.s, t.s, over.s
    sub t.s, t.s, under.s
.endm

.macro leak_where_not_positive
    fcmle chosen.s, every/z, x.s, #0.0
    fmul x.s, chosen/m, x.s, slope.s
.endm
#else
.macro step_by_signs
    usra t.4s, over.4s, #31
    ssra t.4s, under.4s, #31
.endm
#endif

.macro op_leaky_relu format
    .if WITH_SVE && !to_half
        each leak_where_not_positive
    .else
        each vmul t, x, slope
        .if to_half
            round_to_odd
        .endif
        replace_where fcmle, t, over
    .endif
.endm

// scale * x + bias, rounded once to f32.
#if WITH_SVE
.macro op_affine format
    each fmad x.s, every/m, scale.s, bias.s
.endm

    map_kernels affine, parameters="scale, bias", bf16=bf16_even
#else
.macro op_affine format
    each mov t.16b, bias.16b
    each vfma t, x, scale
.endm

    map_kernels affine, parameters="scale, bias", bf16=bf16_even, result=t
#endif

    map_kernels clamp, parameters="low, high", halves=fp16, bf16=bf16_even
    map_kernels leaky_relu, parameters=slope, own="over, under", bf16=bf16_even
