// What the kernels that move tiles share. Each is declared in c/tensor/moves.h as
//
//     void a64k_NAME(char *to, const char *from, size_t rows, size_t columns,
//                    ptrdiff_t to_step, ptrdiff_t from_step)
//
// The rows of `to` are contiguous and to_step bytes apart. The two blocks share no byte, so writing
// an element twice is harmless: the last move along an edge overlaps the one before it.
#pragma once

#include "asm/common/function.inc"
#include "asm/common/registers.inc"

to .req x0
from .req x1
rows .req x2
columns .req x3
to_step .req x4
from_step .req x5

// Goes back to the label `again` for the next row, or returns after the last.
.macro next_row again
    add to, to, to_step
    add from, from, from_step
    subs rows, rows, #1
    b.ne \again
    ret
.endm

// Runs the macro `block` for each `size` of the `count` items, and once more for the last `size` if
// any are left over. `target` and `source` advance by their steps per item, which are registers.
// The count is at least `size`, a power of two whose log2 is `shift`, and is overwritten.
.macro cover count, shift, target, target_step, source, source_step, block
    sub \count, \count, #(1 << \shift)
L(block\@):
    \block
    add \target, \target, \target_step, lsl #\shift
    add \source, \source, \source_step, lsl #\shift
    subs \count, \count, #(1 << \shift)
    b.ge L(block\@)
    cmn \count, #(1 << \shift)
    b.eq L(covered\@)
    madd \target, \count, \target_step, \target
    madd \source, \count, \source_step, \source
    mov \count, #0
    b L(block\@)
L(covered\@):
.endm
