// What asm/map needs of SVE. A file of elementwise operations includes this. asm/asimd/map.inc says
// what each macro does.
#pragma once

#include "asm/sve/vector.inc"

#define POOL_COPIES 1
#define POOL_OFFSET(name) AT(name, 1)

#include "asm/map/kernel.inc"

    ordinary .req p3

.macro fetch_at reg, offset
    splat \reg, pool, \offset
.endm

// FABS would wait for the last writer of `result`. The kernel holds sign_bit.
.macro magnitude result, from
    bic \result\().d, \from\().d, sign_bit.d
.endm

.macro shift_left reg, bits
    lsl \reg\().s, \reg\().s, #\bits
.endm

// `value` is not negative.
.macro keep_sign value
    each and x.s, x.s, #0x80000000
    each orr x.d, x.d, \value\().d
.endm

.macro replace_where comparison, value, mask
    each replace_lanes \comparison, \value
.endm

.macro replace_lanes comparison, value
    \comparison chosen.s, every/z, x.s, #0.0
    mov x.s, chosen/m, \value\().s
.endm

.macro horner name, result, variable, spare
    .set power, \name\()_degree
    each fetch \result, \name, power
    .rept \name\()_degree
        .set power, power - 1
        recall \name, power
        each fmad \result\().s, every/m, \variable\().s, k.s
    .endr
.endm

// Leaves the hot loop unless every lane of `reg` is under the constant `limit` in magnitude. Each
// comparison is governed by the last, so they need no combining. Overwrites c.
.macro require_under reg, limit
    .if !slow
        recall \limit
    .endif
    .if !slow && stream_count
        facgt ordinary.s, every/z, k.s, \reg\()_0.s
        .if stream_count > 1
            use_streams 1, streams - 1
            each facgt ordinary.s, ordinary/z, k.s, \reg\().s
            use_streams 0, streams
        .endif
        nots ordinary.b, every/z, ordinary.b
        leave_if ne
    .endif
.endm

.macro require_under_two reg
    require_under \reg, two
.endm

.macro leave_short_vectors_to kernel
    cntb scratch
    cmp scratch, #16
    jump b.hi, long_vectors
    branch_to b, \kernel
    label long_vectors
.endm

// Invokes `variant NAME, OUTPUT_TYPE, INPUT_TYPE, FORMAT, FALLBACK` for each kernel that a function
// has.
.macro define_variants function, halves, bf16, narrow_sve
    variant \function\()_f32_sve, f32, f32, f32
    .ifc \halves, widened
        variant \function\()_f16_sve, f16, f16, f32
    .else
        .ifnc \halves, elsewhere
            variant \function\()_f16_sve, half, half, f16
        .endif
    .endif
    .ifb \narrow_sve
        define_bf16_variants \function, \halves, \bf16
    .else
        define_bf16_variants \function, \halves, \bf16, \function\()_bf16_asimd
    .endif
.endm

.macro define_bf16_variants function, halves, bf16, fallback
    .ifc \halves, bits
        variant \function\()_bf16_sve, half, half, bf16, \fallback
        same_function \function\()_bf16_sve_bf16, \function\()_bf16_sve
    .else
        variant \function\()_bf16_sve, \bf16, bf16, f32, \fallback
        use_extensions sve, bf16
        variant \function\()_bf16_sve_bf16, bf16_hw, bf16, f32, \fallback
        use_extensions sve
    .endif
.endm
