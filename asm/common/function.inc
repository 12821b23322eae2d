// Symbols, sections, notes and stack frames, for ELF and Mach-O. Every .S file includes this first.
#pragma once

#include "c/config.h"

#if !A64K_WITH_ASM                      // the including file is then empty
#ifdef __CET__
#include <cet.h>
#endif
#ifdef __ELF__
    .section .note.GNU-stack, "", %progbits
#endif
    .end
#endif

// Stops at once: a mistake inside a macro would otherwise be reported for every expansion.
.macro fail message
    .error "\message"
    .abort
.endm

// Allows Armv8.0 and the given extensions, of fp16, fp16fml, bf16, sha3, sve and sve2.
.macro use_extensions names:vararg
    .ifb \names
        .arch armv8-a
        .exitm
    .endif
#ifdef __clang__                        // before 17 it ignores most names; GNU as checks the set
    .cpu neoverse-v1+sha3+sve2
#else
    .arch armv8.2-a
    .irp name, \names
        .arch_extension \name
    .endr
#endif
.endm

    use_extensions

#ifdef __APPLE__
#define SYMBOL(name) _##name
#define L(name) L##name
#define PLACE(name) L##name // any other label would let the linker cut the function in two

    .subsections_via_symbols
#else
#define SYMBOL(name) name
#define L(name) .L##name
#define PLACE(name) name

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

// function NAME ... end_function defines a64k_NAME. Between them, these name places in it as
// a64k_NAME.PLACE, which perf, gdb and scripts/listing show:
//
//     label tail                     a place to jump to
//     jump b.lo, tail                any branch; its other operands follow the place
//     landmark hot_loop              only for readers, so it may come several times
.macro function name
    open_symbol a64k_\name, function
    .cfi_startproc
    hint #34                            // bti c
    .macro label place
PLACE(a64k_\name\().\place):
    .endm
    .macro jump instruction, place, operands:vararg
        branch_with_operands \instruction, PLACE(a64k_\name\().\place), \operands
    .endm
    .macro landmark place
        define_numbered PLACE(a64k_\name\().\place)
    .endm
.endm

.macro branch_with_operands instruction, target, operands:vararg
    .ifb \operands
        \instruction \target
    .else
        \instruction \operands, \target
    .endif
.endm

.macro define_numbered symbol
    .ifndef \symbol
\symbol:
    .else
\symbol\().\@:
    .endif
.endm

.macro end_function
    .purgem label
    .purgem jump
    .purgem landmark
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

// Defines a64k_NAME as another name for a64k_OTHER, where an extension has nothing to add. Every
// function thus has the same variants, and one rule of dispatch serves them all.
.macro same_function name, other
    function \name
    branch_to b, \other
    end_function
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
