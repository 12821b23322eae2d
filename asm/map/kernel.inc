// The one generator of elementwise kernels. Each is, for a64k_NAME_TYPE_VARIANT,
//
//     void kernel(void *y, const void *a, const void *b, size_t n, float alpha, float beta)
//
// An operation is a macro, op_NAME, that replaces each stream's x with its result. It is given the
// format of the lanes and, if it has two inputs, the registers that hold the left and the right,
// one of which is x. It may use t, its `own` registers, the shared scratch register c, and x4 to x8
// and x14 to x17. It can test these symbols:
//
//     to_half    1 for a 16-bit result
//     rough      1 for an f16 result, which can do with shorter polynomials. bf16 cannot: one
//                result in a hundred that rounds the wrong way is more than ggml's tests allow
//     slow       0 in the hot loop, which a `require` macro may leave. Those elements are then done
//                again with slow set to 1, when the macro must take every input, and give the same
//                bits in the lanes that had passed
//
// For f32 lanes the macro is first expanded with no streams, to learn which constants it recalls.
// So an instruction that is not under `each` goes under `.if stream_count`.
//
// docs/adding-an-operation.md is the guide. A file includes this through its instruction set's
// map.inc.
#pragma once

#include "asm/map/constants.inc"
#include "asm/map/recall.inc"
#include "asm/map/steps.inc"

    output .req x0
    first .req x1
    second .req x2
    count .req x3
    remaining .req x9
    block_width .req x10
    vector_width .req x12

// Defines all the kernels of an operation for one instruction set.
//
//     op            the macro, without op_, if it is not NAME
//     inputs        1 or 2
//     gate          a unary operation that is first applied to the left input
//     scalar        a or b, if that input is one element
//     parameters    names for registers that hold alpha, and beta
//     halves        how the 16-bit types run:
//                       widened      in f32 lanes
//                       fp16         f16 in 16-bit lanes, where the CPU can
//                       bits         both in 16-bit lanes, on every CPU
//                       elsewhere    widened, but another file has f16's _asimd_fp16 and _sve
//     bf16          the element type that rounds a bf16 result, without the BF16 extension
//     streams       how many vectors to interleave, from 2 to 8
//     own           more registers for each stream
//     held          constants that stay in registers of the same names; in 16-bit lanes,
//                   held_in_halves, which are patterns
//     result        the register that the macro leaves its result in
//     slow_path     how it goes after a `require`: in blocks, or in vectors, which is less code and
//                   lets the macro keep a value in `aside` and, in SVE, lanes in `chosen`
//     narrow_sve    asimd, if that is the faster for bf16 where SVE's vectors are as short
.macro map_kernels name, op, inputs=1, gate, scalar, parameters, halves=widened, bf16=bf16_away, \
        streams=4, own, held, held_in_halves, result=x, slow_path=blocks, narrow_sve
    check_option halves, \halves, widened, fp16, bits, elsewhere
    .ifb \op
        define_variant \name, \inputs, \gate, \scalar, "\parameters", \streams, "\own", "\held", \
            "\held_in_halves", \result, \slow_path
    .else
        define_variant \op, \inputs, \gate, \scalar, "\parameters", \streams, "\own", "\held", \
            "\held_in_halves", \result, \slow_path
    .endif
    define_variants \name, \halves, \bf16, \narrow_sve
    .purgem variant
.endm

.macro check_option name, value, choices:vararg
    .set is_choice, 0
    .irp choice, \choices
        .ifc \value, \choice
            .set is_choice, 1
        .endif
    .endr
    .if !is_choice
        fail "\name=\value is not an option"
    .endif
.endm

.macro define_variant op, inputs, gate, scalar, parameters, streams, own, held, held_in_halves, \
        result, slow_path
    .macro variant name, y, x, format, fallback
        .ifc \format, f32
            open_map_kernel \name, \x, f32, \streams, "\own", "\held", "\parameters", \fallback
        .else
            open_map_kernel \name, \x, \format, \streams, "\own", "\held_in_halves", \
                "\parameters", \fallback
        .endif
        map_elements \op, \format, \y, \x, \x, \inputs, \gate, \scalar, \result, \slow_path
        close_map_kernel
    .endm
.endm

// Defines the one kernel a64k_NAME, on the element types y, a and, for two inputs, b. Where SVE's
// vectors are no longer than ASIMD's, it runs a64k_FALLBACK instead, if there is one. `shared`
// names more registers, and `prepare` is a macro that runs once, before the loops, to fill them.
.macro map_kernel name, op, y, a, b, format=f32, gate, scalar, parameters, streams=4, own, held, \
        result=x, slow_path=blocks, fallback, shared, prepare
    open_map_kernel \name, \a, \format, \streams, "\own", "\held", "\parameters", \fallback, \
        "\shared", "\prepare"
    .ifb \b
        map_elements \op, \format, \y, \a, \a, 1, \gate, \scalar, \result, \slow_path
    .else
        map_elements \op, \format, \y, \a, \b, 2, \gate, \scalar, \result, \slow_path
    .endif
    close_map_kernel
.endm

.macro open_map_kernel name, type, format, streams, own, held, parameters, fallback, shared, prepare
    function \name
    check_type \type
    .if \streams < 2 || \streams > 8
        fail "streams must be from 2 to 8"
    .endif
    .ifnb \fallback
        leave_short_vectors_to \fallback
    .endif
    .ifb \own
        registers \streams, "x, t", "c"
    .else
        registers \streams, "x, t, \own", "c"
    .endif
    for_names allocate_register, \held
    for_names allocate_register, \parameters
    for_names allocate_register, \shared
    .set streams, \streams
    open_recall
    .macro set_up_registers
        save_named_registers
        open_all_lanes \type
        address_of pool, pool
        take_parameters \format, \parameters
        .ifnb \held
            .irp constant, \held
                hold_constant \format, \constant
            .endr
        .endif
        load_recalled
        \prepare
        .purgem set_up_registers
    .endm
    .macro close_map_kernel
        close_recall
        for_names forget_register, \held
        for_names forget_register, \parameters
        for_names forget_register, \shared
        end_registers
        end_function
        .purgem close_map_kernel
    .endm
.endm

.macro hold_constant format, name
    .ifc \format, f32
        fetch \name, \name
    .else
        fetch \name, \name\()_\format
    .endif
.endm

.macro take_parameters format, alpha, beta
    .ifnb \alpha
        take_parameter \format, \alpha, s0
    .endif
    .ifnb \beta
        take_parameter \format, \beta, s1
    .endif
.endm

.macro take_parameter format, name, argument
    .ifc \format, bf16
        fail "a parameter needs lanes of f32 or f16"
    .endif
    .ifc \format, f32
        mov scratch, #0x7fc00000        // a NaN loses its low bits, for the cheaper bf16 roundings
        fmov c_d, scratch
        fcmp \argument, \argument
        fcsel \name\()_s, \argument, c_s, vc
    .else
        fcvt \name\()_h, \argument
    .endif
    splat_first_lane \name, \format
.endm

// For the `require` macros: takes the slow path if the condition holds.
.macro leave_if condition
    .set has_slow_path, 1
    .if stream_count > 1
        jump b.\condition, leave_hot_loop
    .else
        jump b.\condition, leave_tail
    .endif
.endm

// Blocks of `streams` vectors come first, interleaved. What is left goes a vector at a time, and
// the last few elements go through the same instructions in some of the lanes.
.macro map_elements op, format, y, a, b, inputs, gate, scalar, result, slow_path
    check_type \y
    check_type \b
    check_option slow_path, \slow_path, blocks, vectors
    .set to_half, 2 - element_shift_\y
    .set rough, 0
    .ifc \y, f16
        .set rough, 1
    .endif
    .set slow, 0
    .set has_slow_path, 0
    define_steps \op, \format, \y, \a, \b, \inputs, \gate, \scalar, \result
    .ifc \format, f32
        use_streams 0, 0
        issue_nothing rehearse
        use_streams 0, streams
    .endif
    set_up_registers
    .ifnb \scalar
        jump cbz, done, count
        load_scalar
    .endif
    measure_streams \y, block_width
    count_off subs, count, count, \y, block_width
    jump b.lo, tail
    label hot_loop
    map_block
    label next_block
    count_off subs, count, count, \y, block_width
    jump b.hs, hot_loop
    label tail
    count_off adds, remaining, count, \y, block_width
    jump b.eq, done
    map_vectors \y, \result
    label done
    .cfi_remember_state
    restore_named_registers
    ret
    .cfi_restore_state

    .if has_slow_path
        .set slow, 1
        label leave_hot_loop
        .ifc \slow_path, vectors
            mov remaining, #0
            count_off add, remaining, remaining, \y, block_width
            jump b, slow_path
        .else                           // rare inputs come in runs, so it stays for a few blocks
            mov remaining, #4
            label slow_block
            map_block
            sub remaining, remaining, #1
            jump cbz, next_block, remaining
            count_off subs, count, count, \y, block_width
            jump b.hs, slow_block
            jump b, tail
        .endif
        label leave_tail
        use_streams 0, 1
        count_off adds, remaining, remaining, \y, vector_width
        use_streams 0, streams
        mov count, #0
        label slow_path
        alias_register aside, x_1
        map_vectors \y, \result
        forget_register aside
        jump b, next_block
    .endif
    .irp step, rehearse, load_scalar, map_block, load_vector, compute_vector, advance_arrays
        .purgem \step
    .endr
.endm

.macro issue_nothing step
L(issued_none\@):
    \step
#ifndef __clang__                       // which cannot compare addresses this early
    .if . - L(issued_none\@)
        fail "an instruction of an operation is neither under `each` nor under .if stream_count"
    .endif
#endif
.endm

// Does `remaining` elements, a vector at a time.
.macro map_vectors y, result
    use_streams 0, 1
    measure_streams \y, vector_width
    count_off subs, remaining, remaining, \y, vector_width
    b.lo L(few\@)
L(whole\@):
    load_vector
L(compute\@):
    compute_vector
    tbnz remaining, #63, L(store_few\@)
    store_streams \y, \result, output
    advance_arrays
    count_off subs, remaining, remaining, \y, vector_width
    b.hs L(whole\@)
L(few\@):
    count_off adds, rest, remaining, \y, vector_width
    b.eq L(done\@)
    open_rest \y
    .set partial, 1
    load_vector
    b L(compute\@)
L(store_few\@):
    store_streams \y, \result, output
    .set partial, 0
L(done\@):
    use_streams 0, streams
.endm

// Defines the steps of the two loops above, for one kernel's arrays.
.macro define_steps op, format, y, a, b, inputs, gate, scalar, result
    .ifc \scalar, a
        define_array_steps \y, \result, \b, second, \a, first, 0, , "op_\op \format, c, x"
    .endif
    .ifc \scalar, b
        define_array_steps \y, \result, \a, first, \b, second, 0, , "op_\op \format, x, c"
    .endif
    .ifnb \scalar
        .exitm
    .endif
    .ifc \op, nothing                   // a conversion
        define_array_steps \y, \result, \a, first, \a, first, 0
    .else
        .if \inputs == 1
            define_array_steps \y, \result, \a, first, \a, first, 0, , "op_\op \format"
        .else
            .ifb \gate
                define_array_steps \y, \result, \a, first, \b, second, 1, , "op_\op \format, x,"
            .else
                define_array_steps \y, \result, \a, first, \b, second, 1, "op_\gate \format", \
                    "op_\op \format, x,"
            .endif
        .endif
    .endif
.endm

// `gate` and `operation` are macros with their arguments, but for the register of an array b. A
// gate needs t, so a block loads b after it, and a lone vector keeps b in an idle stream's
// register.
.macro define_array_steps y, result, a, from_a, b, from_b, has_b, gate, operation
    .macro rehearse
        .set uses_before, uses_of_each
        .if \has_b
            \gate
            \operation t
        .else
            \operation
        .endif
        .ifnb \operation
            .if uses_of_each == uses_before // there is no such macro, as the assembler has just said
                .abort
            .endif
        .endif
    .endm
    .macro load_scalar
        splat_element \b, c, \from_b
    .endm
    .macro map_block
        load_streams \a, x, \from_a
        widen_streams \a, x
        .if \has_b
            issue_checked \gate
            load_streams \b, t, \from_b
            widen_streams \b, t
            issue_checked \operation t
        .else
            issue_checked \operation
        .endif
        narrow_result \y, \result
        store_streams \y, \result, output
        advance_arrays
    .endm
    .macro load_vector
        load_streams \a, x, \from_a, 0, has_slow_path
        .if \has_b
            load_one \b, t_1, \from_b
        .endif
    .endm
    .macro compute_vector
        widen_streams \a, x
        .if \has_b
            issue_checked \gate
            widen \b, t_1
            issue_checked \operation t_1
        .else
            issue_checked \operation
        .endif
        narrow_result \y, \result
    .endm
    .macro advance_arrays
        advance \y, output, stream_count
        advance \a, \from_a, stream_count
        .if \has_b
            advance \b, \from_b, stream_count
        .endif
    .endm
.endm

.macro narrow_result y, result
    .ifc \result, x
        narrow_streams \y, x, t
    .else
        narrow_streams \y, \result, x
    .endif
.endm

// The product is here because every gated operation ends in it.
.macro op_mul format, left, right
    each vmul x, \left, \right, \format
.endm
