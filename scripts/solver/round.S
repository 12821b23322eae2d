// The rolled round in two sections: in the order that one would write by hand, with the four Gs in
// step, which is the solver's input; and as it ships.
#include "asm/blake2b/rolled.S"

// `next` is the place in the row of the word that this G's successor adds.
.macro half_g a, b, c, d, next, d_bits, b_bits
    in_slot 0, ldrb index_\a\()_w, [row, #\next]
    in_slot 1, add state_\a, state_\a, fetched_\a
    scalar_mix \a, \b, \c, \d, \d_bits, \b_bits
    in_slot 4, ldr fetched_\a, [message, index_\a]
.endm

    .section hand_order, "ax"
    cmp row, last_row
    round 1, 8, 3, 10, 5, 12, 7, 14, 9, 16, 11, 18, 13, 20, 15, 22
    add row, row, #16

    .section scheduled, "ax"
#include "asm/blake2b/rolled_round.inc"
