// Named vector registers, and interleaving: a computation is written once, for one vector, and each
// of its instructions is issued for several independent streams before the next.
//
//     registers streams=4, own="x, t", shared="log2e"  // x_0 to x_3, t_0 to t_3, and log2e
//     each ldr x_q, [source, #16 * stream]             // four loads
//     each fmul t.4s, x.4s, log2e.4s                   // four multiplies
//     end_registers
//
// A name has several views: t is the v register (the z register in a file that defines SVE_NAMES
// before it includes this one), and t_v, t_q, t_d, t_s and t_h are the others.
//
// Clang nests macros, .irp and .rept at most 20 deep, so the ones here spell out what a loop could say.
#pragma once

#include "asm/common/function.inc"

// GNU as goes on after a mistyped instruction, and would report it for every stream of every
// kernel. It leaves no bytes, which this notices.
#ifdef __clang__
#define issue_checked
#else
.macro issue_checked instruction:vararg
L(issued\@):
    \instruction
    .ifnb \instruction
        .if . == L(issued\@)
            .abort
        .endif
    .endif
.endm
#endif

.macro name_register name, number
#ifdef SVE_NAMES
    \name .req z\number
#else
    \name .req v\number
#endif
    \name\()_v .req v\number
    \name\()_q .req q\number
    \name\()_d .req d\number
    \name\()_s .req s\number
    \name\()_h .req h\number
.endm

.macro forget_register name
    .unreq \name
    .unreq \name\()_v
    .unreq \name\()_q
    .unreq \name\()_d
    .unreq \name\()_s
    .unreq \name\()_h
.endm

// Gives the register that is called `old` a second name, until forget_register.
.macro alias_register new, old
    \new .req \old
    \new\()_v .req \old\()_v
    \new\()_q .req \old\()_q
    \new\()_d .req \old\()_d
    \new\()_s .req \old\()_s
    \new\()_h .req \old\()_h
.endm

// Registers are handed out in this order, with the callee-saved ones last.
.macro allocate_register name
    .if registers_used == 32
        fail "no vector register is left for \name: use fewer streams, or hold fewer constants"
    .endif
    .set candidate, 0
    .irp number, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31, \
        8,9,10,11,12,13,14,15
        .if candidate == registers_used
            name_register \name, \number
        .endif
        .set candidate, candidate + 1
    .endr
    .set registers_used, registers_used + 1
.endm

// Applies a macro to each name of a list, and to NAME_0, NAME_1 and so on.
.macro for_names action, names:vararg
    .ifnb \names
        .irp name, \names
            \action \name
        .endr
    .endif
.endm

.macro with_stream_name action, name, index
    \action \name\()_\index
.endm

.macro for_stream_names action, count, names:vararg
    .irp name, \names
        .irp index, 0,1,2,3,4,5,6,7
            .if \index < \count
                with_stream_name \action, \name, \index
            .endif
        .endr
    .endr
.endm

.macro registers streams, own, shared
    .set registers_used, 0
    for_stream_names allocate_register, \streams, \own
    for_names allocate_register, \shared
    use_streams 0, \streams

    // Issues one instruction, or one macro, with the names of stream `index`.
    .macro in_stream index, instruction:vararg
        .set stream, \index
        .irp name, \own
            bind_stream_name \name, \index
        .endr
        issue_checked \instruction
        .irp name, \own
            forget_register \name
        .endr
    .endm

    .macro end_registers
        for_stream_names forget_register, \streams, \own
        for_names forget_register, \shared
        .purgem in_stream
        .purgem end_registers
    .endm
.endm

.macro bind_stream_name name, index
    \name .req \name\()_\index
    \name\()_v .req \name\()_\index\()_v
    \name\()_q .req \name\()_\index\()_q
    \name\()_d .req \name\()_\index\()_d
    \name\()_s .req \name\()_\index\()_s
    \name\()_h .req \name\()_\index\()_h
.endm

// Narrows `each` to `count` streams, from `first` on.
.macro use_streams first, count
    .set first_stream, \first
    .set stream_count, \count
.endm

    .set uses_of_each, 0

.macro each instruction:vararg
    .set uses_of_each, uses_of_each + 1
    .if first_stream <= 0 && 0 < first_stream + stream_count
        in_stream 0, \instruction
    .endif
    .if first_stream <= 1 && 1 < first_stream + stream_count
        in_stream 1, \instruction
    .endif
    .if first_stream <= 2 && 2 < first_stream + stream_count
        in_stream 2, \instruction
    .endif
    .if first_stream <= 3 && 3 < first_stream + stream_count
        in_stream 3, \instruction
    .endif
    .if first_stream <= 4 && 4 < first_stream + stream_count
        in_stream 4, \instruction
    .endif
    .if first_stream <= 5 && 5 < first_stream + stream_count
        in_stream 5, \instruction
    .endif
    .if first_stream <= 6 && 6 < first_stream + stream_count
        in_stream 6, \instruction
    .endif
    .if first_stream <= 7 && 7 < first_stream + stream_count
        in_stream 7, \instruction
    .endif
.endm

// d8 to d15 are callee-saved, so a function that has named more than 24 registers saves those.
.macro save_named_registers
    .if registers_used > 24
        reserve_stack 64
    .endif
    for_saved_pairs save_pair
.endm

.macro restore_named_registers
    for_saved_pairs restore_pair
    .if registers_used > 24
        release_stack 64
    .endif
.endm

.macro for_saved_pairs action
    .if registers_used > 24
        \action d8, d9, 0
    .endif
    .if registers_used > 26
        \action d10, d11, 16
    .endif
    .if registers_used > 28
        \action d12, d13, 32
    .endif
    .if registers_used > 30
        \action d14, d15, 48
    .endif
.endm
