// void a64k_blake2b_woven_ISA(blake2b_lane *const *lanes, size_t count, size_t blocks,
//                             size_t stride)
//
// Compresses the next `blocks` blocks of `count` different lanes, two or three: at least one block,
// and no more than any has left. No branch or address depends on a message or a chain.
//
// Two lanes fill the halves of the vector registers, one state word to a register, so that no
// round needs a shuffle. The third runs in general registers. The two instruction streams use
// different pipes and alternate, so the third message costs almost nothing.
//
// The including file defines:
//     VECTOR_RESIDENT_WORDS    how many message words stay in registers: 16, or 10, which frees
//                              words_10, words_11 and four spares; the frame holds the rest
//     xor_rotate a, x, y, bits, first_slot    pair_x = (pair_x ^ pair_y) rotated right, in up to
//                              three slots
//     xor_three x, y, z        x ^= y ^ z, which may overwrite y
//     load_rotation_constants  run at the start of each block
#pragma once

#include "asm/blake2b/scalar.inc"
#include "asm/common/registers.inc"

.macro name_vectors index, number
    name_register pair_\index, \index
    name_register words_\index, \number
    pair_\index\()_z .req z\index
    words_\index\()_z .req z\number
.endm

// pair_N is state word N of both lanes, and words_N their message word N.
.macro name_both_halves low, high
    .irp number, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        .if \number == \low + 16
            name_vectors \low, \number
        .elseif \number == \high + 16
            name_vectors \high, \number
        .endif
    .endr
.endm
    for_halves name_both_halves

    alias_register spare_0, words_12
    alias_register spare_1, words_13
    alias_register spare_2, words_14
    alias_register spare_3, words_15

// The arguments, and registers that are free between blocks.
lanes .req x0
count .req x1
blocks .req x2
stride .req x3
third_lane .req fetched_0
third_block .req fetched_1
first_lane .req state_8
second_lane .req state_9
first_block .req state_10
second_block .req state_11
iv .req word_3
scratch .req word_4
following .req word_5
left .req word_6
left_after .req word_7

#define FRAME_PAIR FRAME_LOCALS
#define FRAME_THIRD_LANE (FRAME_PAIR + 16)
#define FRAME_VECTORS (FRAME_THIRD_LANE + 16)
#define FRAME_WORDS (FRAME_VECTORS + 64)
#define FRAME_WORD(word) (FRAME_WORDS + 16 * ((word) - VECTOR_RESIDENT_WORDS))
#define FRAME_BYTES FRAME_WORD(16)

.macro vector_add_word a, word
    .if \word < VECTOR_RESIDENT_WORDS
        in_slot 1, add pair_\a\().2d, pair_\a\().2d, words_\word\().2d
    .else
        in_slot 0, ldr spare_\a\()_q, [sp, #FRAME_WORD(\word)]
        in_slot 1, add pair_\a\().2d, pair_\a\().2d, spare_\a\().2d
    .endif
.endm

.macro vector_half_g a, b, c, d, word, d_bits, b_bits
    vector_add_word \a, \word
    in_slot 2, add pair_\a\().2d, pair_\a\().2d, pair_\b\().2d
    xor_rotate \a, \d, \a, \d_bits, 3
    in_slot 5, add pair_\c\().2d, pair_\c\().2d, pair_\d\().2d
    xor_rotate \a, \b, \c, \b_bits, 6
.endm

.macro half_g arguments:vararg
    vector_half_g \arguments
    .if with_third_lane
        scalar_half_g \arguments
    .endif
.endm

// Moves a lane on by one block, with no branch. Sets `address` to that block, and the counter and
// flag registers to what it is compressed with.
.macro take_block lane, address
    ldr left, [\lane, #LANE_LEFT]
    ldp \address, following, [\lane, #LANE_NEXT]
    ldp counter_low, counter_high, [\lane, #LANE_COUNTER]
    ldp last_block_flag, last_node_flag, [\lane, #LANE_FLAGS]
    add scratch, \lane, #LANE_BUFFER
    subs left_after, left, #BLOCK_BYTES
    csel left_after, left_after, xzr, hi
    csel \address, \address, scratch, hs
    csel last_block_flag, xzr, last_block_flag, hi
    and last_node_flag, last_node_flag, last_block_flag
    sub left, left, left_after
    adds counter_low, counter_low, left
    adc counter_high, counter_high, xzr
    add scratch, following, stride
    str left_after, [\lane, #LANE_LEFT]
    stp following, scratch, [\lane, #LANE_NEXT]
    stp counter_low, counter_high, [\lane, #LANE_COUNTER]
    prfm pldl1keep, [following]
    prfm pldl1keep, [following, #64]
.endm

// Transposes two registers of two words.
.macro transpose low, high, first, second
    zip1 \low\().2d, \first\().2d, \second\().2d
    zip2 \high\().2d, \first\().2d, \second\().2d
.endm

// Loads four words from each of two addresses into four registers, by way of pair_8 to pair_11.
.macro load_transposed name, w0, w1, w2, w3, first, second
    ldp pair_8_q, pair_9_q, [\first, #8 * \w0]
    ldp pair_10_q, pair_11_q, [\second, #8 * \w0]
    transpose \name\()_\w0, \name\()_\w1, pair_8, pair_10
    transpose \name\()_\w2, \name\()_\w3, pair_9, pair_11
.endm

.macro store_chains w0, w1, w2, w3
    transpose pair_8, pair_10, pair_\w0, pair_\w1
    transpose pair_9, pair_11, pair_\w2, pair_\w3
    stp pair_8_q, pair_9_q, [first_lane, #8 * \w0]
    stp pair_10_q, pair_11_q, [second_lane, #8 * \w0]
.endm

// During a call the two chains stay transposed, across the two lanes' own chain fields.
.macro transposed_chains instruction, name
    \instruction \name\()_0_q, \name\()_1_q, [first_lane]
    \instruction \name\()_2_q, \name\()_3_q, [first_lane, #32]
    \instruction \name\()_4_q, \name\()_5_q, [second_lane]
    \instruction \name\()_6_q, \name\()_7_q, [second_lane, #32]
.endm

.macro spill_words word, next
    .if \word >= VECTOR_RESIDENT_WORDS
        stp words_\word\()_q, words_\next\()_q, [sp, #FRAME_WORD(\word)]
    .endif
.endm

.macro spill_message
    spill_words 10, 11
    spill_words 12, 13
    spill_words 14, 15
.endm

// Needs `first_lane`, `second_lane` and `stride`.
.macro vector_begin_block
    take_block first_lane, first_block
    fmov pair_12_d, counter_low
    fmov pair_13_d, counter_high
    fmov pair_14_d, last_block_flag
    fmov pair_15_d, last_node_flag
    take_block second_lane, second_block
    mov pair_12.d[1], counter_low
    mov pair_13.d[1], counter_high
    mov pair_14.d[1], last_block_flag
    mov pair_15.d[1], last_node_flag
    address_of iv, blake2b_iv
    add scratch, iv, #32
    ld4r {words_8.2d, words_9.2d, words_10.2d, words_11.2d}, [scratch]
    eor pair_12.16b, pair_12.16b, words_8.16b
    eor pair_13.16b, pair_13.16b, words_9.16b
    eor pair_14.16b, pair_14.16b, words_10.16b
    eor pair_15.16b, pair_15.16b, words_11.16b
    load_transposed words, 0, 1, 2, 3, first_block, second_block
    load_transposed words, 4, 5, 6, 7, first_block, second_block
    load_transposed words, 8, 9, 10, 11, first_block, second_block
    load_transposed words, 12, 13, 14, 15, first_block, second_block
    spill_message
    load_rotation_constants
    ld4r {pair_8.2d, pair_9.2d, pair_10.2d, pair_11.2d}, [iv]
.endm

.macro vector_feed_forward low, high
    xor_three pair_\low, pair_\high, words_\low
.endm

.macro vector_end_block
    ldp first_lane, second_lane, [sp, #FRAME_PAIR]
    transposed_chains ldp, words
    for_halves vector_feed_forward
    transposed_chains stp, pair
.endm

.macro vector_callee_saved action
    \action d8, d9, FRAME_VECTORS
    \action d10, d11, (FRAME_VECTORS + 16)
    \action d12, d13, (FRAME_VECTORS + 32)
    \action d14, d15, (FRAME_VECTORS + 48)
.endm

.macro clear_vector name
    movi \name\().2d, #0
.endm

// Clears the registers and the spilled words. Restoring d8 to d15 clears pair_8 to pair_15.
.macro wipe_vectors
    .irp index, 0,1,2,3,4,5,6,7
        clear_vector pair_\index
    .endr
    .irp index, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
        clear_vector words_\index
    .endr
    spill_message
.endm

.macro block_loop lane_count
    .set with_third_lane, \lane_count == 3
landmark block
1:  vector_begin_block
    .if with_third_lane
        take_block third_lane, third_block
        add back, third_block, #BLOCK_BYTES / 2
        eight_words ldp, word, third_block
        scalar_begin_block
    .endif
    twelve_rounds
    ldp third_lane, stride, [sp, #FRAME_THIRD_LANE]
    count_block blocks
    .if with_third_lane
        scalar_end_block third_lane, third_lane
    .endif
    vector_end_block
    b.ne 1b
.endm

.macro woven_kernel name
function \name
    ldp first_lane, second_lane, [lanes]
    open_frame FRAME_BYTES, blocks
    vector_callee_saved save_pair
    load_transposed pair, 0, 1, 2, 3, first_lane, second_lane
    load_transposed pair, 4, 5, 6, 7, first_lane, second_lane
    transposed_chains stp, pair
    stp first_lane, second_lane, [sp, #FRAME_PAIR]
    str stride, [sp, #FRAME_THIRD_LANE + 8]
    cmp count, #3
    jump b.eq, three_lanes
    block_loop 2
    jump b, done
label three_lanes
    ldr third_lane, [lanes, #16]
    str third_lane, [sp, #FRAME_THIRD_LANE]
    eight_words ldp, state, third_lane
    block_loop 3
label done
    store_chains 0, 1, 2, 3
    store_chains 4, 5, 6, 7
    wipe_vectors
    mov fetched_1, #0                   // the others were reloaded after the rounds
    vector_callee_saved restore_pair
    close_frame FRAME_BYTES
    ret
end_function
.endm
