// Softmax's passes over short f32 rows. SVE cores use them too.
//
//     void a64k_softmax_short_<name>_asimd(size_t rows, size_t length, a64k_lines from,
//                                          float *per_row, a64k_lines to or const float *divisor);
//
//     max           per_row = the row's maximum, or the least finite float if that is greater
//     subtract      to = from - per_row
//     reciprocal    per_row = 1 / the row's sum, or NaN where per_row is not finite
//     ratio         per_row = the row's sum / *divisor, at least 1, or NaN likewise
//     scale         to = from * per_row
//
// A short row has too few vectors to fill the pipes, and its reductions would cost as much as its
// exponentials. So the streams here are four rows, which share pairwise reductions and a division,
// and the exponentials, between `subtract` and the sum, run over the batch as if it were one row.
//
// A row's last vector overlaps the one before it. It is read first and written last, so `to` may be
// `from`. Where fewer than four rows are left, the last stands in for the missing ones, and
// `per_row` has room for those too.
#include "asm/common/function.inc"
#include "asm/common/registers.inc"
#include "asm/common/pool.inc"
#include "asm/rows/reciprocal.inc"

    constant least_finite, -3.40282347e38

// An unaligned load of these two vectors masks the end of one.
    integer_constant end_mask, 0, -1

    rows .req x0
    length .req x1
    from_0 .req x2
    from_step .req x3
    per_row .req x4
    to_0 .req x5
    divisor .req x5
    to_step .req x6
    from_1 .req x7
    from_2 .req x8
    from_3 .req x9
    to_1 .req x10
    to_2 .req x11
    to_3 .req x12
    last_at .req x13                    // the offset of a row's last vector
    top_at .req x14                     // and of the one before it, or negative
    at .req x15
    pool .req x16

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

// Issues `body VIEW` for each group of four rows, with their last vectors in `last`, and returns.
// With `masked`, `fresh` is the lanes of those that no other vector has.
.macro for_groups view, bytes, body, masked, operands:vararg
    .set vector_bytes, \bytes
    sub last_at, length, #vector_bytes
    sub top_at, length, #(vector_bytes + 4)
    and top_at, top_at, #-vector_bytes
    .if \masked
        pooled end_mask, 4
        sub at, last_at, top_at
        add at, pool, at
        ldur fresh_\view, [at, #(AT(end_mask, 4) + 16 - vector_bytes)]
    .endif
L(group\@):
    for_names point_at_rows, \operands
    subs rows, rows, #4
    b.lt L(few\@)
L(pointed\@):
    move_rows ldr, \view, last, from, last_at
    \body \view
    add per_row, per_row, #16
    for_names move_to_next_rows, \operands
    cbnz rows, L(group\@)
    ret
L(few\@):
    cmn rows, #2
    for_names repeat_last_row, \operands
    mov rows, #0
    b L(pointed\@)
.endm

.macro begin_short name
    function softmax_short_\name\()_asimd
    registers 4, "x, last", "result, spare, floor, one, fresh"
.endm

.macro end_short body, masked, operands:vararg
    lsl length, length, #2
    cmp length, #16
    b.lo 1f
    for_groups q, 16, \body, \masked, \operands
1:  tbz length, #3, 2f
    for_groups d, 8, \body, \masked, \operands
2:  for_groups s, 4, \body, \masked, \operands
    end_registers
    end_function
.endm

.macro load_floor name
    address_of pool, pool
    pooled \name, 4
    ldr floor_q, [pool, #AT(\name, 4)]
.endm

// result = one lane for each row, reduced from `last` and the other vectors.
.macro reduce_rows view, instruction, pairwise
    for_vectors \view, "each \instruction last.4s, last.4s, x.4s"
    .ifc \view, s
        zip1 last_0.4s, last_0.4s, last_1.4s
        zip1 last_2.4s, last_2.4s, last_3.4s
        zip1 result.2d, last_0.2d, last_2.2d
        .exitm
    .endif
    .ifc \view, q
        \pairwise last_0.4s, last_0.4s, last_1.4s
        \pairwise last_2.4s, last_2.4s, last_3.4s
    .else
        zip1 last_0.2d, last_0.2d, last_1.2d
        zip1 last_2.2d, last_2.2d, last_3.2d
    .endif
    \pairwise result.4s, last_0.4s, last_2.4s
.endm

.macro max_rows view
    reduce_rows \view, fmax, fmaxp
    fmax result.4s, result.4s, floor.4s
    str result_q, [per_row]
.endm

// result = the sum, at least `floor`, which lifts that of an empty row.
.macro sum_rows view
    ldr spare_q, [per_row]
    each and last.16b, last.16b, fresh.16b
    fsub spare.4s, spare.4s, spare.4s
    fadd spare.4s, spare.4s, floor.4s
    reduce_rows \view, fadd, faddp
    fmax result.4s, result.4s, spare.4s
.endm

.macro reciprocal_rows view
    sum_rows \view
    invert_sum spare, result, one, x_0
    str spare_q, [per_row]
.endm

.macro ratio_rows view
    sum_rows \view
    fdiv result.4s, result.4s, floor.4s
    str result_q, [per_row]
.endm

// `change` is a macro that combines a register with its row's lane of `result`.
.macro rewrite_rows change, view
    ldr result_q, [per_row]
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
    rewrite_rows subtract_lane, \view
.endm

.macro scale_rows view
    rewrite_rows multiply_by_lane, \view
.endm

begin_short max
    load_floor least_finite
end_short max_rows, 0, from

begin_short subtract
    fmov one.4s, #1.0
end_short subtract_rows, 0, from, to

begin_short reciprocal
    load_floor below_any_sum_f32
    fmov one.4s, #1.0
end_short reciprocal_rows, 1, from

begin_short ratio
    address_of pool, pool
    ld1r {floor.4s}, [divisor]
end_short ratio_rows, 1, from

begin_short scale
end_short scale_rows, 0, from, to
