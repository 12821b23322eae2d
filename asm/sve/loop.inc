// The elementwise loop in SVE, for any vector length, and the helpers that operations share.
//
// Blocks of `streams` vectors come first, interleaved. What is left goes a vector at a time, under
// a predicate that ends with the array. So does careful code, which may therefore keep a value in
// the predicate `chosen`, and in an idle register, `aside`.
#pragma once

#include "asm/sve/types.inc"

#include "asm/map/kernel.inc"

position .req x10
block .req x11                          // elements in a block
lanes .req x12                          // and in a vector
last_start .req x13                     // the last position with a whole vector after it
every .req p0                           // all lanes
ordinary .req p2
chosen .req p3                          // the operation's

.macro fetch reg, name
    find_in_pool \name, 1
    ld1rw \reg\().s, every/z, [pool, #pool_offset]
.endm

// result = a * b + the constant `addend`, keeping a and b. Loading the addend takes no slot in the
// vector pipes, as a copy would.
.macro multiply_add result, a, b, addend
    each fetch \result, \addend
    each fmla \result\().s, every/m, \a\().s, \b\().s
.endm

// result = NAME's series at `variable`, by Horner's rule. Overwrites c.
.macro series name, result, variable
    find_series \name, 1
    each ld1rw \result\().s, every/z, [pool, #pool_offset + 4 * power]
    .rept power
        .set power, power - 1
        ld1rw c.s, every/z, [pool, #pool_offset + 4 * power]
        each fmad \result\().s, every/m, \variable\().s, c.s
    .endr
.endm

// Limits `reg` to the range between two constants. NaN stays NaN. Overwrites c.
.macro clamp reg, lowest, highest
    fetch c, \lowest
    each fmax \reg\().s, every/m, \reg\().s, c.s
    fetch c, \highest
    each fmin \reg\().s, every/m, \reg\().s, c.s
.endm

// Leaves the hot loop unless every lane of `reg` is under the constant `limit` in magnitude. Each
// comparison is governed by the last, so they need no combining. Overwrites c.
.macro require_under reg, limit
    .if !careful
        .set may_leave, 1
        fetch c, \limit
        facgt ordinary.s, active/z, c.s, \reg\()_0.s
        .if stream_count > 1
            use_streams 1, streams - 1
            each facgt ordinary.s, ordinary/z, c.s, \reg\().s
            use_streams 0, streams
        .endif
        nots ordinary.b, active/z, ordinary.b
        b.any 90f
    .endif
.endm

// `each` for a predicated instruction on lanes of the given format. Without `b` it is unary.
.macro each_as format, instruction, result, a, b
    .ifc \format, f32
        each_with_lanes s, \instruction, \result, \a, \b
    .else
        each_with_lanes h, \instruction, \result, \a, \b
    .endif
.endm

.macro each_with_lanes lanes, instruction, result, a, b
    .ifb \b
        each \instruction \result\().\lanes, every/m, \a\().\lanes
    .else
        each \instruction \result\().\lanes, every/m, \a\().\lanes, \b\().\lanes
    .endif
.endm

// `format` is what the kernel's lanes hold.
.macro prepare_kernel format
    .ifc \format, f32
        ptrue every.s
        cntw block, all, mul #streams
    .else
        ptrue every.h
        cnth block, all, mul #streams
    .endif
.endm

.macro load_scalar type, reg, base
    load_repeated \type, \reg, every, \base
    widen \type, \reg, every
.endm

// In a block the streams lie side by side; elsewhere the one stream is at `position`.
.macro move_streams action, unpredicated, type, reg, base
    measure_type \type
    .if stream_count > 1 && element_shift == lane_shift
        each \unpredicated \reg, [\base, #stream, mul vl]
    .elseif stream_count > 1
        each \action \type, \reg, active, [\base, #stream, mul vl]
    .elseif element_shift == 2
        each \action \type, \reg, active, [\base, position, lsl #2]
    .else
        each \action \type, \reg, active, [\base, position, lsl #1]
    .endif
.endm

.macro map_streams op, y, a, b
    move_streams load_lanes, ldr, \a, x, first
    .ifnb \b
        move_streams load_lanes, ldr, \b, t, second
        widen \b, t, every, each
    .endif
    widen \a, x, every, each
    \op
    narrow \y, x, t, every, each
    move_streams store_lanes, str, \y, x, output
.endm

.macro advance type, base
    .ifnb \type
        measure_type \type
        add \base, \base, block, lsl #element_shift
    .endif
.endm

// Does the elements from `position` up to `remaining`, a vector at a time. Only the last needs
// WHILELO, which is slower than the cheapest operations.
.macro map_vectors op, y, a, b
    use_streams 0, 1
    active .req p1
    .ifc \y, half
        cnth lanes
    .else
        cntw lanes
    .endif
    sub last_start, remaining, lanes
    cmp position, last_start
    b.gt L(partial\@)
    mov active.b, every.b
L(vector\@):
    map_streams "\op", \y, \a, \b
    add position, position, lanes
    cmp position, last_start
    b.le L(vector\@)
    cmp position, remaining
    b.hs L(done\@)
L(partial\@):
    .ifc \y, half
        whilelo active.h, position, remaining
    .else
        whilelo active.s, position, remaining
    .endif
    b L(vector\@)
L(done\@):
    .unreq active
    use_streams 0, streams
.endm

// Applies `op` to `count` elements, loading `first` into x and, if `b` gives it a type, `second`
// into t. Overwrites the count and the pointers.
.macro map_elements op, count, y, a, b
    .set careful, 0
    .set may_leave, 0
    subs \count, \count, block
    b.lo L(tail\@)
L(block\@):
    active .req p0
    map_streams "\op", \y, \a, \b
    .unreq active
L(next_block\@):
    advance \y, output
    advance \a, first
    advance \b, second
    subs \count, \count, block
    b.hs L(block\@)
    .if may_leave
        b L(tail\@)
90:     mov remaining, block
        mov position, #0
L(careful\@):
        .set careful, 1
        alias_register aside, x_1
        map_vectors "\op", \y, \a, \b
        forget_register aside
        .set careful, 0
        b L(next_block\@)
    .endif
L(tail\@):
    adds remaining, \count, block
    b.eq L(done\@)
    mov position, #0
    map_vectors "\op", \y, \a, \b
    .if may_leave
        b L(done\@)
90:     mov \count, #0
        b L(careful\@)
    .endif
L(done\@):
.endm

// Invokes `variant NAME, OUTPUT_TYPE, INPUT_TYPE, FORMAT` for each kernel that a function has.
.macro define_variants function, halves, bf16
    variant \function\()_f32_sve, f32, f32, f32
    .ifc \halves, widened
        variant \function\()_f16_sve, f16, f16, f32
    .else
        variant \function\()_f16_sve, half, half, f16
    .endif
    .ifc \halves, bits
        variant \function\()_bf16_sve, half, half, bf16
        same_kernel \function\()_bf16_sve_bf16, \function\()_bf16_sve
    .else
        variant \function\()_bf16_sve, \bf16, bf16, f32
        .arch armv8.2-a+sve+bf16
        variant \function\()_bf16_sve_bf16, bf16_hw, bf16, f32
        .arch armv8.2-a+sve
    .endif
.endm
