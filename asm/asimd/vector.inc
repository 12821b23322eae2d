// Loads, stores, conversions, tails and constants in ASIMD. asm/common/lanes.inc explains the terms.
#pragma once

#include "asm/common/lanes.inc"

#define WITH_SVE 0
#define VARIANT(name) name\()_asimd

// log2 of the bytes in memory that fill a register, and of the lanes in one.
#define VECTOR_SHIFT(type) (4 + element_shift_##type - lane_shift_##type)
#define LANES_SHIFT(type) (4 - lane_shift_##type)

// ---- Instructions on lanes of a format. SVE tells the first two apart.

.macro unpredicated instruction, format, result, a, b
    .ifc \format, f32
        \instruction \result\().4s, \a\().4s, \b\().4s
    .else
        \instruction \result\().8h, \a\().8h, \b\().8h
    .endif
.endm

.macro predicated instruction, format, result, a, b
    unpredicated \instruction, \format, \result, \a, \b
.endm

.macro unary instruction, format, result, a
    .ifc \format, f32
        \instruction \result\().4s, \a\().4s
    .else
        \instruction \result\().8h, \a\().8h
    .endif
.endm

.macro bitwise instruction, result, a, b
    \instruction \result\().16b, \a\().16b, \b\().16b
.endm

// `result` is a or b.
.macro vdiv result, a, b, format=f32
    unpredicated fdiv, \format, \result, \a, \b
.endm

// result = x where x is infinite. Overwrites `spare`.
.macro keep_infinities result, x, infinity, spare
    facge \spare\().4s, \x\().4s, \infinity\().4s
    bit \result\().16b, \x\().16b, \spare\().16b
.endm

// These three leave out the lanes past the end of a row. They overwrite x.
.macro max_of_valid result, x, format=f32
    .if partial
        bif \x\().16b, \result\().16b, valid.16b
    .endif
    vmax \result, \x, \format
.endm

.macro add_valid sum, x
    zero_invalid \x
    vadd \sum, \sum, \x
.endm

.macro zero_invalid x
    .if partial
        and \x\().16b, \x\().16b, valid.16b
    .endif
.endm

// These two leave their result in the first lane.
.macro max_of_lanes reg, format=f32
    .ifc \format, f32
        fmaxv \reg\()_s, \reg\().4s
    .else
        fmaxv \reg\()_h, \reg\().8h
    .endif
.endm

.macro sum_of_lanes reg
    faddp \reg\().4s, \reg\().4s, \reg\().4s
    faddp \reg\()_s, \reg\().2s
.endm

// ---- One value in every lane

// A constant is a whole vector in the table, so that one LDR fetches it. `index` picks a value.
.macro fetch reg, name, index=0
    pooled \name, 4
    ldr \reg\()_q, [pool, #AT(\name, 4) + 16 * (\index)]
.endm

// The float at `offset` past `base`.
.macro splat reg, base, offset=0
    .if \offset
        add scratch, \base, #(\offset)
        ld1r {\reg\().4s}, [scratch]
    .else
        ld1r {\reg\().4s}, [\base]
    .endif
.endm

// The element at `base`, widened.
.macro splat_element type, reg, base
    .ifc \type, f32
        ld1r {\reg\().4s}, [\base]
    .else
        ld1r {\reg\().8h}, [\base]
    .endif
    widen \type, \reg
.endm

.macro splat_first_lane reg, format=f32
    .ifc \format, f32
        dup \reg\().4s, \reg\().s[0]
    .else
        dup \reg\().8h, \reg\().h[0]
    .endif
.endm

// ---- Counting elements

// Comes first in a function that uses this file, and says which type fills its lanes if not all do.
.macro open_all_lanes type
.endm

// Readies count_off, which applies a flag-setting instruction to `result`, `count` and the number
// of elements in the streams in use. SVE keeps that number in the register `width`.
.macro measure_streams type, width
.endm

.macro count_off instruction, result, count, type, width
    \instruction \result, \count, #(stream_count << LANES_SHIFT(\type))
.endm

// Readies partial loads and stores of `rest` elements, which is under a vector's worth.
.macro open_rest type
.endm

// Cuts `length` into whole `vectors` and the rest. With `masked`, max_of_valid and add_valid may
// follow, and the function has a register named `valid`.
.macro divide_line type, length, vectors, masked=0
    lsr \vectors, \length, #LANES_SHIFT(\type)
    and rest, \length, #((1 << LANES_SHIFT(\type)) - 1)
    .if \masked
        vzero valid
        pooled every_bit, 4
        add scratch, pool, #AT(every_bit, 4)
        .ifc \type, half
            move_few ld1, half, valid, scratch
        .else
            move_few ld1, f32, valid, scratch
        .endif
    .endif
.endm

    integer_constant every_bit, -1

// ---- Loads and stores, which convert nothing

// Consecutive vectors, from `skip` vectors past `base`. The lanes that a partial load leaves out
// are 0 or, with `padded`, a number that no operation needs its slow path for.
.macro load_streams type, reg, base, skip=0, padded=0
    .if partial && \padded
        movi \reg\()_0.8h, #0x3c, lsl #8
    .elseif partial
        vzero \reg\()_0                 // or the lane loads would wait for its last writer
    .endif
    move_streams ldr, ldp, ld1, \type, \reg, \base, \skip
.endm

.macro store_streams type, reg, base
    move_streams str, stp, st1, \type, \reg, \base, 0
.endm

// One vector, in a register that need not be a stream's.
.macro load_one type, reg, base
    .if partial
        vzero \reg
        move_few ld1, \type, \reg, \base
    .else
        move_vectors ldr, \type, \base, 0, \reg
    .endif
.endm

.macro store_one type, reg, base
    .if partial
        move_few st1, \type, \reg, \base
    .else
        move_vectors str, \type, \base, 0, \reg
    .endif
.endm

// Moves `base` past `count` vectors; not past the rest, though.
.macro advance type, base, count
    .if !partial
        add \base, \base, #(\count << VECTOR_SHIFT(\type))
    .endif
.endm

// For four vectors of f32, a register's `distance` past `base`.
.macro prefetch_streams base, distance
    prfm pldl2keep, [\base, \distance]
.endm

.macro move_streams one, pair, lane, type, reg, base, skip
    .if partial
        move_few \lane, \type, \reg\()_0, \base
        .exitm
    .endif
    move_stream_pair \one, \pair, \type, \reg, \base, \skip, 0, 1
    move_stream_pair \one, \pair, \type, \reg, \base, \skip, 2, 3
    move_stream_pair \one, \pair, \type, \reg, \base, \skip, 4, 5
    move_stream_pair \one, \pair, \type, \reg, \base, \skip, 6, 7
.endm

.macro move_stream_pair one, pair, type, reg, base, skip, even, odd
    .if \odd < stream_count
        move_vectors \pair, \type, \base, (\skip+\even), \reg\()_\even, \reg\()_\odd
    .elseif \even < stream_count
        move_vectors \one, \type, \base, (\skip+\even), \reg\()_\even
    .endif
.endm

.macro move_vectors instruction, type, base, index, first, second
    .if VECTOR_SHIFT(\type) == 4
        move_views \instruction, q, \base, (16*\index), \first, \second
    .elseif VECTOR_SHIFT(\type) == 3
        move_views \instruction, d, \base, (8*\index), \first, \second
    .else
        move_views \instruction, s, \base, (4*\index), \first, \second
    .endif
.endm

.macro move_views instruction, view, base, offset, first, second
    .ifb \second
        \instruction \first\()_\view, [\base, #\offset]
    .else
        \instruction \first\()_\view, \second\()_\view, [\base, #\offset]
    .endif
.endm

// Moves the rest, with ld1 or st1. Each bit of its count has lanes of its own, so three elements
// take lanes 0 to 2 but one takes lane 2. The other lanes keep their contents.
.macro move_few instruction, type, reg, base
    mov scratch, \base
    .if VECTOR_SHIFT(\type) == 4
        move_piece \instruction, \type, \reg, d, 0, 3
        move_piece \instruction, \type, \reg, s, 2, 2
        move_piece \instruction, \type, \reg, h, 6, 1
    .elseif VECTOR_SHIFT(\type) == 3
        move_piece \instruction, \type, \reg, s, 0, 2
        move_piece \instruction, \type, \reg, h, 2, 1
    .else
        move_piece \instruction, \type, \reg, h, 0, 1
        move_piece \instruction, \type, \reg, b, 2, 0
    .endif
.endm

.macro move_piece instruction, type, reg, size, lane, piece_shift
    .if \piece_shift >= element_shift_\type
        tbz rest, #(\piece_shift - element_shift_\type), L(no_piece\@)
        \instruction {\reg\().\size}[\lane], [scratch], #(1 << \piece_shift)
L(no_piece\@):
    .endif
.endm

// ---- Conversions

.macro widen_streams type, reg
    widen \type, \reg, each
.endm

.macro narrow_streams type, reg, spare
    narrow \type, \reg, \spare, each
.endm

// In these two, `issue` is `each` to interleave the streams, or empty for one register.
.macro widen type, reg, issue
    .ifc \type, s8
        \issue sxtl \reg\().8h, \reg\().8b
        \issue sxtl \reg\().4s, \reg\().4h
    .endif
    .ifc \type, u8
        \issue uxtl \reg\().8h, \reg\().8b
        \issue uxtl \reg\().4s, \reg\().4h
    .endif
    .ifc \type, f16
        \issue fcvtl \reg\().4s, \reg\().4h
    .else
        .if element_shift_\type == 0
            \issue scvtf \reg\().4s, \reg\().4s
        .elseif element_shift_\type < lane_shift_\type
            \issue shll \reg\().4s, \reg\().4h, #16
        .endif
    .endif
.endm

.macro narrow type, reg, spare, issue
    .ifc \type, f16
        \issue fcvtn \reg\().4h, \reg\().4s
    .endif
    .ifc \type, bf16_hw
        \issue bfcvtn \reg\().4h, \reg\().4s
    .endif
    .ifc \type, bf16_away
        \issue rshrn \reg\().4h, \reg\().4s, #16
    .endif
    .ifc \type, bf16_even
        minus_one_if_even \spare, \reg, \issue
        \issue raddhn \reg\().4h, \reg\().4s, \spare\().4s
    .endif
    .ifc \type, bf16
        \issue fcmeq \spare\().4s, \reg\().4s, \reg\().4s
        \issue orn \reg\().16b, \reg\().16b, \spare\().16b  // NaN: all ones, which saturate
        minus_one_if_even \spare, \reg, \issue
        \issue usqadd \reg\().4s, \spare\().4s
        \issue uqrshrn \reg\().4h, \reg\().4s, #16
    .endif
.endm

// Taking 1 from a tie whose upper half is even makes it round down.
.macro minus_one_if_even result, reg, issue
    \issue shl \result\().4s, \reg\().4s, #15
    \issue cmge \result\().4s, \result\().4s, #0
.endm

// Rounds to integers, NaN to 0, then adds zero_point and saturates to bytes.
.macro quantise_streams type, reg, zero_point
    each fcvtns \reg\().4s, \reg\().4s
    each sqadd \reg\().4s, \reg\().4s, \zero_point\().4s
    each sqxtn \reg\().4h, \reg\().4s
    .ifc \type, s8
        each sqxtn \reg\().8b, \reg\().8h
    .else
        each sqxtun \reg\().8b, \reg\().8h
    .endif
.endm
