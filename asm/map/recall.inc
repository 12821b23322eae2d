// Constants that stay in registers as far as a kernel has any to spare, in the order of their first
// use, and are loaded each time otherwise.
//
//     recall exp_step                  k now names a register that has it
//     each vfms r, n, k
//
// That register may be c, so k lasts until the next `recall` or use of c, and is never written.
#pragma once

#include "asm/common/lanes.inc"

#define SLOTS 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15

.macro open_recall
    .set recalled_count, 0
    alias_register k, c
.endm

// `index` picks one of several values. While there are no streams, this only reserves a register.
.macro recall name, index=0
    pooled \name, POOL_COPIES
    .set wanted_offset, POOL_OFFSET(\name) + 4 * POOL_COPIES * (\index)
    .set is_held, 0
    forget_register k
    .irp slot, SLOTS
        .if \slot < recalled_count
            .if recalled_offset_\slot == wanted_offset
                alias_register k, \name\()_\slot
                .set is_held, 1
            .endif
        .elseif !is_held && !stream_count && registers_used < 32
            reserve_slot \slot, \name\()_\slot
            alias_register k, \name\()_\slot
            .set is_held, 1
        .endif
    .endr
    .if !is_held
        alias_register k, c
        .if stream_count
            fetch c, \name, \index
        .endif
    .endif
.endm

.macro reserve_slot slot, reg
    allocate_register \reg
    .set recalled_offset_\slot, wanted_offset
    .set recalled_count, recalled_count + 1
    .macro load_slot_\slot
        fetch_at \reg, recalled_offset_\slot
    .endm
    .macro free_slot_\slot
        forget_register \reg
        .purgem load_slot_\slot
        .purgem free_slot_\slot
    .endm
.endm

.macro for_slots action
    .irp slot, SLOTS
        .if \slot < recalled_count
            \action\()_\slot
        .endif
    .endr
.endm

.macro load_recalled
    for_slots load_slot
.endm

.macro close_recall
    forget_register k
    for_slots free_slot
.endm

#undef SLOTS
