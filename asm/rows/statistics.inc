// The steps between softmax's passes. They work on a64k_row_stats, four rows to a vector:
//
//     bool a64k_softmax_<name>_<instruction set>(a64k_row_stats *stats, size_t rows);
//
//     after         max        shift       magic    sum, total         factor
//     max pass      maximum m
//     prepare       m - shift  0 or m      set      0
//     term pass                                     add up to the sum
//     reciprocal                                                       1 / sum
//     ratio                    m                                       sum / largest term
//
// Terms are scaled so that the largest is near 2^64, and x is clamped to 110 below the maximum. A
// clamped entry then vanishes from the sum, and dividing by the sum underflows it to exactly 0.
// Terms that are to be stored as f16 are instead near 1, and vanish in that conversion.
//
// A maximum of NaN or +inf leaves NaN in `max`, and so in `factor`. One of -inf counts as 0.
#pragma once

#include "asm/rows/lines.inc"
#include "asm/rows/reciprocal.inc"

    constant minus_infinity, -inf
    constant just_below_one, 0.99999988
    constant reach_f32, -110.0
    constant reach_bf16, -110.0
    constant reach_f16, -87.0
    constant foldable, 32768.0          // beyond this, magic would leave its binade in SVE

    lanes_at .req x0
    rows_left .req x1

// Readies compute_terms for rows that have had their maximum subtracted.
.macro open_terms_for_shifted_rows type
    open_terms
    open_magic
    pooled plain_magic_\type, 4
    add magic_at, pool, #AT(plain_magic_\type, 4)
    fetch z_0, plain_magic_\type
    set_magic z_0
    fetch x_0, centre
    vadd centred_magic, z_0, x_0
    fetch low, reach_\type
.endm

.macro next_four_rows label
    add lanes_at, lanes_at, #16
    subs rows_left, rows_left, #4
    b.gt \label
.endm

.macro return_whether_any reg
    umaxv \reg\()_s, \reg\()_v.4s
    fmov w0, \reg\()_s
    cmp w0, #0
    cset w0, ne
    ret
.endm

// With `fold`, a moderate maximum goes into the rounding constant, which saves a subtraction for
// every element. Returns whether any row has a shift. `type` is that of the stored terms.
.macro define_prepare name, type, fold
begin_pass \name
    registers 1, "max, shift, magic", "log2e, origin, centre, limit, nothing, zero, any_shift"
    address_of pool, pool
    load_four_copies origin, plain_magic_\type
    load_four_copies nothing, minus_infinity
    vzero zero
    .if \fold
        load_four_copies log2e, softmax_log2e
        load_four_copies limit, foldable
        load_four_copies centre, centre
        fadd origin_v.4s, origin_v.4s, centre_v.4s
        vzero any_shift
    .endif
1:  ldr shift_0_q, [lanes_at, #STATS_MAX]
    fcmeq max_0_v.4s, shift_0_v.4s, nothing_v.4s
    bic max_0_v.16b, shift_0_v.16b, max_0_v.16b
    .if \fold
        facgt shift_0_v.4s, limit_v.4s, max_0_v.4s
        bic shift_0_v.16b, max_0_v.16b, shift_0_v.16b
        fsub max_0_v.4s, max_0_v.4s, shift_0_v.4s
        // Rounding the centred magic, not the plain one, keeps their difference exact.
        mov magic_0_v.16b, origin_v.16b
        fmls magic_0_v.4s, max_0_v.4s, log2e_v.4s
        fsub magic_0_v.4s, magic_0_v.4s, centre_v.4s
        orr any_shift_v.16b, any_shift_v.16b, shift_0_v.16b
        str shift_0_q, [lanes_at, #STATS_SHIFT]
        str magic_0_q, [lanes_at, #STATS_MAGIC]
    .else
        str max_0_q, [lanes_at, #STATS_SHIFT]
        str origin_q, [lanes_at, #STATS_MAGIC]
        fsub max_0_v.4s, max_0_v.4s, max_0_v.4s
        .ifc \type, bf16
            bic max_0_v.4s, #0x80, lsl #8       // or rounding could carry out of a NaN's payload
        .endif
    .endif
    str max_0_q, [lanes_at, #STATS_MAX]
    str zero_q, [lanes_at, #STATS_SUM]
    str zero_q, [lanes_at, #STATS_TOTAL]
    next_four_rows 1b
    .if \fold
        return_whether_any any_shift
    .else
        mov w0, #1
        ret
    .endif
end_pass
.endm

// The Kahan step between passes over the pieces of a row.
.macro define_carry
begin_pass carry
    registers 1, "sum, total, spare"
1:  ldr sum_0_q, [lanes_at, #STATS_SUM]
    ldr total_0_q, [lanes_at, #STATS_TOTAL]
    carry_into total_0, sum_0, spare_0
    str sum_0_q, [lanes_at, #STATS_SUM]
    str total_0_q, [lanes_at, #STATS_TOTAL]
    next_four_rows 1b
    ret
end_pass
.endm

// sum = the whole sum, but at least `floor`, which lifts that of an empty row; or NaN if `max` is.
.macro read_sum floor
    ldr max_q, [lanes_at, #STATS_MAX]
    ldr sum_q, [lanes_at, #STATS_SUM]
    ldr total_q, [lanes_at, #STATS_TOTAL]
    fsub spare_v.4s, max_v.4s, max_v.4s
    fadd spare_v.4s, spare_v.4s, \floor\()_v.4s
    fadd sum_v.4s, sum_v.4s, total_v.4s
    fmax sum_v.4s, spare_v.4s, sum_v.4s
.endm

.macro define_reciprocal name, type
begin_pass \name
    registers 1, "floor", "max, sum, total, spare, one"
    address_of pool, pool
    load_four_copies floor_0, below_any_sum_\type
    fmov one_v.4s, #1.0
1:  read_sum floor_0
    invert_sum total, sum, one, spare
    str total_q, [lanes_at, #STATS_FACTOR]
    next_four_rows 1b
    mov w0, #0
    ret
end_pass
.endm

.macro open_largest_terms
    address_of pool, pool
    open_all_lanes
    open_terms
    load_four_copies centre, centre
    load_four_copies low, minus_infinity
.endm

// term_0 = the term of each row's maximum, with the bits that it had in the sum.
.macro compute_largest_terms precision
    ldr x_0_q, [lanes_at, #STATS_MAX]
    ldr z_0_q, [lanes_at, #STATS_MAGIC]
    fadd centred_magic_v.4s, z_0_v.4s, centre_v.4s
    compute_terms \precision
.endm

.macro define_ratio name, precision
begin_pass \name
    term_registers 1, max, sum, total, spare, centre
    open_largest_terms
1:  compute_largest_terms \precision
    read_sum term_0
    fdiv sum_v.4s, sum_v.4s, term_0_v.4s
    str sum_q, [lanes_at, #STATS_FACTOR]
    ldr spare_q, [lanes_at, #STATS_SHIFT]
    fadd spare_v.4s, spare_v.4s, max_v.4s
    str spare_q, [lanes_at, #STATS_SHIFT]
    next_four_rows 1b
    mov w0, #0
    ret
end_pass
.endm

// The reciprocal where the largest term may have any significand. For a few of them no factor gives
// 1, only 1 + 2^-23. If such a term is a row's whole sum, this returns true, and `total` holds
// factors for a second scaling that mends that row and leaves the others alone.
.macro define_checked_reciprocal name
begin_pass \name
    term_registers 1, max, sum, total, spare, centre, one, mend, any_mend
    open_largest_terms
    load_four_copies mend, just_below_one
    fmov one_v.4s, #1.0
    vzero any_mend
1:  compute_largest_terms f32
    read_sum term_0
    invert_sum total, sum, one, spare
    str total_q, [lanes_at, #STATS_FACTOR]
    fmul total_v.4s, total_v.4s, term_0_v.4s
    fcmgt total_v.4s, total_v.4s, one_v.4s
    orr any_mend_v.16b, any_mend_v.16b, total_v.16b
    bsl total_v.16b, mend_v.16b, one_v.16b
    str total_q, [lanes_at, #STATS_TOTAL]
    next_four_rows 1b
    return_whether_any any_mend
end_pass
.endm
