// y = log(x) for f16 in 16-bit lanes, by the method of scripts/fit/log_f16.c. SVE has nothing to
// add, so this serves its cores too.
#include "asm/asimd/map.inc"

#include "asm/coefficients/log_f16.inc"

    use_extensions fp16

    pattern least_normal, f16=0x0400
    pattern whole_part, f16=0xfc00      // the bits above the fraction
    pattern carrier, f16=0x6600         // 1536, whose low bits count in ones
    pattern subnormal_carrier, f16=0x65f6 // 10 less
    pattern two_to_ten, f16=0x6400
    pattern plus_infinity, f16=0x7c00

    headroom .req x5                    // in each byte, what takes infinity's, less 4, to 0x80

// Leaves the hot loop unless every x is positive, normal and finite, which its high byte shows.
// Overwrites q and c.
.macro require_normal
    .if stream_count == 1
        uzp2 c.16b, x_0.16b, x_0.16b
        sub c.16b, c.16b, fours.16b
    .else
        uzp2 q_0.16b, x_0.16b, x_1.16b
        uzp2 c.16b, x_2.16b, x_3.16b
        sub q_0.16b, q_0.16b, fours.16b
        sub c.16b, c.16b, fours.16b
        umax c.16b, c.16b, q_0.16b
        umaxp c.16b, c.16b, c.16b
    .endif
    fmov scratch, c_d
    add x4, scratch, headroom
    orr scratch, scratch, x4
    tst scratch, #0x8080808080808080
    leave_if ne
.endm

.macro start_log
    movi fours.16b, #4
    mov headroom, #0x0808080808080808
.endm

.macro add_term result, term, higher_terms
    each fetch \result, \term\()_f16
    each fmla \result\().8h, t.8h, \higher_terms\().8h
.endm

// t = log(x), plus ln 2 times what e holds beyond the carrier.
.macro log_of_normal
    each sub q.8h, x.8h, log_pivot.8h
    each ssra e.8h, q.8h, #10
    each and q.16b, q.16b, whole_part.16b
    each sub t.8h, x.8h, q.8h
    each fsub e.8h, e.8h, carrier.8h
    each fsub t.8h, t.8h, one.8h
    fetch c, log_term_3_f16
    add_term q, log_term_2, c
    add_term p, log_term_1, q
    add_term q, log_term_0, p
    fetch c, log_two_low_f16
    each fmul q.8h, q.8h, t.8h
    each fmul p.8h, e.8h, c.8h
    each fmla p.8h, q.8h, t.8h
    fetch c, log_unlift_f16
    each fmla t.8h, p.8h, c.8h
    fetch c, log_two_high_f16
    each fmla t.8h, e.8h, c.8h
.endm

.macro scale_subnormals
    fetch c, least_normal_f16
    each cmhi e.8h, c.8h, x.8h
    fetch c, two_to_ten_f16
    each fmul q.8h, x.8h, c.8h
    each bit x.16b, q.16b, e.16b
    fetch c, subnormal_carrier_f16
    each bsl e.16b, c.16b, carrier.16b
.endm

.macro mend_special_values
    each fcmeq q.8h, x.8h, #0.0
    each bit t.16b, whole_part.16b, q.16b       // which is also -inf
    fetch c, plus_infinity_f16
    each cmeq q.8h, x.8h, c.8h
    each bit t.16b, c.16b, q.16b
    each fcmge q.8h, x.8h, #0.0
    each orn t.16b, t.16b, q.16b
.endm

.macro op_log format
    .if slow
        scale_subnormals
        log_of_normal
        mend_special_values
    .else
        require_normal
        each fetch e, carrier_f16
        log_of_normal
    .endif
.endm

    map_kernel log_f16_asimd_fp16, log, half, half, format=f16, own="e, p, q", result=t, \
        held="log_pivot, whole_part, carrier, one", shared=fours, prepare=start_log
#if A64K_WITH_SVE
    same_function log_f16_sve, log_f16_asimd_fp16
#endif
