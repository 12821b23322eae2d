// What asm/map needs of ASIMD. A file of elementwise operations includes this.
#pragma once

#include "asm/asimd/vector.inc"

#define POOL_COPIES 4
#define POOL_OFFSET(name) AT(name, 4)

#include "asm/map/kernel.inc"

.macro fetch_at reg, offset
    ldr \reg\()_q, [pool, #\offset]
.endm

.macro magnitude result, from
    fabs \result\().4s, \from\().4s
.endm

.macro shift_left reg, bits
    shl \reg\().4s, \reg\().4s, #\bits
.endm

// x = `value`, with the sign that x had.
.macro keep_sign value
    recall sign_bit
    each bif x.16b, \value\().16b, k.16b
.endm

// x = `value`, where x compares with 0 as `comparison` says. Overwrites `mask`.
.macro replace_where comparison, value, mask
    each \comparison \mask\().4s, x.4s, #0.0
    each bit x.16b, \value\().16b, \mask\().16b
.endm

// Horner's rule, in which `result` and `spare` take turns.
.macro horner name, result, variable, spare
    recall \name, \name\()_degree
    .set power, \name\()_degree - 1
    horner_step \name, power, \result, \spare, \variable, k, k
    .rept \name\()_degree - 1
        .set power, power - 1
        horner_step \name, power, \result, \spare, \variable, \spare, \result
    .endr
.endm

.macro horner_step name, power, even, odd, variable, before_even, before_odd
    .if \power & 1
        each fetch \odd, \name, \power
        each fmla \odd\().4s, \variable\().4s, \before_odd\().4s
    .else
        each fetch \even, \name, \power
        each fmla \even\().4s, \variable\().4s, \before_even\().4s
    .endif
.endm

// Leaves the hot loop unless every lane of `reg` is under 2 in magnitude. Only such floats have bit
// 30 clear, so one ORR per vector is the whole test. Overwrites c.
.macro require_under_two reg
    .if !slow && stream_count
        .if stream_count == 1
            shrn c.4h, \reg\()_0.4s, #16
        .else
            orr c.16b, \reg\()_0.16b, \reg\()_1.16b
            use_streams 2, streams - 2
            each orr c.16b, c.16b, \reg\().16b
            use_streams 0, streams
            shrn c.4h, c.4s, #16
        .endif
        fmov scratch, c_d
        tst scratch, #0x4000400040004000
        leave_if ne
    .endif
.endm

// Invokes `variant NAME, OUTPUT_TYPE, INPUT_TYPE, FORMAT` for each kernel that a function has.
.macro define_variants function, halves, bf16, narrow_sve
    variant \function\()_f32_asimd, f32, f32, f32
    .ifc \halves, bits
        variant \function\()_f16_asimd, half, half, f16
        variant \function\()_bf16_asimd, half, half, bf16
    .else
        variant \function\()_f16_asimd, f16, f16, f32
        variant \function\()_bf16_asimd, \bf16, bf16, f32
    .endif
    .ifc \halves, fp16
        use_extensions fp16
        variant \function\()_f16_asimd_fp16, half, half, f16
    .else
        .ifnc \halves, elsewhere
            same_function \function\()_f16_asimd_fp16, \function\()_f16_asimd
        .endif
    .endif
    .ifc \bf16, bf16_away
        same_function \function\()_bf16_asimd_bf16, \function\()_bf16_asimd
    .else
        use_extensions bf16
        variant \function\()_bf16_asimd_bf16, bf16_hw, bf16, f32
    .endif
    use_extensions
.endm
