// Loads, stores, conversions, tails and constants in SVE, at any vector length. The macros are
// those of asm/asimd/vector.inc, which says what each does.
#pragma once

#define SVE_NAMES
#include "asm/common/lanes.inc"

#define WITH_SVE 1
#define VARIANT(name) name\()_sve

#if !A64K_WITH_SVE                      // the including file is then empty
    .end
#endif

    use_extensions sve

    every .req p0                       // all lanes
    last_lanes .req p1                  // those of the rest
    chosen .req p2                      // free between macros of this file
    passing .req p15                    // not free

// ---- Instructions on lanes of a format

.macro unpredicated instruction, format, result, a, b
    .ifc \format, f32
        \instruction \result\().s, \a\().s, \b\().s
    .else
        \instruction \result\().h, \a\().h, \b\().h
    .endif
.endm

.macro predicated instruction, format, result, a, b, lanes=every
    .ifc \format, f32
        \instruction \result\().s, \lanes/m, \a\().s, \b\().s
    .else
        \instruction \result\().h, \lanes/m, \a\().h, \b\().h
    .endif
.endm

.macro unary instruction, format, result, a
    .ifc \format, f32
        \instruction \result\().s, every/m, \a\().s
    .else
        \instruction \result\().h, every/m, \a\().h
    .endif
.endm

.macro bitwise instruction, result, a, b
    \instruction \result\().d, \a\().d, \b\().d
.endm

.macro vdiv result, a, b, format=f32
    .ifc \result, \a
        predicated fdiv, \format, \result, \a, \b
    .else
        predicated fdivr, \format, \result, \b, \a
    .endif
.endm

.macro keep_infinities result, x, infinity, spare
    facge chosen.s, every/z, \x\().s, \infinity\().s
    mov \result\().s, chosen/m, \x\().s
.endm

.macro merge_valid instruction, format, result, x
    .if partial
        predicated \instruction, \format, \result, \result, \x, last_lanes
    .else
        predicated \instruction, \format, \result, \result, \x
    .endif
.endm

.macro max_of_valid result, x, format=f32
    merge_valid fmax, \format, \result, \x
.endm

.macro add_valid sum, x
    merge_valid fadd, f32, \sum, \x
.endm

.macro zero_invalid x
    .if partial
        not passing.b, every/z, last_lanes.b
        mov \x\().s, passing/m, #0
    .endif
.endm

.macro max_of_lanes reg, format=f32
    .ifc \format, f32
        fmaxv \reg\()_s, every, \reg\().s
    .else
        fmaxv \reg\()_h, every, \reg\().h
    .endif
.endm

.macro sum_of_lanes reg
    faddv \reg\()_s, every, \reg\().s
.endm

// ---- One value in every lane

.macro fetch reg, name, index=0
    pooled \name, 1
    splat \reg, pool, (AT(\name,1)+4*(\index))
.endm

.macro splat reg, base, offset=0
    .if \offset < 256
        ld1rw \reg\().s, every/z, [\base, #\offset]
    .else
        add scratch, \base, #\offset
        ld1rw \reg\().s, every/z, [scratch]
    .endif
.endm

.macro splat_element type, reg, base
    .ifc \type, f32
        ld1rw \reg\().s, every/z, [\base]
    .else
        .if lane_shift_\type == 2
            ld1rh \reg\().s, every/z, [\base]
        .else
            ld1rh \reg\().h, every/z, [\base]
        .endif
    .endif
    widen \type, \reg
.endm

.macro splat_first_lane reg, format=f32
    .ifc \format, f32
        mov \reg\().s, \reg\()_s
    .else
        mov \reg\().h, \reg\()_h
    .endif
.endm

// ---- Counting elements

.macro open_all_lanes type
    .ifb \type
        ptrue every.b
    .else
        .if lane_shift_\type == 2
            ptrue every.s
        .else
            ptrue every.h
        .endif
    .endif
.endm

.macro measure_streams type, width
    .if lane_shift_\type == 2
        cntw \width, all, mul #stream_count
    .else
        cnth \width, all, mul #stream_count
    .endif
.endm

.macro count_off instruction, result, count, type, width
    \instruction \result, \count, \width
.endm

.macro open_rest type
    .if lane_shift_\type == 2
        whilelo last_lanes.s, xzr, rest
    .else
        whilelo last_lanes.h, xzr, rest
    .endif
.endm

.macro divide_line type, length, vectors, masked=0
    open_all_lanes
    .ifc \type, half
        cnth scratch
    .else
        cntw scratch
    .endif
    udiv \vectors, \length, scratch
    msub rest, \vectors, scratch, \length
    open_rest \type
.endm

// ---- Loads and stores, which convert nothing

.macro load_streams type, reg, base, skip=0, padded=0
    each load_one \type, \reg, \base, (stream+\skip)
    .if partial && \padded
        not passing.b, every/z, last_lanes.b
        .ifc \type, f32
            fmov \reg\()_0.s, passing/m, #1.0
        .else
            mov \reg\()_0.h, passing/m, #0x3c00
        .endif
    .endif
.endm

.macro store_streams type, reg, base
    each store_one \type, \reg, \base, stream
.endm

.macro load_one type, reg, base, index=0
    .if partial
        move_lanes ld1, \type, \reg, last_lanes/z, \base, \index
    .else
        move_lanes ld1, \type, \reg, every/z, \base, \index
    .endif
.endm

.macro store_one type, reg, base, index=0
    .if partial
        move_lanes st1, \type, \reg, last_lanes, \base, \index
    .else
        move_lanes st1, \type, \reg, every, \base, \index
    .endif
.endm

.macro advance type, base, count
    .if partial
    .elseif element_shift_\type == lane_shift_\type
        addvl \base, \base, #\count
    .else
        addpl \base, \base, #((2 * \count) << element_shift_\type)
    .endif
.endm

// Two cache lines: four vectors of 256 bits.
.macro prefetch_streams base, distance
    add scratch, \base, \distance
    prfm pldl2keep, [scratch]
    prfm pldl2keep, [scratch, #64]
.endm

.macro move_lanes move, type, reg, lanes, base, index
    .ifc \move\type, ld1s8
        ld1sb \reg\().s, \lanes, [\base, #\index, mul vl]
    .else
        .if element_shift_\type == 0
            \move\()b \reg\().s, \lanes, [\base, #\index, mul vl]
        .elseif element_shift_\type == 2
            \move\()w \reg\().s, \lanes, [\base, #\index, mul vl]
        .elseif lane_shift_\type == 2
            \move\()h \reg\().s, \lanes, [\base, #\index, mul vl]
        .else
            \move\()h \reg\().h, \lanes, [\base, #\index, mul vl]
        .endif
    .endif
.endm

// ---- Conversions

.macro widen_streams type, reg
    widen \type, \reg, each
.endm

.macro narrow_streams type, reg, spare
    narrow \type, \reg, \spare, each
.endm

.macro widen type, reg, issue
    .ifc \type, f16
        \issue fcvt \reg\().s, every/m, \reg\().h
    .else
        .if element_shift_\type == 0
            \issue scvtf \reg\().s, every/m, \reg\().s
        .elseif element_shift_\type < lane_shift_\type
            \issue lsl \reg\().s, \reg\().s, #16
        .endif
    .endif
.endm

.macro narrow type, reg, spare, issue
    .ifc \type, f16
        \issue fcvt \reg\().h, every/m, \reg\().s
    .endif
    .ifc \type, bf16_hw
        \issue bfcvt \reg\().h, every/m, \reg\().s
    .endif
    .ifc \type, bf16_away
        \issue add \reg\().s, \reg\().s, #0x8000
        \issue lsr \reg\().s, \reg\().s, #16
    .endif
    .ifc \type, bf16_even
        add_rounding_bias \reg, \spare, \issue
        \issue lsr \reg\().s, \reg\().s, #16
    .endif
    .ifc \type, bf16
        \issue round_and_keep_nan \reg, \spare
    .endif
.endm

// Subtracts -0x7fff, or -0x8000 if the upper half is odd.
.macro add_rounding_bias reg, spare, issue
    \issue lsr \spare\().s, \reg\().s, #16
    \issue and \spare\().s, \spare\().s, #1
    \issue eor \spare\().s, \spare\().s, #0xffff8001
    \issue sub \reg\().s, \reg\().s, \spare\().s
.endm

.macro round_and_keep_nan reg, spare
    fcmuo passing.s, every/z, \reg\().s, \reg\().s
    add_rounding_bias \reg, \spare
    lsr \reg\().s, \reg\().s, #16
    mov \reg\().s, passing/m, #-1
.endm

.macro quantise_streams type, reg, zero_point
    each frintn \reg\().s, every/m, \reg\().s
    each fcvtzs \reg\().s, every/m, \reg\().s
    each sqadd \reg\().s, \reg\().s, \zero_point\().s
    .ifc \type, s8
        each smax \reg\().s, \reg\().s, #-128
        each smin \reg\().s, \reg\().s, #127
    .else
        each smax \reg\().s, \reg\().s, #0
        each umin \reg\().s, \reg\().s, #255
    .endif
.endm
