// Steps that operations on f32 lanes share, in either instruction set. Each acts on every stream,
// and may overwrite c. An instruction set's map.inc has those that differ.
#pragma once

#include "asm/map/recall.inc"

.macro vfms sum, a, b, format=f32
    predicated fmls, \format, \sum, \a, \b
.endm

// result = a * b + the constant `addend`. FMLA overwrites its addend, and loading that afresh takes
// no slot in the vector pipes, as a copy would.
.macro multiply_add result, a, b, addend
    each fetch \result, \addend
    each vfma \result, \a, \b
.endm

// result = fmin or fmax of `from` and the constant `limit`. NaN stays NaN.
.macro bound instruction, result, from, limit
    .ifnc \result, \from
        .if WITH_SVE                    // where these overwrite an operand
            each fetch \result, \limit
            each predicated \instruction, f32, \result, \result, \from
            .exitm
        .endif
    .endif
    recall \limit
    each predicated \instruction, f32, \result, \from, k
.endm

.macro clamp reg, lowest, highest
    bound fmax, \reg, \reg, \lowest
    bound fmin, \reg, \reg, \highest
.endm

// result = the least of |from| and the constant `limit`.
.macro bounded_magnitude result, from, limit
    each magnitude \result, \from
    bound fmin, \result, \result, \limit
.endm

// result = the polynomial NAME_series at `variable`, or for f16 NAME_series_rough if there is one.
// Only ASIMD overwrites `spare`, or needs it to exist.
.macro series name, result, variable, spare
    .ifdef \name\()_series_rough_degree
        .if rough
            horner \name\()_series_rough, \result, \variable, \spare
            .exitm
        .endif
    .endif
    horner \name\()_series, \result, \variable, \spare
.endm
