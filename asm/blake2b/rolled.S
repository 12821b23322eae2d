// a64k_blake2b_blocks_rolled: one message, for size. single.inc has the contract, but this kernel
// reads whole blocks from `front`, and ignores `back`.
//
// One round runs twelve times. It cannot name its message words, so it looks each up in a row of
// sigma, and fetches it a quarter of a round before it is added.
#include "asm/blake2b/single.inc"

index_0 .req x22
index_1 .req x23
index_2 .req x24
index_3 .req x25
index_0_w .req w22
index_1_w .req w23
index_2_w .req w24
index_3_w .req w25
message .req x26
row .req x27
last_row .req x28

.macro byte_offsets words:vararg
    .irp word, \words
        .byte 8 * \word
    .endr
.endm

// The last round fetches ahead too, hence the start of a thirteenth row.
constants blake2b_sigma
    byte_offsets SIGMA_0, SIGMA_1, SIGMA_2, SIGMA_3, SIGMA_4, SIGMA_5
    byte_offsets SIGMA_6, SIGMA_7, SIGMA_8, SIGMA_9, SIGMA_0, SIGMA_1
    .zero 8
end_constants

.macro begin_message
    mov message, front
.endm

.macro all_rounds
    address_of row, blake2b_sigma
    ldr fetched_0, [message]
    ldr fetched_1, [message, #16]
    ldr fetched_2, [message, #32]
    ldr fetched_3, [message, #48]
    add last_row, row, #11 * 16
label round
#include "asm/blake2b/rolled_round.inc"
    jump b.ne, round
.endm

    single_kernel blake2b_blocks_rolled
