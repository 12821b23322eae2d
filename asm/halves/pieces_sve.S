// The piecewise functions of f16, in SVE. A table fits one register from 256 bits on.
// asm/halves/pieces_asimd.S says what each macro does.
#include "asm/halves/sve.inc"

#define KERNEL(name) name\()_f16_sve
#define FALLBACK(name) name\()_f16_asimd_fp16
#define TABLE(name) name

.macro piece_table name, values:vararg
    define_constant \name, .short, 2, \values
.endm

.macro load_table table, name
    .ifc \table, shift
        ptrue chosen.h, vl16
    .endif
    pooled \name, 1, aligned=1
    add scratch, pool, #AT(\name, 1)
    ld1h \table\().h, chosen/z, [scratch]
.endm

.macro finish_index
    each and index.h, index.h, #15
.endm

.macro look_up result, table
    each tbl \result\().h, {\table\().h}, index.h
.endm

// `value` is not negative.
.macro replace_magnitude value
    each and x.d, x.d, sign_bit.d
    each orr x.d, x.d, \value\().d
.endm

.macro split_lanes
    facge chosen.h, every/z, c.h, x.h
    mov r.h, #-1
    mov r.h, chosen/m, q.h
    mov x.h, chosen/m, #-1
.endm

.macro take_other_half
    lsr t.s, index.s, #16
    mov index.d, x.d
    mov x.d, t.d
.endm

.macro join_halves
    trn1 x.h, index.h, x.h
.endm

#include "asm/halves/pieces.inc"
