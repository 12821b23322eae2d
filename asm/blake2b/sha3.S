// a64k_blake2b_woven_sha3: three lanes with FEAT_SHA3. woven.inc has the contract and strategy.
//
// XAR does each XOR and rotation at once and needs no temporary, so the state and the message fill
// the 32 registers exactly. G's chain of eight dependent instructions is the limit.
#define VECTOR_RESIDENT_WORDS 16
#include "asm/blake2b/woven.inc"

    use_extensions sha3

.macro xor_rotate a, x, y, bits, first_slot
    in_slot (\first_slot + 1), xar pair_\x\().2d, pair_\x\().2d, pair_\y\().2d, #\bits
.endm

.macro xor_three x, y, z
    eor3 \x\().16b, \x\().16b, \y\().16b, \z\().16b
.endm

.macro load_rotation_constants
.endm

    woven_kernel blake2b_woven_sha3
