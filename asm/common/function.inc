// Symbols, sections, notes and stack frames, for ELF and Mach-O. Every .S file includes this first.
// Extensions are off until a file asks for one with .arch or .arch_extension.
#pragma once

    .arch armv8-a

#ifdef __APPLE__
#define SYMBOL(name) _##name
#define L(name) L##name
#else
#define SYMBOL(name) name
#define L(name) .L##name

    .section .note.GNU-stack, "", %progbits
    .section .note.gnu.property, "a"
    .p2align 3
    .long 4, 16, 5                      // name size, descriptor size, NT_GNU_PROPERTY_TYPE_0
    .asciz "GNU"
    .long 0xc0000000, 4, 7, 0           // AARCH64_FEATURE_1_AND: BTI, PAC and GCS
#endif

// Opens a hidden symbol in a section of its own, so that the linker can drop it.
.macro open_symbol name, kind
#ifdef __APPLE__
    .ifc \kind, function
        .text
    .else
        .const
    .endif
    .private_extern _\name
#else
    .ifc \kind, function
        .section .text.\name, "ax", %progbits
    .else
        .section .rodata.\name, "a", %progbits
    .endif
    .hidden \name
    .type \name, %\kind
#endif
    .globl SYMBOL(\name)
    .p2align 4
SYMBOL(\name):
    .macro close_symbol
#ifndef __APPLE__
        .size \name, . - \name
#endif
        .purgem close_symbol
    .endm
.endm

// function NAME ... end_function defines a64k_NAME.
.macro function name
    open_symbol a64k_\name, function
    .cfi_startproc
    hint #34                            // bti c
.endm

.macro end_function
    .cfi_endproc
    close_symbol
.endm

// constants NAME ... end_constants defines the read-only table a64k_NAME.
.macro constants name
    open_symbol a64k_\name, object
.endm

.macro end_constants
    close_symbol
.endm

// reg = the address of a64k_NAME.
.macro address_of reg, name
#ifdef __APPLE__
    adrp \reg, _a64k_\name\()@PAGE
    add \reg, \reg, _a64k_\name\()@PAGEOFF
#else
    adrp \reg, a64k_\name
    add \reg, \reg, :lo12:a64k_\name
#endif
.endm

// Branches to the function a64k_NAME with `b` or `bl`.
.macro branch_to instruction, name
    \instruction SYMBOL(a64k_\name)
.endm

.macro reserve_stack bytes
    sub sp, sp, #(\bytes)
    .cfi_adjust_cfa_offset \bytes
.endm

.macro release_stack bytes
    add sp, sp, #(\bytes)
    .cfi_adjust_cfa_offset -(\bytes)
.endm

// Saves and restores a pair of x or d registers within reserved stack.
.macro save_pair first, second, offset
    stp \first, \second, [sp, #(\offset)]
    .cfi_rel_offset \first, \offset
    .cfi_rel_offset \second, (\offset) + 8
.endm

.macro restore_pair first, second, offset
    ldp \first, \second, [sp, #(\offset)]
    .cfi_restore \first
    .cfi_restore \second
.endm

// A function that stores x30 signs it before it moves SP, and checks it once SP is back.
.macro sign_return_address
#ifndef __APPLE__
    hint #25                            // paciasp
    .cfi_negate_ra_state
#endif
.endm

.macro check_return_address
#ifndef __APPLE__
    hint #29                            // autiasp
    .cfi_negate_ra_state
#endif
.endm
