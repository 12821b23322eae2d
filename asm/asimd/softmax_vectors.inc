// The vector instructions that asm/rows/ is written in, for ASIMD. Macros whose names end in
// _streams act on every stream in use; while `partial` is set, on the few elements that end a line.
#pragma once

#include "asm/asimd/types.inc"
#include "asm/rows/lines.inc"

#define LANES_F32 4s
#define LANES_F16 8h

    integer_constant every_bit, -1

.macro begin_pass name
    function softmax_\name\()_asimd
.endm

.macro open_all_lanes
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
    fmla \sum\().\lanes, \a\().\lanes, \b\().\lanes
.endm

.macro vmax result, a, lanes=LANES_F32
    fmax \result\().\lanes, \result\().\lanes, \a\().\lanes
.endm

.macro vmin result, a
    fmin \result\().4s, \result\().4s, \a\().4s
.endm

.macro vzero result
    movi \result\().16b, #0
.endm

// result = x where x is infinite. Overwrites `spare`.
.macro keep_infinities result, x, infinity, spare
    facge \spare\().4s, \x\().4s, \infinity\().4s
    bit \result\().16b, \x\().16b, \spare\().16b
.endm

// These two leave out the lanes past the end of a line. They overwrite x.
.macro max_of_valid result, x, lanes=LANES_F32
    .if partial
        bif \x\().16b, \result\().16b, valid.16b
    .endif
    vmax \result, \x, \lanes
.endm

.macro add_valid sum, x
    .if partial
        and \x\().16b, \x\().16b, valid.16b
    .endif
    vadd \sum, \sum, \x
.endm

.macro max_of_lanes reg
    fmaxv \reg\()_s, \reg\().4s
.endm

.macro max_of_f16_lanes reg
    fmaxv \reg\()_h, \reg\().8h
.endm

.macro sum_of_lanes reg
    faddp \reg\().4s, \reg\().4s, \reg\().4s
    faddp \reg\()_s, \reg\().2s
.endm

.macro splat reg, base, offset=0
    .if \offset
        add scratch, \base, #(\offset)
        ld1r {\reg\().4s}, [scratch]
    .else
        ld1r {\reg\().4s}, [\base]
    .endif
.endm

.macro splat_constant reg, name
    load_four_copies \reg, \name
.endm

.macro splat_first_f16 reg
    dup \reg\().8h, \reg\().h[0]
.endm

// Cuts `length` into whole vectors and a rest, and names the rest's lanes in `valid`.
.macro divide_line type, masked=0
    measure_elements \type
    lsr vectors, length, #(vector_shift - element_shift)
    and rest, length, #((1 << (vector_shift - element_shift)) - 1)
    .if \masked
        vzero valid
        find_in_pool every_bit, 4
        add scratch, table, #pool_offset
        .ifc \type, half
            move_few ld1, half, valid, scratch, rest, scratch
        .else
            move_few ld1, f32, valid, scratch, rest, scratch
        .endif
    .endif
.endm

.macro measure_elements type
    measure_type \type
    if_byte_type \type
    .if is_byte_type
        .set element_shift, 0
        .set vector_shift, 2
    .endif
.endm

.macro move_whole_vectors one, pair, view, reg, base, skip
    .if stream_count == 1
        \one \reg\()_0_\view, [\base, #(\skip << vector_shift)]
    .else
        \pair \reg\()_0_\view, \reg\()_1_\view, [\base, #(\skip << vector_shift)]
    .endif
    .if stream_count == 4
        \pair \reg\()_2_\view, \reg\()_3_\view, [\base, #((\skip + 2) << vector_shift)]
    .endif
.endm

.macro move_streams one, pair, lane, type, reg, base, skip=0
    measure_elements \type
    .if partial && is_byte_type
        mov scratch, \base
        move_piece \lane, \reg\()_0, h, 0, 1, rest, scratch
        move_piece \lane, \reg\()_0, b, 2, 0, rest, scratch
    .elseif partial
        move_few \lane, \type, \reg\()_0, \base, rest, scratch
    .elseif vector_shift == 4
        move_whole_vectors \one, \pair, q, \reg, \base, \skip
    .elseif vector_shift == 3
        move_whole_vectors \one, \pair, d, \reg, \base, \skip
    .else
        move_whole_vectors \one, \pair, s, \reg, \base, \skip
    .endif
.endm

// Consecutive vectors, unconverted, from `skip` vectors past `base`.
.macro load_streams type, reg, base, skip=0
    .if partial
        vzero \reg\()_0                 // or the lane loads would wait for its last writer
    .endif
    move_streams ldr, ldp, ld1, \type, \reg, \base, \skip
.endm

.macro store_streams type, reg, base
    move_streams str, stp, st1, \type, \reg, \base
.endm

.macro advance type, base, count
    measure_elements \type
    .if !partial
        add \base, \base, #(\count << vector_shift)
    .endif
.endm

.macro prefetch_streams base, distance
    prfm pldl2keep, [\base, \distance]
.endm

// One vector, unconverted.
.macro load_one type, reg, base
    .if partial
        vzero \reg
        move_few ld1, \type, \reg, \base, rest, scratch
    .else
        move_vector ldr, \type, \reg, \base
    .endif
.endm

.macro store_one type, reg, base
    .if partial
        move_few st1, \type, \reg, \base, rest, scratch
    .else
        move_vector str, \type, \reg, \base
    .endif
.endm

.macro widen_streams type, reg
    if_byte_type \type
    .ifc \type, s8
        each sxtl \reg\().8h, \reg\().8b
        each sxtl \reg\().4s, \reg\().4h
    .endif
    .ifc \type, u8
        each uxtl \reg\().8h, \reg\().8b
        each uxtl \reg\().4s, \reg\().4h
    .endif
    .if is_byte_type
        each scvtf \reg\().4s, \reg\().4s
    .else
        widen \type, \reg, each
    .endif
.endm

.macro narrow_streams type, reg, spare
    narrow \type, \reg, \spare, each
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
