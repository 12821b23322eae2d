// What is the same in asm/asimd/vector.inc and asm/sve/vector.inc, which include this and give the
// rest under the same names. Code that uses only those names serves both instruction sets.
//
// An element type says how elements become the lanes of a register, and back:
//
//     f32, f16    to f32 lanes
//     bf16        likewise; narrows any f32, to nearest with ties to even
//     bf16_hw     the same in one instruction, for a file that enables the BF16 extension
//     bf16_even   the same in fewer than bf16, if the low 16 bits of every NaN are 0. They are in
//                 the default NaN, and in any that arithmetic hands on from a bf16
//     bf16_away   in fewer still, on the same condition, with ties away from zero
//     s8, u8      integers, to f32 lanes
//     half        16-bit lanes that stay as they are
//
// A format is what lanes hold: f32, or f16 or bf16 for the type `half`.
//
// Macros whose names end in _streams act on every stream in use. While `partial` is 1, loads and
// stores move only the few elements that `open_rest` or `divide_line` set aside, in one stream.
#pragma once

#include "asm/common/pool.inc"
#include "asm/common/registers.inc"

    rest .req x11                       // elements after the last whole vector
    pool .req x13
    scratch .req x15

    .set partial, 0

// Defines log2 of the bytes of an element in memory, and of its lane.
.macro element_type name, element_shift, lane_shift
    .set element_shift_\name, \element_shift
    .set lane_shift_\name, \lane_shift
.endm

    element_type f32, 2, 2
    .irp name, f16, bf16, bf16_hw, bf16_even, bf16_away
        element_type \name, 1, 2
    .endr
    element_type s8, 0, 2
    element_type u8, 0, 2
    element_type half, 1, 1

.macro check_type name
    .ifndef lane_shift_\name
        fail "\name is not an element type"
    .endif
.endm

.macro vadd result, a, b, format=f32
    unpredicated fadd, \format, \result, \a, \b
.endm

.macro vsub result, a, b, format=f32
    unpredicated fsub, \format, \result, \a, \b
.endm

.macro vmul result, a, b, format=f32
    unpredicated fmul, \format, \result, \a, \b
.endm

.macro vfma sum, a, b, format=f32
    predicated fmla, \format, \sum, \a, \b
.endm

// These two hand NaN on.
.macro vmax result, a, format=f32
    predicated fmax, \format, \result, \result, \a
.endm

.macro vmin result, a, format=f32
    predicated fmin, \format, \result, \result, \a
.endm

.macro vzero result
    movi \result\()_v.16b, #0
.endm

.macro read_halves reg, pointer
    load_streams half, \reg, \pointer
    advance half, \pointer, stream_count
.endm

.macro read_as_f32 type, reg, pointer
    load_streams \type, \reg, \pointer
    advance \type, \pointer, stream_count
    widen_streams \type, \reg
.endm

// Overwrites `reg`, and for bf16 and bf16_even `spare` too.
.macro write_from_f32 type, reg, spare, pointer
    narrow_streams \type, \reg, \spare
    store_streams \type, \reg, \pointer
    advance \type, \pointer, stream_count
.endm
