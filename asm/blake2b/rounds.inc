// The twelve rounds, for any register file.
//
// Half of G adds one message word and makes two rotations. A kernel defines it as the macro
//
//     half_g a, b, c, d, word, d_bits, b_bits
//
// whose first five arguments are indices of state and message words, and marks each of its
// instructions with `in_slot N`. A round has four independent Gs at a time, so slot 0 is issued for
// all four, then slot 1, and so on: no instruction waits on its neighbour, and a kernel that has
// two register files gets them woven together. `a` is 0 to 3, and tells the four apart.
#pragma once

#include "asm/blake2b/kernel.h"
#include "asm/common/function.inc"

#define SLOTS 9

.macro in_slot number, instruction:vararg
    .if \number == slot
        \instruction
    .endif
.endm

// The Gs start at a = 0, 1, 2 and 3.
.macro four_half_gs b0, c0, d0, b1, c1, d1, b2, c2, d2, b3, c3, d3, w0, w1, w2, w3, bits:vararg
    .set slot, 0
    .rept SLOTS
        half_g 0, \b0, \c0, \d0, \w0, \bits
        half_g 1, \b1, \c1, \d1, \w1, \bits
        half_g 2, \b2, \c2, \d2, \w2, \bits
        half_g 3, \b3, \c3, \d3, \w3, \bits
        .set slot, slot + 1
    .endr
.endm

#define COLUMNS 4, 8, 12, 5, 9, 13, 6, 10, 14, 7, 11, 15
#define DIAGONALS 5, 10, 15, 6, 11, 12, 7, 8, 13, 4, 9, 14

.macro round w0, w1, w2, w3, w4, w5, w6, w7, w8, w9, w10, w11, w12, w13, w14, w15
    four_half_gs COLUMNS, \w0, \w2, \w4, \w6, 32, 24
    four_half_gs COLUMNS, \w1, \w3, \w5, \w7, 16, 63
    four_half_gs DIAGONALS, \w8, \w10, \w12, \w14, 32, 24
    four_half_gs DIAGONALS, \w9, \w11, \w13, \w15, 16, 63
.endm

// The last two rounds are the first two again, and Z says which pass this is. That saves a sixth
// of the code.
.macro twelve_rounds
    cmp sp, #0
8:  round SIGMA_0
    round SIGMA_1
    b.eq 9f
    round SIGMA_2
    round SIGMA_3
    round SIGMA_4
    round SIGMA_5
    round SIGMA_6
    round SIGMA_7
    round SIGMA_8
    round SIGMA_9
    cmp xzr, xzr
    b 8b
9:
.endm

// Applies a macro to the two state words that each word of the new chain comes from.
.macro for_halves action
    \action 0, 8
    \action 1, 9
    \action 2, 10
    \action 3, 11
    \action 4, 12
    \action 5, 13
    \action 6, 14
    \action 7, 15
.endm
