// a64k_status a64k_blake2b_blocks_KIND(void *out, const uint64_t chain[8], uint64_t tweak,
//                                      const uint8_t *front, const uint8_t *back, size_t stride,
//                                      size_t blocks, const uint64_t position[4])
//
// Compresses `blocks` blocks, at least one: block i is the 64 bytes at front + i * stride and then
// the 64 at back + i * stride. It starts from `chain` with `tweak` XORed into the first word, and
// stores the new chain at `out`, which may be `chain`. `position` is RFC 7693's t and f for the
// first block; t grows by 128 for each of the others. Returns A64K_OK, so that a public function
// can end by branching here.
//
// Uses general registers only, and accesses memory in whole words, so it runs with the FPU and MMU
// off if its pointers are aligned. No branch or address depends on the message or the chain.
//
// The including file defines:
//     begin_message    takes what it needs from `front`, whose register the rounds may then use
//     all_rounds       the twelve rounds
#pragma once

#include "asm/blake2b/scalar.inc"

out .req x0
chain .req x1
tweak .req x2
front .req x3
stride .req x5
blocks .req x6
position .req x7

#define FRAME_CHAIN FRAME_LOCALS
#define FRAME_OUT (FRAME_CHAIN + 16)
#define FRAME_STRIDE (FRAME_OUT + 16)
#define FRAME_POSITION (FRAME_STRIDE + 16)
#define FRAME_BYTES (FRAME_POSITION + 32)

.macro counter_and_flags instruction
    \instruction counter_low, counter_high, [position]
    \instruction last_block_flag, last_node_flag, [position, #16]
.endm

// The chain stays in registers from block to block.
.macro single_kernel name
function \name
    eight_words ldp, state, chain
    open_frame FRAME_BYTES, blocks
    eor state_0, state_0, tweak
    counter_and_flags ldp
label block
    stp stride, position, [sp, #FRAME_STRIDE]
    begin_message
    scalar_begin_block
    stp chain, tweak, [sp, #FRAME_CHAIN]
    stp out, front, [sp, #FRAME_OUT]
    all_rounds
    count_block fetched_0
    ldp chain, tweak, [sp, #FRAME_CHAIN]
    ldp out, front, [sp, #FRAME_OUT]
    eor state_8, state_8, tweak
    scalar_end_block out, chain
    jump b.eq, done
    ldp stride, position, [sp, #FRAME_STRIDE]
    counter_and_flags ldp
    add front, front, stride
    add back, back, stride
    adds counter_low, counter_low, #BLOCK_BYTES
    adc counter_high, counter_high, xzr
    add position, sp, #FRAME_POSITION
    counter_and_flags stp
    mov chain, out
    mov tweak, #0
    jump b, block
label done
    mov w0, #0
    close_frame FRAME_BYTES
    ret
end_function
.endm
