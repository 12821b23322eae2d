// Functions of f16 in 16-bit lanes, as 16 polynomial pieces whose coefficients TBL takes from
// registers. scripts/fit/pieces_f16.c finds them, and explains `shape`, `tangent` and `halved`.
// Only sin and cos have a slow path.
//
// The including file says how its instruction set holds a table and looks one up.
#pragma once

#include "asm/map/sin.inc"

// A table for the variable's shift, and one for each term.
.macro for_tables action, name, degree
    .irp table, shift, c0, c1, c2, c3
        \action \table, \name\()_\table
    .endr
    .if \degree == 4
        \action c4, \name\()_c4
    .endif
.endm

.macro add_term result, table, higher_terms
    look_up \result, \table
    each vfma \result, \higher_terms, r, f16
.endm

// t = x, within the range of the pieces. NaN stays NaN.
.macro clamp_argument name
    each fetch t, \name\()_lowest_f16
    each vmax t, x, f16
    fetch c, \name\()_highest_f16
    each vmin t, c, f16
.endm

.macro clamp_magnitude name
    each bitwise bic, t, x, sign_bit
    fetch c, \name\()_highest_f16
    each vmin t, c, f16
.endm

// result = the piece that holds t, at t.
.macro evaluate_pieces result, name, degree, tangent, halved
    fetch c, \name\()_scale_f16
    each fetch index, \name\()_rounder_f16
    each vfma index, t, c, f16
    finish_index
    look_up r, shift
    .if \halved
        fetch c, one_half_f16
        each vfma r, t, c, f16
    .else
        each vadd r, r, t, f16
    .endif
    .if \degree == 4
        look_up q, c4
        add_term p, c3, q
    .else
        look_up p, c3
    .endif
    add_term q, c2, p
    add_term p, c1, q
    look_up \result, c0
    .if \tangent
        each vmin \result, t, f16
    .endif
    each vfma \result, p, r, f16
.endm

.macro shape_plain name, form:vararg
    clamp_argument \name
    evaluate_pieces x, \name, \form
.endm

.macro shape_above_x name, form:vararg
    clamp_argument \name
    evaluate_pieces q, \name, \form
    each vmax x, q, f16
.endm

.macro shape_odd name, form:vararg
    clamp_magnitude \name
    evaluate_pieces q, \name, \form
    replace_magnitude q
.endm

.macro shape_gated name, form:vararg
    clamp_magnitude \name
    evaluate_pieces q, \name, \form
    each vmax x, sign_bit, f16          // with -0, so that a result of 0 has the sign of x
    fetch c, one_half_f16
    each predicated fmls, f16, x, q, c
.endm

// x = op_NAME of half of x's lanes, in f32.
.macro in_f32 name
    .set slow, 0
    .set rough, 1
    widen_streams f16, x
    op_\name f32
    narrow_streams f16, x, t
    .set slow, 1
.endm

// x = q, but for angles past the pieces, which are done in f32. Each method gives NaN in the
// other's lanes, so that FMAXNM merges them.
.macro merge_wide_angles name
    fetch c, \name\()_highest_f16
    each split_lanes
    each bitwise orr, index, x, x
    in_f32 \name
    each take_other_half
    in_f32 \name
    each join_halves
    each predicated fmaxnm, f16, x, x, r
.endm

.macro take_angle name
    each bitwise bic, t, x, sign_bit
    .if !slow
        require_at_most t, \name\()_highest_f16
    .endif
.endm

.macro shape_sine name, form:vararg
    take_angle \name
    evaluate_pieces q, \name, \form
    each bitwise eor, t, t, x
    .if slow
        each bitwise eor, q, q, t
        merge_wide_angles \name
    .else
        each bitwise eor, x, q, t
    .endif
.endm

.macro shape_cosine name, form:vararg
    take_angle \name
    .if slow
        evaluate_pieces q, \name, \form
        merge_wide_angles \name
    .else
        evaluate_pieces x, \name, \form
    .endif
.endm

#define CUBIC_TABLES TABLE(shift), TABLE(c0), TABLE(c1), TABLE(c2), TABLE(c3)

.macro kernel_with_tables name, tables:vararg
    map_kernel KERNEL(\name), \name\()_pieces, half, half, format=f16, streams=3, \
        own="index, r, p, q", held=sign_bit, shared="\tables", \
        prepare=load_\name\()_tables, fallback=FALLBACK(\name)
.endm

// Defines the kernel of a function, in the form that it was fitted in.
.macro piecewise name, shape, degree, tangent, halved
    .macro op_\name\()_pieces format
        shape_\shape \name, \degree, \tangent, \halved
    .endm
    .macro load_\name\()_tables
        for_tables load_table, \name, \degree
    .endm
    .if \degree == 4
        kernel_with_tables \name, CUBIC_TABLES, TABLE(c4)
    .else
        kernel_with_tables \name, CUBIC_TABLES
    .endif
.endm

#include "asm/coefficients/pieces_f16.inc"
