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
#pragma once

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

// Registers are handed out in this order. The last eight are callee-saved: a function saves d8
// onward when registers_used exceeds 24.
.macro allocate_register name
    .if registers_used == 32
        .error "out of vector registers"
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
        bind_stream_names \index, \own
        \instruction
        for_names forget_register, \own
    .endm

    .macro end_registers
        for_stream_names forget_register, \streams, \own
        for_names forget_register, \shared
        .purgem in_stream
        .purgem end_registers
    .endm
.endm

.macro bind_stream_name name, index
    alias_register \name, \name\()_\index
.endm

.macro bind_stream_names index, names:vararg
    .irp name, \names
        bind_stream_name \name, \index
    .endr
.endm

// Narrows `each` to `count` streams, from `first` on.
.macro use_streams first, count
    .set first_stream, \first
    .set stream_count, \count
.endm

.macro each instruction:vararg
    .irp index, 0,1,2,3,4,5,6,7
        .if \index >= first_stream && \index < first_stream + stream_count
            in_stream \index, \instruction
        .endif
    .endr
.endm
