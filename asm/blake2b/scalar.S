// a64k_blake2b_blocks_scalar: one message, for speed. single.inc has the contract.
//
// The rounds are unrolled, so the message schedule costs nothing. G's 14 instructions for the
// integer pipes are the limit.
#include "asm/blake2b/single.inc"

.macro half_g arguments:vararg
    scalar_half_g \arguments
.endm

.macro begin_message
    eight_words ldp, word, front
.endm

.macro all_rounds
    twelve_rounds
.endm

    single_kernel blake2b_blocks_scalar
