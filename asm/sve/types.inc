// The element types in SVE: how elements become the f32 lanes of a register, and back.
//
//     f32, f16    as they are named
//     bf16        narrows any f32, to nearest with ties to even, in seven instructions
//     bf16_hw     the same in one, for a file that enables the BF16 extension
//     bf16_even   the same in five, if the low 16 bits of every NaN are 0. They are in the default
//                 NaN, and in any that arithmetic hands on from a bf16
//     bf16_away   in two, on the same condition, with ties away from zero
//     half        16-bit lanes that stay as they are
//
// `lanes` is the governing predicate, so a tail takes the same macros; loads zero the other lanes.
// No constant is needed. Narrowing overwrites its register, for bf16_even a spare one too, and for
// bf16 also p15.
#pragma once

#define SVE_NAMES
#include "asm/common/function.inc"
#include "asm/common/registers.inc"

    .arch armv8.2-a+sve

// Sets element_shift and lane_shift to log2 of an element's bytes in memory and in a register.
.macro measure_type type
    .set element_shift, 1
    .set lane_shift, 2
    .ifc \type, f32
        .set element_shift, 2
    .endif
    .ifc \type, half
        .set lane_shift, 1
    .endif
.endm

// In these two, `issue` is `each` to interleave the streams, or empty for one register.
.macro widen type, reg, lanes, issue
    measure_type \type
    .ifc \type, f16
        \issue fcvt \reg\().s, \lanes/m, \reg\().h
    .else
        .if element_shift < lane_shift
            \issue lsl \reg\().s, \reg\().s, #16
        .endif
    .endif
.endm

.macro narrow type, reg, spare, lanes, issue
    .ifc \type, f16
        \issue fcvt \reg\().h, \lanes/m, \reg\().s
    .endif
    .ifc \type, bf16_hw
        \issue bfcvt \reg\().h, \lanes/m, \reg\().s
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
        \issue round_and_keep_nan \reg, \spare, \lanes
    .endif
.endm

// Subtracts -0x7fff, or -0x8000 if the upper half is odd.
.macro add_rounding_bias reg, spare, issue
    \issue lsr \spare\().s, \reg\().s, #16
    \issue and \spare\().s, \spare\().s, #1
    \issue eor \spare\().s, \spare\().s, #0xffff8001
    \issue sub \reg\().s, \reg\().s, \spare\().s
.endm

.macro round_and_keep_nan reg, spare, lanes
    fcmuo p15.s, \lanes/z, \reg\().s, \reg\().s
    narrow bf16_even, \reg, \spare, \lanes
    mov \reg\().s, p15/m, #-1
.endm

// Moves a register's elements, unconverted. `address` is any that LD1W and ST1W take.
.macro load_lanes type, reg, lanes, address:vararg
    measure_type \type
    .if element_shift == 2
        ld1w \reg\().s, \lanes/z, \address
    .elseif lane_shift == 2
        ld1h \reg\().s, \lanes/z, \address
    .else
        ld1h \reg\().h, \lanes/z, \address
    .endif
.endm

.macro store_lanes type, reg, lanes, address:vararg
    measure_type \type
    .if element_shift == 2
        st1w \reg\().s, \lanes, \address
    .elseif lane_shift == 2
        st1h \reg\().s, \lanes, \address
    .else
        st1h \reg\().h, \lanes, \address
    .endif
.endm

// Fills a register with the element at `base`, unconverted.
.macro load_repeated type, reg, lanes, base
    .ifc \type, f32
        ld1rw \reg\().s, \lanes/z, [\base]
    .else
        ld1rh \reg\().h, \lanes/z, [\base]
    .endif
.endm

// `index` counts whole registers' worth of elements past `base`, from -8 to 7.
.macro load_as_f32 type, reg, lanes, base, index=0
    load_lanes \type, \reg, \lanes, [\base, #(\index), mul vl]
    widen \type, \reg, \lanes
.endm

.macro store_from_f32 type, reg, spare, lanes, base, index=0
    narrow \type, \reg, \spare, \lanes
    store_lanes \type, \reg, \lanes, [\base, #(\index), mul vl]
.endm
