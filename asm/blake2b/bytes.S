// Copies, wipes and comparisons of secrets. c/blake2b/secrets.h has the contracts.
//
// They use general registers only, and clear those that they load. All but copy and pad make only
// aligned accesses.
#include "asm/blake2b/kernel.h"
#include "asm/common/function.inc"

to .req x0
from .req x1
count .req x2

.macro clear registers:vararg
    .irp register, \registers
        mov \register, #0
    .endr
.endm

.macro zero_half_block offset
    .irp pair, 0, 16, 32, 48
        stp xzr, xzr, [to, #\offset + \pair]
    .endr
.endm

function blake2b_zero
1:  zero_half_block 0
    add x0, x0, #64
    subs x1, x1, #64
    b.hi 1b
    ret
end_function

function blake2b_xor
    .irp pair, 0, 16, 32, 48
        ldp x2, x3, [x0, #\pair]
        ldp x4, x5, [x1, #\pair]
        eor x2, x2, x4
        eor x3, x3, x5
        stp x2, x3, [x0, #\pair]
    .endr
    clear x2, x3, x4, x5
    ret
end_function

function blake2b_differ
    mov x6, #0
    .irp pair, 0, 16, 32, 48
        ldp x2, x3, [x0, #\pair]
        ldp x4, x5, [x1, #\pair]
        eor x2, x2, x4
        eor x3, x3, x5
        orr x6, x6, x2
        orr x6, x6, x3
    .endr
    cmp x6, #0
    csetm x0, ne
    clear x2, x3, x4, x5, x6
    ret
end_function

// Zeroes the halves of the block that the copy will not fill.
.macro pad_then copy
    tbnz count, #7, 1f
    zero_half_block 64
    tbnz count, #6, 1f
    zero_half_block 0
1:  branch_to b, \copy
.endm

function blake2b_pad
    pad_then blake2b_copy
end_function

function blake2b_pad_aligned
    pad_then blake2b_copy_aligned
end_function

from_end .req x3
to_end .req x4

.macro copy_both_ends load, store, first, last, bytes
    \load \first, [from]
    \load \last, [from_end, #-\bytes]
    \store \first, [to]
    \store \last, [to_end, #-\bytes]
.endm

// Works inwards from both ends, until they meet or overlap.
function blake2b_copy
    add from_end, from, count
    add to_end, to, count
    cmp count, #16
    jump b.lo, under_16
    .irp done, 0, 16, 32, 48
        ldp x5, x6, [from, #\done]
        ldp x7, x8, [from_end, #-16 - \done]
        stp x5, x6, [to, #\done]
        stp x7, x8, [to_end, #-16 - \done]
        .if \done < 48
            cmp count, #2 * (\done + 16)
            jump b.ls, done
        .endif
    .endr
label done
    clear x5, x6, x7, x8
    ret
label under_16
    jump tbz, under_8, count, #3
    copy_both_ends ldur, stur, x5, x6, 8
    jump b, done
label under_8
    jump tbz, under_4, count, #2
    copy_both_ends ldur, stur, w5, w6, 4
    jump b, done
label under_4
    jump tbz, under_2, count, #1
    copy_both_ends ldurh, sturh, w5, w6, 2
    jump b, done
label under_2
    jump cbz, done, count
    ldrb w5, [from]
    strb w5, [to]
    jump b, done
end_function

word .req x3
word_w .req w3
carried .req x4                         // bytes that are read, but not yet stored
carried_bits .req x5
minus_bits .req x6                      // shifts take their count modulo 64
merged .req x7

.macro copy_byte
    ldrb word_w, [from], #1
    strb word_w, [to], #1
    sub count, count, #1
.endm

// Every access is aligned, and stays inside the two arrays.
function blake2b_copy_aligned
label first_bytes
    cmp count, #8
    jump b.lo, last_bytes
    tst to, #7
    jump b.eq, destination_aligned
    copy_byte
    jump b, first_bytes

label destination_aligned
    tst from, #7
    jump b.ne, merge
label words
    ldr word, [from], #8
    str word, [to], #8
    sub count, count, #8
    cmp count, #8
    jump b.hs, words
    jump b, last_bytes

    // Only the destination is aligned, so each of its words merges two of the source's.
label merge
    clear carried, carried_bits
label gather
    ldrb word_w, [from], #1
    lsl word, word, carried_bits
    orr carried, carried, word
    add carried_bits, carried_bits, #8
    tst from, #7
    jump b.ne, gather
    neg minus_bits, carried_bits
    sub count, count, carried_bits, lsr #3
    jump b, count_word
label merged_words
    ldr word, [from], #8
    lsl merged, word, carried_bits
    orr merged, merged, carried
    lsr carried, word, minus_bits
    str merged, [to], #8
label count_word
    subs count, count, #8
    jump b.hs, merged_words
    sub from, from, carried_bits, lsr #3
    add count, count, carried_bits, lsr #3
    add count, count, #8

label last_bytes
    jump cbz, done, count
    copy_byte
    jump b, last_bytes
label done
    clear word, carried, merged
    ret
end_function
