// y = exp(x) for f16, in ASIMD with FP16.
#include "asm/asimd/map.inc"

#include "asm/halves/exp.inc"

    use_extensions fp16

    headroom .req x5                    // 0x6f in each byte, which takes the top byte of 9 to 256

.macro start_exp
    mov headroom, #0x7f7f7f7f7f7f7f7f
    eor headroom, headroom, #0x1010101010101010
.endm

// Each element's exponent and the three bits after it.
.macro top_bytes result, a, b
    addhn \result\().8b, \a\().8h, \a\().8h
    addhn2 \result\().16b, \b\().8h, \b\().8h
.endm

// Leaves the hot loop unless every |x| is under 9. Overwrites t and c.
.macro require_within_nine
    .if stream_count == 1
        addhn c.8b, x_0.8h, x_0.8h
    .else
        top_bytes t_0, x_0, x_1
        top_bytes t_1, x_2, x_3
        top_bytes c, x_4, x_5
        umax t_0.16b, t_0.16b, t_1.16b
        umax c.16b, c.16b, t_0.16b
        umaxp c.16b, c.16b, c.16b
    .endif
    fmov scratch, c_d
    add x6, scratch, headroom           // a byte that carries loses its top bit
    bic scratch, scratch, x6
    tst scratch, #0x8080808080808080
    leave_if ne
.endm

.macro add_term result, term, higher_terms
    each fetch \result, \term\()_f16
    each fmla \result\().8h, x.8h, \higher_terms\().8h
.endm

// t = the quartic at x, and q = n in the exponent field.
.macro exp_parts terms
    reduce
    fetch c, \terms\()_4_f16
    add_term q, \terms\()_3, c
    add_term t, \terms\()_2, q
    add_term q, \terms\()_1, t
    add_term t, \terms\()_0, q
    each shl q.8h, power.8h, #10
.endm

.macro exp_normal
    exp_parts exp_term
    each add x.8h, t.8h, q.8h
.endm

// A multiplication applies part of 2^n, and so overflows and underflows properly. That factor's
// exponent field is n, or 1 if that is more; the large terms make up for its missing bias.
.macro exp_any
    exp_parts exp_large_term
    each add t.8h, t.8h, q.8h
    each smax q.8h, q.8h, least_normal.8h
    each sub t.8h, t.8h, q.8h
    each fmul x.8h, t.8h, q.8h
    each fmax x.8h, x.8h, power.8h      // which is negative, or NaN
.endm

    map_kernel exp_f16_asimd_fp16, exp, half, half, format=f16, streams=6, own="power, q", \
        held="exp_scale, exp_spread, exp_step, least_normal", prepare=start_exp
