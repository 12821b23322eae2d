// The vector instructions that asm/rows/ is written in, for SVE. Macros whose names end in
// _streams act on every stream in use; while `partial` is set, on the few elements that end a line.
#pragma once

#include "asm/sve/types.inc"
#include "asm/rows/lines.inc"

#define LANES_F32 s
#define LANES_F16 h

    every_lane .req p0
    last_lanes .req p1
    chosen_lanes .req p2

.macro begin_pass name
    function softmax_\name\()_sve
.endm

.macro open_all_lanes
    ptrue every_lane.b
.endm

.macro vadd result, a, b, lanes=LANES_F32
    fadd \result\().\lanes, \a\().\lanes, \b\().\lanes
.endm

.macro vsub result, a, b, lanes=LANES_F32
    fsub \result\().\lanes, \a\().\lanes, \b\().\lanes
.endm

.macro vmul result, a, b, lanes=LANES_F32
    fmul \result\().\lanes, \a\().\lanes, \b\().\lanes
.endm

.macro vfma sum, a, b, lanes=LANES_F32
    fmla \sum\().\lanes, every_lane/m, \a\().\lanes, \b\().\lanes
.endm

.macro vmax result, a, lanes=LANES_F32
    fmax \result\().\lanes, every_lane/m, \result\().\lanes, \a\().\lanes
.endm

.macro vmin result, a
    fmin \result\().s, every_lane/m, \result\().s, \a\().s
.endm

.macro vzero result
    movi \result\()_v.16b, #0
.endm

// result = x where x is infinite.
.macro keep_infinities result, x, infinity, spare
    facge chosen_lanes.s, every_lane/z, \x\().s, \infinity\().s
    mov \result\().s, chosen_lanes/m, \x\().s
.endm

// Calls a macro with the predicate of the lanes that are inside the line as its first argument.
.macro with_valid_lanes action, arguments:vararg
    .if partial
        \action last_lanes, \arguments
    .else
        \action every_lane, \arguments
    .endif
.endm

.macro merge_into valid, instruction, result, x, lanes
    \instruction \result\().\lanes, \valid/m, \result\().\lanes, \x\().\lanes
.endm

// These two leave out the lanes past the end of a line.
.macro max_of_valid result, x, lanes=LANES_F32
    with_valid_lanes merge_into, fmax, \result, \x, \lanes
.endm

.macro add_valid sum, x
    with_valid_lanes merge_into, fadd, \sum, \x, s
.endm

.macro max_of_lanes reg
    fmaxv \reg\()_s, every_lane, \reg\().s
.endm

.macro max_of_f16_lanes reg
    fmaxv \reg\()_h, every_lane, \reg\().h
.endm

.macro sum_of_lanes reg
    faddv \reg\()_s, every_lane, \reg\().s
.endm

.macro splat reg, base, offset=0
    .if \offset < 256
        ld1rw \reg\().s, every_lane/z, [\base, #(\offset)]
    .else
        add scratch, \base, #(\offset)
        ld1rw \reg\().s, every_lane/z, [scratch]
    .endif
.endm

.macro splat_constant reg, name
    find_in_pool \name, 4
    splat \reg, table, pool_offset
.endm

.macro splat_first_f16 reg
    mov \reg\().h, \reg\()_h
.endm

// Cuts `length` into whole vectors and a rest, and names the rest's lanes in last_lanes.
.macro divide_line type, masked=0
    open_all_lanes
    .ifc \type, half
        cnth scratch
    .else
        cntw scratch
    .endif
    udiv vectors, length, scratch
    msub rest, vectors, scratch, length
    .ifc \type, half
        whilelo last_lanes.h, xzr, rest
    .else
        whilelo last_lanes.s, xzr, rest
    .endif
.endm

.macro measure_elements type
    measure_type \type
    if_byte_type \type
    .if is_byte_type
        .set element_shift, 0
    .endif
.endm

.macro load_vector valid, type, reg, base, index
    if_byte_type \type
    .ifc \type, s8
        ld1sb \reg\().s, \valid/z, [\base, #\index, mul vl]
    .endif
    .ifc \type, u8
        ld1b \reg\().s, \valid/z, [\base, #\index, mul vl]
    .endif
    .if !is_byte_type
        load_lanes \type, \reg, \valid, [\base, #\index, mul vl]
    .endif
.endm

.macro store_vector valid, type, reg, base, index
    if_byte_type \type
    .if is_byte_type
        st1b \reg\().s, \valid, [\base, #\index, mul vl]
    .else
        store_lanes \type, \reg, \valid, [\base, #\index, mul vl]
    .endif
.endm

// Consecutive vectors, unconverted, from `skip` vectors past `base`.
.macro load_streams type, reg, base, skip=0
    each with_valid_lanes load_vector, \type, \reg, \base, (stream+\skip)
.endm

.macro store_streams type, reg, base
    each with_valid_lanes store_vector, \type, \reg, \base, stream
.endm

.macro advance type, base, count
    measure_elements \type
    .if partial
    .elseif element_shift == lane_shift
        addvl \base, \base, #\count
    .else
        addpl \base, \base, #((2 * \count) << element_shift)
    .endif
.endm

// Two cache lines: four vectors of 256 bits.
.macro prefetch_streams base, distance
    add scratch, \base, \distance
    prfm pldl2keep, [scratch]
    prfm pldl2keep, [scratch, #64]
.endm

// One vector, unconverted.
.macro load_one type, reg, base
    with_valid_lanes load_vector, \type, \reg, \base, 0
.endm

.macro store_one type, reg, base
    with_valid_lanes store_vector, \type, \reg, \base, 0
.endm

.macro widen_streams type, reg
    if_byte_type \type
    .if is_byte_type
        each scvtf \reg\().s, every_lane/m, \reg\().s
    .else
        widen \type, \reg, every_lane, each
    .endif
.endm

.macro narrow_streams type, reg, spare
    narrow \type, \reg, \spare, every_lane, each
.endm

// Rounds to integers, NaN to 0, then adds zero_point and saturates to bytes.
.macro quantise_streams type, reg, zero_point
    each frintn \reg\().s, every_lane/m, \reg\().s
    each fcvtzs \reg\().s, every_lane/m, \reg\().s
    each sqadd \reg\().s, \reg\().s, \zero_point\().s
    .ifc \type, s8
        each smax \reg\().s, \reg\().s, #-128
        each smin \reg\().s, \reg\().s, #127
    .else
        each smax \reg\().s, \reg\().s, #0
        each umin \reg\().s, \reg\().s, #255
    .endif
.endm
