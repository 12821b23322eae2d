// The element types in ASIMD: how four elements become the f32 lanes of a register, and back.
//
//     f32, f16    as they are named
//     bf16        narrows any f32, to nearest with ties to even, in six instructions
//     bf16_hw     the same in one, for a file that enables the BF16 extension
//     bf16_even   the same in three, if the low 16 bits of every NaN are 0. They are in the default
//                 NaN, and in any that arithmetic hands on from a bf16
//     bf16_away   in one, on the same condition, with ties away from zero
//     half        eight 16-bit elements that stay as they are
//
// Registers are given by their names from asm/common/registers.inc. No constant is needed. Narrowing
// overwrites its register, and for bf16 and bf16_even a spare one too.
#pragma once

#include "asm/common/function.inc"
#include "asm/common/registers.inc"

// Sets element_shift and vector_shift to log2 of the bytes that an element and a register's
// elements take in memory.
.macro measure_type type
    .set element_shift, 1
    .set vector_shift, 3
    .ifc \type, f32
        .set element_shift, 2
        .set vector_shift, 4
    .endif
    .ifc \type, half
        .set vector_shift, 4
    .endif
.endm

// In these two, `issue` is `each` to interleave the streams, or empty for one register.
.macro widen type, reg, issue
    measure_type \type
    .ifc \type, f16
        \issue fcvtl \reg\().4s, \reg\().4h
    .else
        .if vector_shift == 3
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

// Moves a register's elements, unconverted, with ldr or str, at `index` such vectors past `base`.
.macro move_vector instruction, type, reg, base, index=0
    measure_type \type
    .if vector_shift == 4
        \instruction \reg\()_q, [\base, #16 * (\index)]
    .else
        \instruction \reg\()_d, [\base, #8 * (\index)]
    .endif
.endm

// Moves fewer elements than fill a register, unconverted, with ld1 or st1. The count is the low
// two bits of `count` (three for `half`). Each bit has lanes of its own, so three elements take
// lanes 0 to 2 but one takes lane 2; the other lanes keep their contents. Overwrites `cursor`.
.macro move_few instruction, type, reg, base, count, cursor
    mov \cursor, \base
    measure_type \type
    .if vector_shift == 4
        move_piece \instruction, \reg, d, 0, 3, \count, \cursor
        move_piece \instruction, \reg, s, 2, 2, \count, \cursor
        move_piece \instruction, \reg, h, 6, 1, \count, \cursor
    .else
        move_piece \instruction, \reg, s, 0, 2, \count, \cursor
        move_piece \instruction, \reg, h, 2, 1, \count, \cursor
    .endif
.endm

.macro move_piece instruction, reg, size, lane, piece_shift, count, cursor
    .if \piece_shift >= element_shift
        tbz \count, #(\piece_shift - element_shift), L(no_piece\@)
        \instruction {\reg\().\size}[\lane], [\cursor], #(1 << \piece_shift)
L(no_piece\@):
    .endif
.endm

// Fills a register with the element at `base`, unconverted.
.macro load_repeated type, reg, base
    .ifc \type, f32
        ld1r {\reg\().4s}, [\base]
    .else
        ld1r {\reg\().8h}, [\base]
    .endif
.endm

.macro load_as_f32 type, reg, base, index=0
    move_vector ldr, \type, \reg, \base, \index
    widen \type, \reg
.endm

.macro store_from_f32 type, reg, spare, base, index=0
    narrow \type, \reg, \spare
    move_vector str, \type, \reg, \base, \index
.endm
