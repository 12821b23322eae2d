// Softmax's passes over short f32 rows. SVE cores use them too. Each row has one statistic, so a
// batch may have twice the usual rows. `other` is a packed panel to work in.
//
//     shift         statistic = the maximum of `from`, or the least finite float if that is greater;
//                   other = from - statistic
//                   (the flat terms of asm/rows/softmax_rows.inc come here)
//     finish        statistic = 1 / the row's sum, or NaN where it was not finite
//     scale         to = other * statistic
//
// Log-softmax keeps its logits in `to`, which must then be packed too, and apart from `other`:
//
//     shift_log     as above, with to = from - statistic
//     finish_log    statistic = log(the row's sum / the term of 0), or NaN likewise
//     subtract      to = to - statistic
//
// A short row has too few vectors to fill the pipes, and its reductions would cost as much as its
// exponentials. So the streams here are four rows, which share pairwise reductions and a division,
// and the exponentials run over the batch as if it were one row.
//
// A row's last vector overlaps the one before it. It is read first and written last, so the panels
// may be the same. Where fewer than four rows are left, the last stands in for the missing ones.
#include "asm/asimd/vector.inc"

#include "asm/rows/softmax_finish.inc"

    constant least_finite, -3.40282347e38

    from_0 .req x4                      // `from`
    from_1 .req x6
    from_2 .req x7
    from_3 .req x10
    to_0 .req x2                        // `to`
    to_1 .req x11
    to_2 .req x12
    to_3 .req x14
    last_at .req x16                    // the offset of a row's last vector
    top_at .req x17                     // and of the one before it, or negative
    at .req x15
    at_word .req w15

// `view` is q for rows of four elements or more, d for two and three, and s for one.
.macro move_rows instruction, view, reg, pointers, offset
    \instruction \reg\()_0_\view, [\pointers\()_0, \offset]
    \instruction \reg\()_1_\view, [\pointers\()_1, \offset]
    \instruction \reg\()_2_\view, [\pointers\()_2, \offset]
    \instruction \reg\()_3_\view, [\pointers\()_3, \offset]
.endm

// Issues `body` for each vector but the last, which it finds in x.
.macro for_vectors view, body
    .ifc \view, s
        .exitm
    .endif
    adds at, top_at, #0
    b.lt L(done\@)
L(next\@):
    move_rows ldr, \view, x, from, at
    \body
    subs at, at, #vector_bytes
    b.ge L(next\@)
L(done\@):
.endm

.macro point_at_rows pointers
    add \pointers\()_1, \pointers\()_0, \pointers\()_step
    add \pointers\()_2, \pointers\()_0, \pointers\()_step, lsl #1
    add \pointers\()_3, \pointers\()_1, \pointers\()_step, lsl #1
.endm

.macro repeat_last_row pointers
    csel \pointers\()_1, \pointers\()_1, \pointers\()_0, ge
    csel \pointers\()_2, \pointers\()_2, \pointers\()_1, gt
    mov \pointers\()_3, \pointers\()_2
.endm

.macro move_to_next_rows pointers
    add \pointers\()_0, \pointers\()_0, \pointers\()_step, lsl #2
.endm

// Issues `body VIEW` for each group of four rows, with their last vectors in `last`. With `masked`,
// `fresh` is the lanes of those that no other vector has.
.macro for_groups view, bytes, body, masked, operands:vararg
    .set vector_bytes, \bytes
    sub last_at, columns, #vector_bytes
    sub top_at, columns, #(vector_bytes + 4)
    and top_at, top_at, #-vector_bytes
    .if \masked
        load_fresh_lanes fresh_\view, vector_bytes, last_at, top_at
    .endif
L(group\@):
    landmark hot_loop
    for_names point_at_rows, \operands
    subs rows, rows, #4
    b.lt L(few\@)
L(pointed\@):
    move_rows ldr, \view, last, from, last_at
    \body \view
    add stats, stats, #16
    for_names move_to_next_rows, \operands
    cbnz rows, L(group\@)
    jump b, done
L(few\@):
    landmark tail
    cmn rows, #2
    for_names repeat_last_row, \operands
    mov rows, #0
    b L(pointed\@)
.endm

// `from` and `to` become the panels at these offsets in the batch.
.macro begin_short name, source, destination
    begin_pass softmax_short_\name
    registers 4, "x, last, count", "result, spare, floor, one, fresh, entries, zero, no_bits"
    ldp rows, columns, [batch, #BATCH_ROWS]
    ldp from, from_step, [batch, #\source]
    .ifnb \destination
        ldp to, to_step, [batch, #\destination]
    .endif
.endm

.macro walk_short_rows body, masked, operands:vararg
    lsl columns, columns, #2
    cmp columns, #16
    jump b.lo, under_four
    for_groups q, 16, \body, \masked, \operands
label under_four
    jump tbz, one_column, columns, #3
    for_groups d, 8, \body, \masked, \operands
label one_column
    for_groups s, 4, \body, \masked, \operands
label done
.endm

// result = one lane for each row, reduced from its stream of `reg`, which is overwritten.
.macro reduce_streams view, pairwise, result, reg
    .ifc \view, s
        zip1 \reg\()_0.4s, \reg\()_0.4s, \reg\()_1.4s
        zip1 \reg\()_2.4s, \reg\()_2.4s, \reg\()_3.4s
        zip1 \result\().2d, \reg\()_0.2d, \reg\()_2.2d
        .exitm
    .endif
    .ifc \view, q
        \pairwise \reg\()_0.4s, \reg\()_0.4s, \reg\()_1.4s
        \pairwise \reg\()_2.4s, \reg\()_2.4s, \reg\()_3.4s
    .else
        zip1 \reg\()_0.2d, \reg\()_0.2d, \reg\()_1.2d
        zip1 \reg\()_2.2d, \reg\()_2.2d, \reg\()_3.2d
    .endif
    \pairwise \result\().4s, \reg\()_0.4s, \reg\()_2.4s
.endm

.macro shift_rows view
    for_vectors \view, "each vmax last, x"
    reduce_streams \view, fmaxp, result, last
    vmax result, floor
    str result_q, [stats]
    move_rows ldr, \view, last, from, last_at
    rewrite_rows subtract_lane, \view
.endm

// `floor` lifts the sum of an empty row.
.macro invert_rows view
    ldr spare_q, [stats]
    each and last.16b, last.16b, fresh.16b
    vsub spare, spare, spare
    vadd spare, spare, floor
    for_vectors \view, "each vadd last, last, x"
    reduce_streams \view, faddp, result, last
    vmax result, spare
    invert_sum spare, result, one, x_0
    str spare_q, [stats]
.endm

// The terms leave out the maxima, so that small ones are not lost beside them. All maxima but one
// are put back, as the number of logits that are not negative. `floor` is 1 / the term of 0.
.macro excess_of_rows view
    move_rows ldr, \view, count, to, last_at
    each and last.16b, last.16b, fresh.16b
    sub spare.4s, no_bits.4s, fresh.4s  // shifts of -31, and -32 for the lanes that are not fresh
    each ushl count.4s, count.4s, spare.4s
    for_vectors \view, "add_and_count \view"
    reduce_streams \view, faddp, result, last
    reduce_streams \view, addp, spare, count
    sub spare.4s, entries.4s, spare.4s
    scvtf spare.4s, spare.4s
    ldr x_0_q, [stats]
    vfma spare, x_0, zero               // NaN unless the maximum is finite
    vfma spare, result, floor
    str spare_q, [stats]
.endm

.macro add_and_count view
    each vadd last, last, x
    move_rows ldr, \view, x, to, at
    each usra count.4s, x.4s, #31
.endm

// `change` is a macro that combines a register with its row's lane of `result`.
.macro rewrite_rows change, view
    for_vectors \view, "change_and_store \view, \change, x, at"
    change_and_store \view, \change, last, last_at
.endm

.macro change_and_store view, change, reg, offset
    each \change \reg
    move_rows str, \view, \reg, to, \offset
.endm

// FSUB has no form that takes a lane.
.macro subtract_lane reg
    fmls \reg\().4s, one.4s, result.s[stream]
.endm

.macro multiply_by_lane reg
    fmul \reg\().4s, \reg\().4s, result.s[stream]
.endm

.macro subtract_rows view
    ldr result_q, [stats]
    rewrite_rows subtract_lane, \view
.endm

.macro scale_rows view
    ldr result_q, [stats]
    rewrite_rows multiply_by_lane, \view
.endm

.macro define_short_shift name, destination
begin_short \name, BATCH_FROM, \destination
    address_of pool, pool
    fetch floor, least_finite
    fetch one, unity
    walk_short_rows shift_rows, 0, from, to
    ret
end_pass
.endm

    define_short_shift shift, BATCH_OTHER

begin_short finish, BATCH_OTHER
    address_of pool, pool
    fetch floor, below_any_sum_f32
    fetch one, unity
    walk_short_rows invert_rows, 1, from
    mov w0, #0
    ret
end_pass

begin_short scale, BATCH_OTHER, BATCH_TO
    walk_short_rows scale_rows, 0, from, to
    ret
end_pass

    define_short_shift shift_log, BATCH_TO

begin_short finish_log, BATCH_OTHER, BATCH_TO
    address_of pool, pool
    mul at, rows, from_step
    ldr floor_s, [from, at]
    fmov one_s, #1.0
    fdiv floor_s, one_s, floor_s
    splat_first_lane floor
    sub at, columns, #1
    dup entries.4s, at_word
    vzero zero
    mvni no_bits.4s, #31
    walk_short_rows excess_of_rows, 1, from, to
    ldr rows, [batch, #BATCH_ROWS]
    add rows, rows, #3
    and rows, rows, #-4
    sub stats, stats, rows, lsl #2
    branch_to b, softmax_logarithms_asimd
end_pass

begin_short subtract, BATCH_TO, BATCH_TO
    fmov one.4s, #1.0
    walk_short_rows subtract_rows, 0, from, to
    ret
end_pass
