// The elementwise loop in ASIMD, and the helpers that operations share.
//
// Blocks of `streams` vectors come first, interleaved. What is left goes a vector at a time, and
// the last few elements go through the same instructions in some of the lanes.
#pragma once

#include "asm/asimd/types.inc"
#include "asm/map/kernel.inc"

cursor .req x10

// A constant is a whole vector in the table, so that one LDR fetches it.
.macro fetch reg, name
    find_in_pool \name, 4
    ldr \reg\()_q, [pool, #pool_offset]
.endm

// result = a * b + the constant `addend`. FMLA overwrites its addend, and loading that afresh takes
// no slot in the vector pipes, as a copy would.
.macro multiply_add result, a, b, addend
    each fetch \result, \addend
    each fmla \result\().4s, \a\().4s, \b\().4s
.endm

// result = NAME's series at `variable`, by Horner's rule. Overwrites c and `spare`, with which
// `result` takes turns.
.macro series name, result, variable, spare
    find_series \name, 4
    ldr c_q, [pool, #pool_offset + 16 * power]
    horner_step \result, \spare, \variable, c, c
    .rept power
        horner_step \result, \spare, \variable, \spare, \result
    .endr
.endm

.macro horner_step even, odd, variable, before_even, before_odd
    .set power, power - 1
    .if power & 1
        each ldr \odd\()_q, [pool, #pool_offset + 16 * power]
        each fmla \odd\().4s, \variable\().4s, \before_odd\().4s
    .else
        each ldr \even\()_q, [pool, #pool_offset + 16 * power]
        each fmla \even\().4s, \variable\().4s, \before_even\().4s
    .endif
.endm

// Limits `reg` to the range between two constants. NaN stays NaN. Overwrites c.
.macro clamp reg, lowest, highest
    fetch c, \lowest
    each fmax \reg\().4s, \reg\().4s, c.4s
    fetch c, \highest
    each fmin \reg\().4s, \reg\().4s, c.4s
.endm

// Leaves the hot loop unless every lane of `reg` is under 2 in magnitude. Only such floats have bit
// 30 clear, so one ORR per vector is the whole test. Overwrites c.
.macro require_under_two reg
    .if !careful
        .set may_leave, 1
        .if stream_count == 1
            shrn c.4h, \reg\()_0.4s, #16
        .else
            orr c.16b, \reg\()_0.16b, \reg\()_1.16b
            use_streams 2, streams - 2
            each orr c.16b, c.16b, \reg\().16b
            use_streams 0, streams
            shrn c.4h, c.4s, #16
        .endif
        fmov cursor, c_d
        tst cursor, #0x4000400040004000
        b.ne 90f
    .endif
.endm

// `each` for an instruction whose operands all have lanes of the given format.
.macro each_as format, instruction, result, a, b
    .ifc \format, f32
        each_with_lanes 4s, \instruction, \result, \a, \b
    .else
        each_with_lanes 8h, \instruction, \result, \a, \b
    .endif
.endm

.macro each_with_lanes lanes, instruction, result, a, b
    .ifb \b
        each \instruction \result\().\lanes, \a\().\lanes
    .else
        each \instruction \result\().\lanes, \a\().\lanes, \b\().\lanes
    .endif
.endm

.macro prepare_kernel format
.endm

.macro load_scalar type, reg, base
    load_repeated \type, \reg, \base
    widen \type, \reg
.endm

// Invokes `action TYPE, REGISTER, POINTER, arguments` for the one or two input arrays.
.macro for_inputs a, b, action, arguments:vararg
    \action \a, x, first, \arguments
    .ifnb \b
        \action \b, t, second, \arguments
    .endif
.endm

.macro load_streams type, reg, base, unused
    measure_type \type
    .if vector_shift == 4 && stream_count > 1
        for_stream_pairs load_stream_pair, \reg, \base
    .else
        each move_vector ldr, \type, \reg, \base, stream
    .endif
.endm

.macro widen_streams type, reg, base, unused
    widen \type, \reg, each
.endm

.macro load_last_few type, reg, base, unused
    movi \reg\()_0.8h, #0x3c, lsl #8            // in every type, a number that needs no care
    move_few ld1, \type, \reg\()_0, \base, remaining, cursor
.endm

.macro advance type, reg, base, unused
    measure_type \type
    add \base, \base, #(stream_count << vector_shift)
.endm

.macro store_streams_and_advance type
    measure_type \type
    .if vector_shift == 4 && stream_count > 1
        for_stream_pairs store_stream_pair, x, output
    .else
        each move_vector str, \type, x, output, stream
        advance \type, x, output
    .endif
.endm

.macro for_stream_pairs action, reg, base
    \action \reg\()_0, \reg\()_1, \base, 0
    .if streams > 2
        \action \reg\()_2, \reg\()_3, \base, 32
    .endif
    .if streams > 4
        \action \reg\()_4, \reg\()_5, \base, 64
    .endif
    .if streams > 6
        \action \reg\()_6, \reg\()_7, \base, 96
    .endif
.endm

.macro load_stream_pair even, odd, base, offset
    ldp \even\()_q, \odd\()_q, [\base, #\offset]
.endm

.macro store_stream_pair even, odd, base, offset
    st1 {\even\().16b, \odd\().16b}, [\base], #32
.endm

.macro compute op, y, a, b
    for_inputs \a, \b, widen_streams
    \op
    narrow \y, x, t, each
.endm

// Does `remaining` elements, a vector at a time.
.macro map_vectors op, y, a, b
    use_streams 0, 1
    subs remaining, remaining, #lanes
    b.lo L(few\@)
L(whole\@):
    for_inputs \a, \b, load_streams
L(compute\@):
    compute "\op", \y, \a, \b
    tbnz remaining, #63, L(store_few\@)
    store_streams_and_advance \y
    for_inputs \a, \b, advance
    subs remaining, remaining, #lanes
    b.hs L(whole\@)
L(few\@):
    tst remaining, #(lanes - 1)
    b.eq L(done\@)
    for_inputs \a, \b, load_last_few
    b L(compute\@)
L(store_few\@):
    move_few st1, \y, x_0, output, remaining, cursor
L(done\@):
    use_streams 0, streams
.endm

.macro map_block op, y, a, b
    for_inputs \a, \b, load_streams
    compute "\op", \y, \a, \b
    store_streams_and_advance \y
    for_inputs \a, \b, advance
.endm

// Applies `op` to `count` elements, loading `first` into x and, if `b` gives it a type, `second`
// into t. Overwrites the count and the pointers.
.macro map_elements op, count, y, a, b
    measure_type \y
    .set lanes, 1 << (vector_shift - element_shift)
    .set careful, 0
    .set may_leave, 0
    subs \count, \count, #(lanes * streams)
    b.lo L(tail\@)
L(block\@):
    map_block "\op", \y, \a, \b
L(next_block\@):
    subs \count, \count, #(lanes * streams)
    b.hs L(block\@)
    .if may_leave
        b L(tail\@)
90:     .set careful, 1
        map_block "\op", \y, \a, \b
        .set careful, 0
        b L(next_block\@)
    .endif
L(tail\@):
    adds remaining, \count, #(lanes * streams)
    b.eq L(done\@)
    map_vectors "\op", \y, \a, \b
    .if may_leave
        b L(done\@)
90:     add remaining, remaining, #lanes
        .set careful, 1
        map_vectors "\op", \y, \a, \b
    .endif
L(done\@):
.endm

// Invokes `variant NAME, OUTPUT_TYPE, INPUT_TYPE, FORMAT` for each kernel that a function has.
.macro define_variants function, halves, bf16
    variant \function\()_f32_asimd, f32, f32, f32
    .ifc \halves, bits
        variant \function\()_f16_asimd, half, half, f16
        variant \function\()_bf16_asimd, half, half, bf16
    .else
        variant \function\()_f16_asimd, f16, f16, f32
        variant \function\()_bf16_asimd, \bf16, bf16, f32
    .endif
    .ifc \halves, fp16
        .arch armv8.2-a+fp16
        variant \function\()_f16_asimd_fp16, half, half, f16
    .else
        same_kernel \function\()_f16_asimd_fp16, \function\()_f16_asimd
    .endif
    .ifc \bf16, bf16_even
        .arch armv8.2-a+bf16
        variant \function\()_bf16_asimd_bf16, bf16_hw, bf16, f32
    .else
        same_kernel \function\()_bf16_asimd_bf16, \function\()_bf16_asimd
    .endif
    .arch armv8-a
.endm
