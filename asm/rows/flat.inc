// The terms of a batch of short rows that have had their maxima subtracted, as one run. It goes
// between the passes of asm/asimd/softmax_short.S.
//
//     void a64k_softmax_<name>_<instruction set>(size_t count, ptrdiff_t ahead, float *to,
//                                                const float *from);
#pragma once

#include "asm/rows/along.inc"

.macro define_flat_terms name
begin_pass \name
    term_registers 4, sum
    mov length, x0
    mov ahead, x1
    mov from, x3
    address_of pool, pool
    divide_line f32, length, vectors
    open_terms_for_shifted_rows f32
    walk_line store_terms
    close_magic
    ret
end_pass
.endm

.macro store_terms
    prefetch_ahead
    read_as_f32 f32, x, from
    load_magic
    compute_terms f32
    write_from_f32 f32, term, x, to
.endm
