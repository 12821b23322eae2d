// The passes of RMS norm and layer norm in ASIMD, and the step between them, which SVE uses too.
#include "asm/asimd/vector.inc"

#include "asm/rows/norm.inc"

// ---- f16 with FHM. Conversions bound the passes above, and FMLAL widens for nothing.

// Adds the products of the first four lanes to `low`, and those of the last four to `high`.
.macro add_products low, high, a, b
    each fmlal \low\().4s, \a\().4h, \b\().4h
    each fmlal2 \high\().4s, \a\().4h, \b\().4h
.endm

.macro hold_ones
    fmov held.8h, #1.0
.endm

.macro weigh_by_ones
    each mov gain.16b, held.16b
.endm

.macro add_half_squares
    read_halves x, from
    add_products squares, sum, x, x
.endm

.macro add_half_moments
    read_halves x, from
    add_products squares, squares, x, x
    add_products sum, sum, x, held
.endm

// The products of halves are exact, so the weight comes first. They are added to -0, which keeps the
// sign of a product of 0.
.macro rewrite_halves centred, biased
    read_halves x, from
    cbz other, L(unweighted\@)
    read_halves gain, other
L(unweighted\@):
    each fetch t, minus_zero
    each fetch u, minus_zero
    add_products t, u, x, gain
    .if \centred
        each fetch x, minus_zero
        each fetch v, minus_zero
        add_products x, v, gain, held
        each fmls t.4s, x.4s, centre.4s
        each fmls u.4s, v.4s, centre.4s
    .endif
    each fmul t.4s, t.4s, factor.4s
    each fmul u.4s, u.4s, factor.4s
    .if \biased
        read_halves x, bias
        add_products t, u, x, held
    .endif
    each fcvtn x.4h, t.4s
    each fcvtn2 x.8h, u.4s
    write_from_f32 half, x, x, to
.endm

    integer_constant minus_zero, 0x80000000

    use_extensions fp16, fp16fml
    define_moments norm_squares_fhm, half, 0, add_half_squares, prepare=hold_ones
    define_moments norm_moments_fhm, half, 1, add_half_moments, period=8, prepare=hold_ones
    define_rewrite norm_scale_fhm, half, 0, 0, rewrite_halves, hold_ones, weigh_by_ones
    define_rewrite norm_standardise_fhm, half, 1, 0, rewrite_halves, hold_ones, weigh_by_ones
    define_rewrite norm_standardise_bias_fhm, half, 1, 1, rewrite_halves, hold_ones, weigh_by_ones
    use_extensions

// ---- Finishing: from the sums to the centre and the factor, four rows to a vector.
//
//     uint32_t step(a64k_moments *moments, size_t rows, float share, float epsilon)
//
// `share` is 1 / columns. The result has a bit for each row that these sums do not serve, and may
// have others above those. A row is served if its variance plus epsilon is from 2^-60 to 2^60, so
// that nothing overflowed and what underflowed does not count; the mean of what was summed is at
// most half its deviation, so that little cancels; and its centre is at most 8 times that, so that
// f32 holds it well enough.

    moments .req x0
    rows_left .req x1
    place .req w2
    group .req w3
    unserved .req w4

    integer_constant least_variance, 0x21800000
    integer_constant variance_range, 0x5d800000-0x21800000
    define_constant lane_bits, .long, 4, 1, 2, 4, 8

.macro define_finish name, centred
function norm_finish_\name\()_asimd
    registers 0, "none", "variance, mean, centre, refused, t, share, epsilon, one, bits"
    dup epsilon.4s, v1.s[0]
    dup share.4s, v0.s[0]
    fmov one.4s, #1.0
    address_of pool, pool
    pooled lane_bits, 1, aligned=1
    ldr bits_q, [pool, #AT(lane_bits, 1)]
    mov place, #0
    mov unserved, #0
label four_rows
    ldr t_q, [moments, #MOMENTS_SQUARES]
    mov variance.16b, epsilon.16b
    fmla variance.4s, t.4s, share.4s
    .if \centred
        ldr mean_q, [moments, #MOMENTS_SUM]
        ldr centre_q, [moments, #MOMENTS_CENTRE]
        fmul mean.4s, mean.4s, share.4s
        fmls variance.4s, mean.4s, mean.4s
        fadd centre.4s, centre.4s, mean.4s
        str centre_q, [moments, #MOMENTS_CENTRE]
    .endif
    fetch t, least_variance
    sub refused.4s, variance.4s, t.4s
    fetch t, variance_range
    cmhi refused.4s, refused.4s, t.4s
    fsqrt variance.4s, variance.4s
    fdiv t.4s, one.4s, variance.4s
    str t_q, [moments, #MOMENTS_FACTOR]
    .if \centred
        refuse_beyond mean, 0.5
        refuse_beyond centre, 8.0
    .endif
    and refused.16b, refused.16b, bits.16b
    addv refused_s, refused.4s
    fmov group, refused_s
    lsl group, group, place
    orr unserved, unserved, group
    add place, place, #4
    add moments, moments, #16
    subs rows_left, rows_left, #4
    jump b.gt, four_rows
    mov w0, unserved
    ret
    end_registers
end_function
.endm

.macro refuse_beyond value, deviations
    fmov t.4s, #\deviations
    fmul t.4s, t.4s, variance.4s
    facgt t.4s, \value\().4s, t.4s
    orr refused.16b, refused.16b, t.16b
.endm

    define_finish rms, centred=0
    define_finish layer, centred=1
