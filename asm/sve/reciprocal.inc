// The quotients of asm/map/sigmoid.inc, in f32, by a reciprocal. With e an estimate of 1 / d and
// h = 1 - d * e, 1 / d is e * (1 + h + h^2) to within h^3, which is under 2^-25.
#pragma once

// result = 1 / r, for r under 2^126. Overwrites r.
.macro reciprocal result
    each frecpe \result\().s, r.s
    recall one
    each fmsb r.s, every/m, \result\().s, k.s
    each fmla r.s, every/m, r.s, r.s
    each fmla \result\().s, every/m, \result\().s, r.s
.endm

// Where r is beyond that, divides x by it and leaves 1 in its place.
.macro divide_far_lanes
    fcmge chosen.s, every/z, r.s, k.s
    fdiv x.s, chosen/m, x.s, r.s
    fmov r.s, chosen/m, #1.0
.endm

.macro multiply_by_reciprocal
    .if slow
        recall reciprocal_limit
        each divide_far_lanes
    .endif
    reciprocal t
    each fmul x.s, x.s, t.s
.endm

// x = numerator / (1 + exp(-u)), where that is `one` or x. With or_divider, vectors of 256 bits
// take the divider after all: on Neoverse V1, which has them, it beats a reciprocal and a product.
.macro logistic_by_reciprocal name, numerator, or_divider=0
    require_under x, \name\()_limit
    .if slow
        bound fmax, x, x, \name\()_lowest
        bound fmin, r, x, \name\()_highest
        exp_reduce \name, r, r, p, rate=negative
    .else
        exp_reduce \name, r, x, r, rate=negative
    .endif
    denominator \name, r, r
    .if \or_divider && stream_count
        cntb scratch
        tbz scratch, #5, L(multiply\@)  // so odd multiples of 256 bits, and 128 more, divide too
        each vdiv x, x, r
        b L(divided\@)
L(multiply\@):
    .endif
    .ifc \numerator, x
        multiply_by_reciprocal
    .else
        .if slow
            each fetch x, one
            multiply_by_reciprocal
        .else
            reciprocal x
        .endif
    .endif
L(divided\@):
.endm
