// Softmax's passes for rows of f16, in ASIMD with FP16. scripts/fit/softmax_f16.c explains the
// terms, and proves the bound.
//
// Terms are made and added up in f32, since f16 arithmetic would take the error past 2 ULP. They
// wait in y as 16 bits of that f32: 6 of exponent and 10 of fraction. Of the row statistics,
// `magic` marks the rows of the high window, and `note` those whose results need a cap at 1.
#include "asm/asimd/vector.inc"

#include "asm/coefficients/softmax_f16.inc"
#include "asm/rows/softmax_native_f16.inc"

    use_extensions fp16

    window .req x16
    word .req w15

    .set MAGIC, 0                       // the values of a window
    .set ORIGIN, 1
    .set LEAST, 2

    constant sterbenz, 64.0             // from here on, subtracting the maximum is exact
    constant low_bottom, -1.0
    constant nearly_one, 1.00000763     // 1 + 2^-17
    integer_constant exponent_unit, 1<<23
    integer_constant half_stored_bit, 1<<12
    integer_constant unstored_bits, 0x1fff
    integer_constant half_binade, 1<<22
    integer_constant drop_origin, 225<<23
    pattern least_normal, f16=0x0400

// A maximum outside the windows is shifted into one, by an amount that leaves the logits near it
// exact: towards 0, and never past it.
begin_step prepare_packed_f16
    registers 1, "max", "shift, spare, mask, nothing, bottom, middle, top, exact_from"
    fetch nothing, minus_infinity
    fetch bottom, low_bottom
    fetch middle, low_top
    fetch top, high_top
    fetch exact_from, sterbenz
label four_rows
    ldr max_0_q, [stats, #STATS_MAX]
    fcmeq mask.4s, max_0.4s, nothing.4s
    bic max_0.16b, max_0.16b, mask.16b
    fcmgt mask.4s, exact_from.4s, max_0.4s
    and spare.16b, top.16b, mask.16b
    fsub shift.4s, max_0.4s, spare.4s
    fcmgt mask.4s, max_0.4s, top.4s
    and shift.16b, shift.16b, mask.16b
    frintp spare.4s, max_0.4s
    fcmge mask.4s, bottom.4s, max_0.4s
    bit shift.16b, spare.16b, mask.16b
    fsub max_0.4s, max_0.4s, shift.4s
    fcmgt mask.4s, max_0.4s, middle.4s
    vzero spare
    str max_0_q, [stats, #STATS_MAX]
    str shift_q, [stats, #STATS_SHIFT]
    str mask_q, [stats, #STATS_MAGIC]
    str spare_q, [stats, #STATS_TOTAL]
    next_four_rows
    ret
end_pass

// ---- Terms

// From z, rounded, and the origin plus the logit in t. `term` may be the logits' register.
.macro finish_terms term, fhm
    each fetch u, cubic_a
    each fmla u.4s, t.4s, t.4s
    each fetch \term, cubic_b
    each fmla \term\().4s, u.4s, t.4s
    .if \fhm
        each mla \term\().4s, z.4s, exponent_unit.4s
    .else                               // MLA would compete with FCVTL for one pipe
        each shl z.4s, z.4s, #23
        each add \term\().4s, \term\().4s, z.4s
    .endif
.endm

// The terms of four of each x's lanes: the low ones, or with `upper` set to 2 the high. FMLAL
// widens for nothing, and gives the same bits.
.macro make_terms term, fhm, upper
    each ldr z_q, [window, #16 * MAGIC]
    each ldr t_q, [window, #16 * ORIGIN]
    .if \fhm
        each fmlal\upper z.4s, x.4h, log2e.4h
        each fmla t.4s, z.4s, minus_ln_2.4s
        each fmlal\upper t.4s, x.4h, one.4h
    .else
        .ifb \upper
            each fcvtl u.4s, x.4h
        .else
            each fcvtl2 u.4s, x.8h
        .endif
        each fmla z.4s, u.4s, log2e.4s
        each fmla t.4s, z.4s, minus_ln_2.4s
        each fadd t.4s, t.4s, u.4s
    .endif
    finish_terms \term, \fhm
.endm

.macro add_packed_terms fhm, shifted
    prefetch_ahead
    read_halves x, from
    .if \shifted
        each fsub x.8h, x.8h, shift.8h
    .endif
    each fmax x.8h, x.8h, least.8h
    .if partial
        bif x_0.16b, least.16b, valid.16b
    .endif
    make_terms first_terms, \fhm
    make_terms x, \fhm, 2
    each fadd z.4s, first_terms.4s, x.4s
    each rshrn t.4h, first_terms.4s, #13
    each rshrn2 t.8h, x.4s, #13
    write_from_f32 half, t, t, to
    sum_of_streams z, z
    fadd sum.4s, sum.4s, z_0.4s
.endm

.macro walk_packed_terms fhm, shifted
    walk_row "add_packed_terms \fhm, \shifted", "carry_into total, sum, x_0", 32
.endm

.macro define_packed_terms name, fhm
begin_pass softmax_\name
    registers 4, "x, z, t, u, first_terms", \
        "sum, total, valid, shift, least, log2e, minus_ln_2, exponent_unit, one"
    save_named_registers
    open_batch half, masked=1
    open_operand from, BATCH_FROM, half
    open_operand to, BATCH_TO, half
    ldr ahead, [batch, #BATCH_AHEAD]
    fetch log2e, rough_log2e
    .if \fhm
        splat_as_f16 log2e
        fmov one.8h, #1.0
        fetch exponent_unit, exponent_unit
    .endif
    fetch minus_ln_2, minus_ln_2
    pooled low_window, 4
    pooled high_window, 4
label row
    ldr word, [stats, #STATS_MAGIC]
    add window, pool, #AT(low_window, 4)
    add x17, pool, #AT(high_window, 4)
    cmp word, #0
    csel window, x17, window, ne
    ldr least_s, [window, #16 * LEAST]
    splat_as_f16 least
    ldr sum_s, [stats, #STATS_SUM]
    vzero total
    ldr word, [stats, #STATS_SHIFT]
    jump cbz, unshifted, word
    ldr shift_s, [stats, #STATS_SHIFT]
    splat_as_f16 shift
    walk_packed_terms \fhm, shifted=1
    jump b, row_done
label unshifted
    walk_packed_terms \fhm, shifted=0
label row_done
    fadd sum.4s, sum.4s, total.4s
    sum_of_lanes sum
    str sum_s, [stats, #STATS_SUM]
    next_stats_row row, from, to
    restore_named_registers
    ret
end_pass
.endm

    define_packed_terms terms_packed_f16, fhm=0
    use_extensions fp16, fp16fml
    define_packed_terms terms_packed_fhm, fhm=1
    use_extensions fp16

// ---- Results

.macro fetch_of_window reg, value, in_high, spare
    fetch \reg, low_window, \value
    fetch \spare, high_window, \value
    bit \reg\().16b, \spare\().16b, \in_high\().16b
.endm

// 1 / sum is (1 + excess) * 2^k, with excess in [-0.25, 0.5). `factor` becomes two halves: the
// excess, and what to take from a term to make it an f16 of 2^(k + 14) times its value.
//
// A row whose largest term is all but its whole sum is divided by that term as stored, so that it
// gives exactly 1. That also lifts the sum of an empty row.
begin_step finish_packed_f16
    registers 1, "z, t, u, peak", "max, sum, total, stored, mask, c"
label four_rows
    ldr max_q, [stats, #STATS_MAX]
    ldr mask_q, [stats, #STATS_MAGIC]
    fetch_of_window z_0, MAGIC, mask, c
    fetch_of_window t_0, ORIGIN, mask, c
    fetch c, rough_log2e
    fmla z_0.4s, max.4s, c.4s
    fetch c, minus_ln_2
    fmla t_0.4s, z_0.4s, c.4s
    fadd t_0.4s, t_0.4s, max.4s
    finish_terms peak, fhm=0
    fetch c, half_stored_bit
    add stored.4s, peak_0.4s, c.4s
    fetch c, unstored_bits
    bic stored.16b, stored.16b, c.16b

    read_sum
    fetch c, nearly_one
    fmul peak_0.4s, peak_0.4s, c.4s
    fcmgt mask.4s, peak_0.4s, sum.4s
    bit sum.16b, stored.16b, mask.16b
    fcmgt mask.4s, stored.4s, sum.4s
    str mask_q, [stats, #STATS_NOTE]

    fetch u_0, unity
    fdiv sum.4s, u_0.4s, sum.4s
    fetch c, half_binade
    add z_0.4s, sum.4s, c.4s
    fetch c, exponent_field
    and z_0.16b, z_0.16b, c.16b         // 2^k
    sub sum.4s, sum.4s, z_0.4s
    add sum.4s, sum.4s, u_0.4s
    fsub max.4s, max.4s, max.4s         // 0, or NaN for the whole row
    fsub u_0.4s, max.4s, u_0.4s
    fadd sum.4s, sum.4s, u_0.4s
    fcvtn sum.4h, sum.4s
    fetch c, drop_origin
    sub z_0.4s, c.4s, z_0.4s
    uqshrn z_0.4h, z_0.4s, #13
    zip1 sum.8h, sum.8h, z_0.8h
    str sum_q, [stats, #STATS_FACTOR]
    next_four_rows
    mov w0, #0
    ret
end_pass

.macro scale_packed_terms capped
    load_streams half, x, to
    each uqsub x.8h, x.8h, drop.8h
    each fmla x.8h, x.8h, excess.8h
    each fmul x.8h, x.8h, least_normal.8h
    .if \capped
        each fmin x.8h, x.8h, one.8h
    .endif
    write_from_f32 half, x, x, to
.endm

begin_pass softmax_scale_packed_f16
    registers 4, "x", "excess, drop, least_normal, one"
    open_batch half
    open_operand to, BATCH_TO, half
    fetch least_normal, least_normal_f16
label row
    ldr drop_s, [stats, #STATS_FACTOR]
    dup excess.8h, drop.h[0]
    dup drop.8h, drop.h[1]
    ldr word, [stats, #STATS_NOTE]
    jump cbnz, slow_path, word
    walk_row "scale_packed_terms capped=0"
    next_stats_row row, to
    ret
label slow_path
    fmov one.8h, #1.0
    walk_row "scale_packed_terms capped=1"
    next_stats_row row, to
    ret
end_pass
