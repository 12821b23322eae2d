// Softmax of one f32 row, such as a router's, where the calls of the passes would cost as much as
// their work. Each gives the bits that the passes do, or returns false with nothing written.
//
//     bool a64k_softmax_<name>_<instruction set>(float *y, const float *x, size_t columns);
#pragma once

#include "asm/rows/softmax_rows.inc"

    row_y .req x0
    row_x .req x1
    row_columns .req x2

// For a bounded row that is taken whole.
.macro define_one_row name
begin_pass softmax_\name
    survey_registers
    address_of pool, pool
    divide_line f32, row_columns, vectors
    sub last_element, row_columns, #1
    mov from, row_x
    open_survey
    survey_row
    end_registers

    term_registers 4, sum, total, factor
    .if !WITH_SVE                       // which has no `valid` to set
        divide_line f32, row_columns, vectors, masked=1
    .endif
    mov from, row_x
    mov to, row_y
    mov ahead, #0
    open_terms
    use_plain_magic bounded
    vzero sum
    vzero total
    walk_terms f32, store, f32, f32, shifted=0, clamp=none
    vadd sum, sum, total
    sum_of_lanes sum
    fmov factor_s, #1.0
    fdiv factor_s, factor_s, sum_s
    splat_first_lane factor
    mov to, row_y
    walk_row "scale_streams f32, f32, to, x"
    mov w0, #1
    ret
label start_again
label unbounded
    mov w0, #0
    ret
end_pass
.endm

    end_offset .req x3                  // of a short row's last vector, which overlaps the one before
    top_offset .req x4                  // of that one, or negative
    row_offset .req x5

// Issues `body` for each vector but the last, in the order of asm/asimd/softmax_short.S.
.macro for_other_vectors base, body
    adds row_offset, top_offset, #0
    b.lt L(done\@)
L(next\@):
    landmark hot_loop
    ldr x_0_q, [\base, row_offset]
    \body
    subs row_offset, row_offset, #16
    b.ge L(next\@)
L(done\@):
.endm

// For a short row of four or more whose maximum is finite.
.macro define_one_short_row name
begin_pass softmax_\name
    term_registers 1, max, last, sum, one
    cmp row_columns, #4
    jump b.lo, refuse
    lsl end_offset, row_columns, #2
    sub top_offset, end_offset, #20
    and top_offset, top_offset, #-16
    sub end_offset, end_offset, #16
    ldr max_q, [row_x, end_offset]
    for_other_vectors row_x, "fmax max_v.4s, max_v.4s, x_0_v.4s"
    fmaxv max_s, max_v.4s
    fmov scratch_word, max_s
    mvn scratch_word, scratch_word
    tst scratch_word, #0x7f800000
    jump b.eq, refuse
    dup max_v.4s, max_v.s[0]

    address_of pool, pool
    open_all_lanes
    open_shifted_terms f32
    ldr x_0_q, [row_x, end_offset]
    compute_shifted_terms
    mov last_v.16b, term_0_v.16b
    load_fresh_lanes sum_q, 16, end_offset, top_offset
    and sum_v.16b, sum_v.16b, last_v.16b
    for_other_vectors row_x, store_and_add_terms
    faddp sum_v.4s, sum_v.4s, sum_v.4s
    faddp sum_v.4s, sum_v.4s, sum_v.4s
    load_four_copies one, unity
    invert_sum max, sum, one, x_0
    for_other_vectors row_y, "scale_and_store x_0, row_offset"
    scale_and_store last, end_offset
    mov w0, #1
    ret
label refuse
    mov w0, #0
    ret
end_pass
.endm

.macro compute_shifted_terms
    load_magic
    fsub x_0_v.4s, x_0_v.4s, max_v.4s
    compute_terms f32
.endm

.macro store_and_add_terms
    compute_shifted_terms
    str term_0_q, [row_y, row_offset]
    fadd sum_v.4s, sum_v.4s, term_0_v.4s
.endm

// `max` now holds the factor.
.macro scale_and_store reg, at
    fmul \reg\()_v.4s, \reg\()_v.4s, max_v.4s
    str \reg\()_q, [row_y, \at]
.endm
