// One message in general registers: all sixteen state words and half of the message words. The
// other half is loaded as G needs it. x29 is left alone, since Apple's ABI reserves it.
#pragma once

#include "asm/blake2b/rounds.inc"

fetched_0 .req x0
fetched_1 .req x1
fetched_2 .req x2
fetched_3 .req x3
back .req x4                            // message words 8 to 15
state_0 .req x8
state_1 .req x9
state_2 .req x10
state_3 .req x11
state_4 .req x12
state_5 .req x13
state_6 .req x14
state_7 .req x15
state_8 .req x5
state_9 .req x6
state_10 .req x7
state_11 .req x16
state_12 .req x17
state_13 .req x19
state_14 .req x20
state_15 .req x21
word_0 .req x22
word_1 .req x23
word_2 .req x24
word_3 .req x25
word_4 .req x26
word_5 .req x27
word_6 .req x28
word_7 .req x30
#define SCALAR_RESIDENT_WORDS 8

// What a block starts with, before the IV is XORed in.
counter_low .req state_12
counter_high .req state_13
last_block_flag .req state_14
last_node_flag .req state_15

// The frame starts with the callee-saved registers and the number of blocks to go.
#define FRAME_BLOCKS 88
#define FRAME_LOCALS 96

.macro scalar_add_word a, word
    .if \word < SCALAR_RESIDENT_WORDS
        in_slot 1, add state_\a, state_\a, word_\word
    .else
        in_slot 0, ldr fetched_\a, [back, #8 * (\word - SCALAR_RESIDENT_WORDS)]
        in_slot 1, add state_\a, state_\a, fetched_\a
    .endif
.endm

// d and b are rotated ahead of time, and the other operand of each XOR as it is read. That takes
// the rotations off the critical path, for no more instructions.
.macro scalar_mix a, b, c, d, d_bits, b_bits
    in_slot 2, add state_\a, state_\a, state_\b
    in_slot 3, ror state_\d, state_\d, #\d_bits
    in_slot 4, eor state_\d, state_\d, state_\a, ror #\d_bits
    in_slot 5, ror state_\b, state_\b, #\b_bits
    in_slot 6, add state_\c, state_\c, state_\d
    in_slot 7, eor state_\b, state_\b, state_\c, ror #\b_bits
.endm

.macro scalar_half_g a, b, c, d, word, d_bits, b_bits
    scalar_add_word \a, \word
    scalar_mix \a, \b, \c, \d, \d_bits, \b_bits
.endm

// Applies save_pair or restore_pair to the callee-saved registers but x30.
.macro scalar_callee_saved action
    \action x19, x20, 0
    \action x21, x22, 16
    \action x23, x24, 32
    \action x25, x26, 48
    \action x27, x28, 64
.endm

.macro open_frame bytes, blocks
    sign_return_address
    reserve_stack \bytes
    scalar_callee_saved save_pair
    stp x30, \blocks, [sp, #FRAME_BLOCKS - 8]
    .cfi_rel_offset x30, FRAME_BLOCKS - 8
.endm

// Also clears the registers that still hold words of the state.
.macro close_frame bytes
    .irp index, 0,1,2,3,4,5,6,7,8,9,10,11,12
        mov state_\index, #0
    .endr
    scalar_callee_saved restore_pair
    ldr x30, [sp, #FRAME_BLOCKS - 8]
    .cfi_restore x30
    release_stack \bytes
    check_return_address
.endm

// Sets Z after the call's last block.
.macro count_block scratch
    ldr \scratch, [sp, #FRAME_BLOCKS]
    subs \scratch, \scratch, #1
    str \scratch, [sp, #FRAME_BLOCKS]
.endm

// Applies ldp or stp to eight consecutive words.
.macro eight_words instruction, name, address
    \instruction \name\()_0, \name\()_1, [\address]
    \instruction \name\()_2, \name\()_3, [\address, #16]
    \instruction \name\()_4, \name\()_5, [\address, #32]
    \instruction \name\()_6, \name\()_7, [\address, #48]
.endm

// Fills the second half of the state. Needs the counter and the flags.
.macro scalar_begin_block
    address_of state_11, blake2b_iv
    ldp state_8, state_9, [state_11, #32]
    eor state_12, counter_low, state_8
    eor state_13, counter_high, state_9
    ldp state_8, state_9, [state_11, #48]
    eor state_14, last_block_flag, state_8
    eor state_15, last_node_flag, state_9
    ldp state_8, state_9, [state_11]
    ldp state_10, state_11, [state_11, #16]
.endm

.macro scalar_feed_forward low, high
    eor word_\low, word_\low, state_\high
    eor state_\low, state_\low, word_\low
.endm

// Leaves the new chain in state_0 to state_7, and stores it.
.macro scalar_end_block new_chain, old_chain
    eight_words ldp, word, \old_chain
    for_halves scalar_feed_forward
    eight_words stp, state, \new_chain
.endm
