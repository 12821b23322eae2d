// The piecewise activations of f16, in SVE. A table fits one register from 256 bits on.
#include "asm/sve/map.inc"

#define KERNEL(name) name\()_f16_sve
#define FALLBACK(name) name\()_f16_asimd_fp16
#define TABLE(name) name

.macro piece_table name, values:vararg
    define_constant \name, .short, 2, \values
.endm

.macro load_table table, name
    .ifc \table, offset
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

#include "asm/halves/pieces.inc"
