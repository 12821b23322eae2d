// The piecewise functions of f16, in ASIMD with FP16.
#include "asm/asimd/map.inc"

    use_extensions fp16

#define KERNEL(name) name\()_f16_asimd_fp16
#define FALLBACK(name)

// TBL moves bytes, so a table is two registers: its high bytes, then its low. They must be
// consecutive, as they are after an even number of others.
#define TABLE(name) name##_high, name##_low

    pattern both_bytes, f16=0x0101

.macro high_byte value
    .byte \value >> 8
.endm

.macro low_byte value
    .byte \value & 0xff
.endm

.macro piece_table name, values:vararg
    define_constant \name\()_high, high_byte, 1, \values
    define_constant \name\()_low, low_byte, 1, \values
.endm

.macro load_table table, name
    load_plane \table\()_high, \name\()_high
    load_plane \table\()_low, \name\()_low
.endm

.macro load_plane reg, name
    pooled \name, 1, aligned=1
    ldr \reg\()_q, [pool, #AT(\name, 1)]
.endm

// From 0xf010 + i to the bytes i and 16 + i.
.macro finish_index
    fetch c, both_bytes_f16
    each mul index.8h, index.8h, c.8h
.endm

.macro look_up result, table
    each tbl \result\().16b, {\table\()_high.16b, \table\()_low.16b}, index.16b
.endm

.macro replace_magnitude value
    each bif x.16b, \value\().16b, sign_bit.16b
.endm

// Leaves the hot loop unless every lane of `reg`, a magnitude, is at most the constant `limit`.
.macro require_at_most reg, limit
    .if stream_count == 1
        umaxv c_h, \reg\()_0.8h
    .else
        umax c.8h, \reg\()_0.8h, \reg\()_1.8h
        umax c.8h, c.8h, \reg\()_2.8h
        umaxv c_h, c.8h
    .endif
    pooled \limit, 4
    ldrh w4, [pool, #AT(\limit, 4)]
    fmov scratch, c_d
    cmp scratch, x4
    leave_if hi
.endm

// Where |x| is at most c, r = q and x = NaN. Elsewhere r = NaN.
.macro split_lanes
    facge t.8h, c.8h, x.8h
    orn r.16b, q.16b, t.16b
    orr x.16b, x.16b, t.16b
.endm

// Exchanges the results in x for the half of `index` that they did not come from.
.macro take_other_half
    ext x.16b, index.16b, x.16b, #8
    mov index.d[0], x.d[1]
.endm

.macro join_halves
    zip1 x.2d, index.2d, x.2d
.endm

#include "asm/halves/pieces.inc"
