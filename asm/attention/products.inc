// Attention's two products in ASIMD, for 1 to 8 rows. c/attention/kernels.h has their contracts.
//
// A chunk of k or v is loaded, and widened if need be, once for all the rows. The `form` says how:
//
//     f32, f16, bf16    the chunk becomes two vectors of f32, `low` and `high`, for FMLA
//     fhm               it stays f16 in `high`, for FMLAL; q and the weights are f16 too
//
// Each row is a stream. Up to 16 sums are in registers, and at least 8, which fills four pipes.
// Widening has one pipe on N1, so it is spread among the products, and runs ahead of them.
#pragma once

#include "asm/attention/arguments.h"
#include "asm/common/pool.inc"
#include "asm/common/registers.inc"

    rows .req x2
    chunks .req x6
    ahead .req x7
    zeros .req x15
    cursor .req x16                     // in k or v

    constant zero, 0

// Issues `body` for each number of rows, and runs the one for `rows`.
.macro by_rows body, form
    .set chunk_bytes, 16
    .ifc \form, f32
        .set chunk_bytes, 32
    .endif
    .set in_f16, 0
    .ifc \form, fhm
        .set in_f16, 1
    .endif
    .set widens, chunk_bytes == 16 && !in_f16
    pooled zero, 8
    address_of zeros, pool
    .irp count, 1,2,3,4,5,6,7
        cmp rows, #\count
        jump b.eq, rows_\count
    .endr
    .irp count, 8,1,2,3,4,5,6,7
        label rows_\count
        \body \form, \count
    .endr
.endm

// Applies a macro to the numbers below `count`.
.macro for_columns count, action:vararg
    .irp column, 0,1,2,3,4,5,6,7
        .if \column < \count
            \action \column
        .endif
    .endr
.endm

.macro widen_low form, result, halves
    .ifc \form, f16
        fcvtl \result\().4s, \halves\().4h
    .endif
    .ifc \form, bf16
        shll \result\().4s, \halves\().4h, #16
    .endif
.endm

.macro widen_high form, result, halves
    .ifc \form, f16
        fcvtl2 \result\().4s, \halves\().8h
    .else
        shll2 \result\().4s, \halves\().8h, #16
    .endif
.endm

// A load takes no vector pipe, as MOVI does on most cores.
.macro clear_pair first, second
    ldp \first\()_q, \second\()_q, [zeros, #AT(zero, 8)]
.endm

// ---- Scores: a sum for each row and key runs along the depth, and is then added across its lanes

.macro define_scores name, form
function \name
    scores .req x0
    queries .req x1
    countdown .req x2
    k .req x3
    k_step .req x4
    keys .req x5
    key_offset0 .req xzr
    key_offset1 .req x8
    key_offset2 .req x9
    key_offset3 .req x10
    key_offset4 .req x11
    key_offset5 .req x12
    key_offset6 .req x13
    key_offset7 .req x14
    query_at .req x17
    by_rows scores_of_rows, \form
    .irp register, scores, queries, countdown, k, k_step, keys, query_at
        .unreq \register
    .endr
    for_columns 8, forget_key_offset
end_function
.endm

.macro forget_key_offset key
    .unreq key_offset\key
.endm

.macro scores_of_rows form, count
    .if \count == 1
        registers 1, "query, sum0, sum1, sum2, sum3, sum4, sum5, sum6, sum7", \
            "factor, low0, low1, low2, low3, low4, low5, low6, low7, high0, high1, high2, high3, high4, high5, high6, high7"
        .set group_shift, 3
    .elseif \count <= 4
        registers \count, "query, sum0, sum1, sum2, sum3", \
            "factor, low0, low1, low2, low3, high0, high1, high2, high3"
        .set group_shift, 2
    .else
        registers \count, "query, sum0, sum1", "factor, low0, low1, high0, high1"
        .set group_shift, 1
    .endif
    .set group, 1 << group_shift        // of keys
    save_named_registers
    mov factor.16b, v0.16b
    mov cursor, #0
    for_columns group, set_key_offset
L(group\@):
    cmp keys, #group
    b.hs L(whole\@)
    for_columns group, repeat_first_key
L(whole\@):
    cbz ahead, L(prefetched\@)
    add cursor, k, ahead
    mov countdown, chunks
L(prefetch\@):
    for_columns group, prefetch_key
    add cursor, cursor, #64
    subs countdown, countdown, #(64 / chunk_bytes)
    b.gt L(prefetch\@)
L(prefetched\@):
    each clear_scores
    mov cursor, k
    mov query_at, queries
    mov countdown, chunks
    .if in_f16
        multiply_chunks_in_f16 L(chunk\@)
    .else
        multiply_chunks_in_f32 \form
    .endif
    store_scores
    add k, k, k_step, lsl #group_shift
    add scores, scores, #(4 * group)
    subs keys, keys, #group
    b.gt L(group\@)
    restore_named_registers
    ret
    end_registers
.endm

.macro set_key_offset key
    .if \key > 0
        add key_offset\key, cursor, k_step
        mov cursor, key_offset\key
    .endif
.endm

// The last group reads no key past the end.
.macro repeat_first_key key
    .if \key > 0
        cmp keys, #\key
        csel key_offset\key, key_offset\key, xzr, hi
    .endif
.endm

.macro prefetch_key key
    prfm pldl2keep, [cursor, key_offset\key]
.endm

.macro clear_scores
    clear_pair sum0, sum1
    .if group > 2
        clear_pair sum2, sum3
    .endif
    .if group > 4
        clear_pair sum4, sum5
        clear_pair sum6, sum7
    .endif
.endm

.macro multiply_chunks_in_f16 loop
\loop:
    landmark hot_loop
    load_keys high
    load_queries
    for_columns group, multiply_key fmlal, 4h, high,
    for_columns group, multiply_key fmlal2, 4h, high,
    subs countdown, countdown, #1
    b.ne \loop
.endm

// Half a chunk is loaded and widened among the products of the half before.
.macro multiply_chunks_in_f32 form
    load_keys low
    for_columns group, widen_key \form, low,
    b L(first_chunk\@)
L(chunk\@):
    landmark hot_loop
    multiply_half \form, high, low
L(first_chunk\@):
    multiply_half \form, low, high
    subs countdown, countdown, #1
    b.ne L(chunk\@)
    load_queries
    for_columns group, multiply_key fmla, 4s, high,
.endm

.macro multiply_half form, ready, next
    load_keys \next
    load_queries
    for_columns group, widen_and_multiply \form, \ready, \next,
.endm

.macro widen_and_multiply form, ready, next, key
    widen_key \form, \next, \key
    multiply_key fmla, 4s, \ready, \key
.endm

.macro widen_key form, half, key
    widen_low \form, \half\key, \half\key
.endm

// Four elements of each key, or for FMLAL eight.
.macro load_keys half
    .if !widens
        for_columns group, load_key \half, q,
        add cursor, cursor, #16
    .else
        for_columns group, load_key \half, d,
        add cursor, cursor, #8
    .endif
.endm

.macro load_key half, view, key
    ldr \half\key\()_\view, [cursor, key_offset\key]
.endm

.macro load_queries
    load_query_pair 0, 1
    load_query_pair 2, 3
    load_query_pair 4, 5
    load_query_pair 6, 7
    add query_at, query_at, #(16 * stream_count)
.endm

.macro load_query_pair even, odd
    .if \odd < stream_count
        ldp query_\even\()_q, query_\odd\()_q, [query_at, #(16 * \even)]
    .elseif \even < stream_count
        ldr query_\even\()_q, [query_at, #(16 * \even)]
    .endif
.endm

.macro multiply_key instruction, lanes, half, key
    each \instruction sum\key\().4s, query.\lanes, \half\key\().\lanes
.endm

.macro store_scores
    .if group == 2
        each faddp sum0.4s, sum0.4s, sum1.4s
        each faddp sum0.4s, sum0.4s, sum0.4s
        each fmul sum0.2s, sum0.2s, factor.s[0]
        each str sum0_d, [scores, #(stream * TILE_ROW_STEP)]
    .else
        store_four_scores sum0, sum1, sum2, sum3, 0
    .endif
    .if group == 8
        store_four_scores sum4, sum5, sum6, sum7, 16
    .endif
.endm

.macro store_four_scores a, b, c, d, offset
    each faddp \a\().4s, \a\().4s, \b\().4s
    each faddp \c\().4s, \c\().4s, \d\().4s
    each faddp \a\().4s, \a\().4s, \c\().4s
    each fmul \a\().4s, \a\().4s, factor.s[0]
    each str \a\()_q, [scores, #(stream * TILE_ROW_STEP + \offset)]
.endm

// ---- Values: a sum for each row and channel runs along the keys, a panel of channels at a time.
// It starts from 0 in every tile, so rounding errors grow with the tiles and not the keys.

.macro define_values name, form
function \name
    sums .req x0
    sums_step .req x1
    tile .req x3
    v .req x4
    v_step .req x5
    run .req x8
    first .req x9
    first_byte .req w9
    keys .req x10
    keys_byte .req w10
    weight_at .req x11
    further_ahead .req x12
    add further_ahead, ahead, #64
    by_rows values_of_rows, \form
    .irp register, sums, sums_step, tile, v, v_step, run, first, first_byte, keys, keys_byte, \
        weight_at, further_ahead
        .unreq \register
    .endr
end_function
.endm

// The weights come first, because FMLAL can only take a lane of v0 to v15.
.macro values_of_rows form, count
    .if \count <= 2
        registers \count, \
            "weight, low_sum0, high_sum0, low_sum1, high_sum1, low_sum2, high_sum2, low_sum3, high_sum3", \
            "low0, high0, low1, high1, low2, high2, low3, high3"
    .elseif \count <= 4
        registers \count, "weight, low_sum0, high_sum0, low_sum1, high_sum1", \
            "low0, high0, low1, high1"
    .else
        registers \count, "weight, low_sum0, high_sum0", "low0, high0, low1, high1"
    .endif
    save_named_registers
    .if \count <= 2
        weigh_panels \form, 4
    .endif
    .if \count <= 4
        weigh_panels \form, 2
    .endif
    weigh_panels \form, 1
    restore_named_registers
    ret
    end_registers
.endm

// Takes `width` chunks at a time, while there are so many.
.macro weigh_panels form, width
    cmp chunks, #\width
    b.lo L(done\@)
L(panel\@):
    for_columns \width, clear_sums
    add run, tile, #(TILE_RUNS & ~0xfff)
    add run, run, #(TILE_RUNS & 0xfff)
    ldrb keys_byte, [run, #1]
L(run\@):
    ldrb first_byte, [run], #2
    madd cursor, first, v_step, v
    add weight_at, tile, first, lsl #(2 - in_f16)
    subs keys, keys, #4
    b.lo L(few\@)
L(four\@):
    landmark hot_loop
    .if in_f16
        load_weights d, 8
    .else
        load_weights q, 16
    .endif
    weigh_values \form, \width, 4
    subs keys, keys, #4
    b.hs L(four\@)
L(few\@):
    adds keys, keys, #4
    b.eq L(next_run\@)
L(one\@):
    .if in_f16
        load_weights h, 2
    .else
        load_weights s, 4
    .endif
    weigh_values \form, \width, 1
    subs keys, keys, #1
    b.ne L(one\@)
L(next_run\@):
    ldrb keys_byte, [run, #1]
    cbnz keys, L(run\@)

    mov cursor, sums
    each add_to_row \width
    add sums, sums, #(32 * \width)
    add v, v, #(chunk_bytes * \width)
    sub chunks, chunks, #\width
    cmp chunks, #\width
    b.hs L(panel\@)
L(done\@):
.endm

.macro clear_sums chunk
    each clear_pair low_sum\chunk, high_sum\chunk
.endm

.macro load_weights view, bytes
    each ldr weight_\view, [weight_at, #(stream * TILE_ROW_STEP)]
    add weight_at, weight_at, #\bytes
.endm

.macro weigh_values form, width, count
    .if !widens
        for_columns \count, weigh_value \width,
    .else
        .set chunks_left, \count * \width
        load_halves \width, 0, 0
        widen_low \form, low0, high0
        widen_high \form, high0, high0
        for_columns \count, for_chunks_of_value \form, \width,
    .endif
.endm

.macro next_value width
    prfm pldl2keep, [cursor, ahead]
    .if chunk_bytes * \width > 64
        prfm pldl2keep, [cursor, further_ahead]
    .endif
    add cursor, cursor, v_step
.endm

.macro weigh_value width, lane
    .if !in_f16
        for_columns \width, load_f32_chunk
    .elseif \width == 1
        ldr high0_q, [cursor]
    .else
        ldp high0_q, high1_q, [cursor]
    .endif
    .if in_f16 && \width == 4
        ldp high2_q, high3_q, [cursor, #32]
    .endif
    next_value \width
    for_columns \width, weigh_chunk \lane,
.endm

.macro load_f32_chunk chunk
    ldp low\chunk\()_q, high\chunk\()_q, [cursor, #(32 * \chunk)]
.endm

.macro weigh_chunk lane, chunk
    .if in_f16
        each fmlal low_sum\chunk\().4s, high\chunk\().4h, weight.h[\lane]
        each fmlal2 high_sum\chunk\().4s, high\chunk\().4h, weight.h[\lane]
    .else
        each fmla low_sum\chunk\().4s, low\chunk\().4s, weight.s[\lane]
        each fmla high_sum\chunk\().4s, high\chunk\().4s, weight.s[\lane]
    .endif
.endm

.macro load_halves width, chunk, column
    ldr high\column\()_q, [cursor, #(16 * (\chunk))]
    .if \chunk == \width - 1
        next_value \width
    .endif
.endm

// Each chunk is widened among the products of the one before.
.macro for_chunks_of_value form, width, lane
    .irp chunk, 0,1,2,3
        .if \chunk >= \width
        .elseif (\lane * \width + \chunk) & 1
            weigh_and_widen \form, \width, \lane, \chunk, 1, 0
        .else
            weigh_and_widen \form, \width, \lane, \chunk, 0, 1
        .endif
    .endr
.endm

.macro weigh_and_widen form, width, lane, chunk, ready, next
    .set chunks_left, chunks_left - 1
    .if chunks_left
        load_halves \width, ((\chunk+1)&(\width-1)), \next
        widen_low \form, low\next, high\next
    .endif
    each fmla low_sum\chunk\().4s, low\ready\().4s, weight.s[\lane]
    .if chunks_left
        widen_high \form, high\next, high\next
    .endif
    each fmla high_sum\chunk\().4s, high\ready\().4s, weight.s[\lane]
.endm

.macro add_to_row width
    ldr weight_s, [tile, #(TILE_RESCALE + 4 * stream)]
    for_columns \width, add_to_chunk
    add cursor, cursor, sums_step
.endm

.macro add_to_chunk chunk
    load_f32_chunk \chunk
    fmla low_sum\chunk\().4s, low\chunk\().4s, weight.s[0]
    fmla high_sum\chunk\().4s, high\chunk\().4s, weight.s[0]
    stp low_sum\chunk\()_q, high_sum\chunk\()_q, [cursor, #(32 * \chunk)]
.endm
