// a64k_blake2b_woven_sve2: three lanes with SVE2. woven.inc has the contract and strategy.
//
// As sha3.S, for cores that lack that optional extension. Only the low 128 bits of each register
// matter, so any vector length will do.
#define VECTOR_RESIDENT_WORDS 16
#include "asm/blake2b/woven.inc"

#if A64K_WITH_SVE
    use_extensions sve2

.macro xor_rotate a, x, y, bits, first_slot
    in_slot (\first_slot + 1), xar pair_\x\()_z.d, pair_\x\()_z.d, pair_\y\()_z.d, #\bits
.endm

.macro xor_three x, y, z
    eor3 \x\()_z.d, \x\()_z.d, \y\()_z.d, \z\()_z.d
.endm

.macro load_rotation_constants
.endm

    woven_kernel blake2b_woven_sve2
#endif
