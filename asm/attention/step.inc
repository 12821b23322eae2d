// A step of softmax, for either instruction set. c/attention/step.h has the contract.
//
// It takes each row's maximum; then moves the shifts, four rows to a vector; then takes each row's
// terms. The scale costs nothing there: it joins log2(e), and the shift is divided by it to give a
// `pivot` among the inputs. A term is near 2^64 at the pivot, so the factor that makes it a weight
// underflows a clamped one to exactly 0. That factor is NaN in a spoilt row. SVE's terms can do
// both themselves, so there those in f32 are near 1, and are the weights.
//
// The file that includes this has included softmax_term.inc, and defines scale_exponents; for SVE
// also unit_magic, unit_reach and log_of_unit_term.
#pragma once

#include "asm/attention/arguments.h"

    state .req x0
    rescale_at .req x1
    row_step .req x3
    row_count .req x5
    column_count .req x6
    from_row .req x7                    // apart from `from`, so that no row waits for the last
    first_row .req x6                   // in place of `column_count`
    to_row .req x6
    arrays .req x8
    lane_at .req x14                    // a row's place in the arrays below
    lanes_end .req x5                   // in place of `row_count`
    lanes_left .req x9                  // in bytes

// The stack has a float for each row in each of these.
#define STEP_PIVOT (0 * 4 * A64K_STEP_ROWS) // the maximum, until the shift has moved
#define STEP_FACTOR (1 * 4 * A64K_STEP_ROWS)
#define STEP_BYTES (2 * 4 * A64K_STEP_ROWS)

    constant step_minus_infinity, -inf
    constant step_zero, 0
    constant step_half, 0.5
    constant step_one, 1.0
    constant step_lowest, -3.40282347e38
    constant step_reach, -125.0
    constant step_coarse, 4194304.0     // from here on, a pivot can miss the maximum by too much
    constant unit_weight_f16, 65504.0   // A64K_F16_UNIT_WEIGHT

.macro define_step type
function VARIANT(softmax_step_\type)
    term_registers 4, sum, total, pivot, factor
    alias_register scale, term_3        // these two until the terms are taken
    alias_register per_term, total
    reserve_stack STEP_BYTES
    mov arrays, sp
    open_magic
    dup scale_v.4s, v0.s[0]
    address_of pool, pool
    divide_line f32, column_count, vectors, masked=1
    .set terms_are_weights, WITH_SVE && element_shift_\type == 2
    .if terms_are_weights
        open_scaled_terms unit_magic, unit_reach
    .else
        open_scaled_terms plain_magic_f32, step_reach
    .endif

    mov first_row, from
    mov from_row, from
    take_maxima
    move_shifts \type
    mov from_row, first_row
    mov to_row, to
    take_terms \type

    close_magic
    release_stack STEP_BYTES
    ret
    forget_register scale
    forget_register per_term
    end_registers
end_function
.endm

// Also sets per_term to 1 over the term of 0, which is the exponential's own constant.
.macro open_scaled_terms magic, reach
    open_terms
    scale_exponents scale
    pooled \magic, 4
    add magic_at, pool, #AT(\magic, 4)
    fetch z_0, \magic
    set_magic z_0
    fetch centred_magic, centre
    vadd centred_magic, centred_magic, z_0
    vzero x_0
    vzero low
    use_streams 0, 1
    compute_terms f32
    fmov per_term_s, #1.0
    fdiv per_term_s, per_term_s, term_0_s
    dup per_term_v.4s, per_term_v.s[0]
    load_four_copies low, \reach
    fdiv low_s, low_s, scale_s
    splat_first_lane low
.endm

.macro next_step_row pointer
    mov \pointer, \pointer\()_row
    add \pointer\()_row, \pointer\()_row, row_step
.endm

.macro take_maxima
    mov lane_at, arrays
    add lanes_end, arrays, row_count, lsl #2
    label maximum_of_row
    next_step_row from
    fetch pivot, step_minus_infinity
    walk_row raise_pivot, eight=raise_pivot_by_eight
    max_of_lanes pivot
    str pivot_s, [lane_at, #STEP_PIVOT]
    add lane_at, lane_at, #4
    cmp lane_at, lanes_end
    jump b.lo, maximum_of_row
.endm

.macro raise_pivot_by_eight
    load_streams f32, x, from
    load_streams f32, z, from, skip=4
    advance f32, from, 8
    each vmax x, z
    max_of_streams x
    vmax pivot, x_0
.endm

.macro raise_pivot
    read_as_f32 f32, x, from
    max_of_streams x
    max_of_valid pivot, x_0
.endm

// These two move the next four rows' floats, or those of as many rows as are left.
.macro load_states shifts, sums, first, second
    cmp lanes_left, #16
    jump b.hs, load_four_states
    ldr \first\()_d, [from]
    jump tbz, states_loaded, lanes_left, #3
    ldr \first\()_q, [from]
    jump tbz, states_loaded, lanes_left, #2
    ldr \second\()_d, [from, #16]
    jump b, states_loaded
    label load_four_states
    ldp \first\()_q, \second\()_q, [from]
    label states_loaded
    uzp1 \shifts\()_v.4s, \first\()_v.4s, \second\()_v.4s
    uzp2 \sums\()_v.4s, \first\()_v.4s, \second\()_v.4s
.endm

.macro store_states shifts, sums, rescales, first, second
    zip1 \first\()_v.4s, \shifts\()_v.4s, \sums\()_v.4s
    zip2 \second\()_v.4s, \shifts\()_v.4s, \sums\()_v.4s
    cmp lanes_left, #16
    jump b.hs, store_four_states
    jump tbz, last_state, lanes_left, #3
    str \first\()_q, [from], #16
    str \rescales\()_d, [rescale_at], #8
    mov \first\()_v.16b, \second\()_v.16b
    dup \rescales\()_v.2d, \rescales\()_v.d[1]
    jump tbz, states_stored, lanes_left, #2
    label last_state
    str \first\()_d, [from]
    str \rescales\()_s, [rescale_at]
    jump b, states_stored
    label store_four_states
    stp \first\()_q, \second\()_q, [from], #32
    str \rescales\()_q, [rescale_at], #16
    label states_stored
.endm

.macro find_pivot result, shift
    .if terms_are_weights
        load_four_copies spare, log_of_unit_term
        fadd spare_v.4s, spare_v.4s, \shift\()_v.4s
        fdiv \result\()_v.4s, spare_v.4s, scale_v.4s
    .else
        fdiv \result\()_v.4s, \shift\()_v.4s, scale_v.4s
    .endif
.endm

.macro move_shifts type
    alias_register maximum, x_1
    alias_register logit, x_2           // that of the maximum
    alias_register old, x_3
    alias_register before, z_1          // the old shift, or -inf if the state has seen nothing
    alias_register shift, z_2
    alias_register even, z_3
    alias_register unmoved, z_3
    alias_register spare, term_1
    alias_register lanes, term_2
    use_streams 0, 1
    mov lane_at, arrays
    mov from, state
    label four_shifts
    sub lanes_left, lanes_end, lane_at
    load_states old, sum, spare, lanes
    ldr maximum_q, [lane_at, #STEP_PIVOT]
    load_four_copies before, step_minus_infinity
    fcmeq lanes_v.4s, sum_v.4s, #0.0
    bif before_v.16b, old_v.16b, lanes_v.16b
    fmul logit_v.4s, maximum_v.4s, scale_v.4s
    fmax shift_v.4s, logit_v.4s, before_v.4s
    .ifc \type, f32                     // f16 has no range to spare for this
        // The first shift is the maximum, so equal logits have exact sums. A later one is rounded
        // up to an even number, so it moves seldom, and few rescalings add their errors.
        load_four_copies spare, step_half
        fmul even_v.4s, logit_v.4s, spare_v.4s
        frintp even_v.4s, even_v.4s
        fadd even_v.4s, even_v.4s, even_v.4s
        fcmgt spare_v.4s, logit_v.4s, old_v.4s
        bic spare_v.16b, spare_v.16b, lanes_v.16b
        bit shift_v.16b, even_v.16b, spare_v.16b
    .endif
    find_pivot pivot, shift
    find_pivot x_0, before

    load_four_copies spare, step_coarse
    facge spare_v.4s, shift_v.4s, spare_v.4s
    fcmeq lanes_v.4s, shift_v.4s, logit_v.4s
    and lanes_v.16b, lanes_v.16b, spare_v.16b
    bit pivot_v.16b, maximum_v.16b, lanes_v.16b
    load_four_copies spare, step_lowest
    fmax pivot_v.4s, pivot_v.4s, spare_v.4s         // the division may have overflowed
    fcmgt lanes_v.4s, spare_v.4s, shift_v.4s
    bic pivot_v.16b, pivot_v.16b, lanes_v.16b       // logits that are all -inf get no weight
    str pivot_q, [lane_at, #STEP_PIVOT]
    fsub x_0_v.4s, x_0_v.4s, pivot_v.4s
    load_magic
    compute_terms f32

    fmax factor_v.4s, shift_v.4s, spare_v.4s
    fsub factor_v.4s, factor_v.4s, factor_v.4s      // NaN if the shift is NaN or +inf
    fadd factor_v.4s, factor_v.4s, per_term_v.4s
    fmul term_0_v.4s, term_0_v.4s, factor_v.4s
    .ifc \type, f16
        load_four_copies spare, unit_weight_f16
        fmul factor_v.4s, factor_v.4s, spare_v.4s
    .endif
    .if !terms_are_weights
        str factor_q, [lane_at, #STEP_FACTOR]
    .endif

    fcmeq unmoved_v.4s, shift_v.4s, before_v.4s
    load_four_copies spare, step_one
    bit term_0_v.16b, spare_v.16b, unmoved_v.16b
    bit shift_v.16b, old_v.16b, unmoved_v.16b
    fmul sum_v.4s, sum_v.4s, term_0_v.4s
    store_states shift, sum, term_0, spare, lanes
    add lane_at, lane_at, #16
    cmp lane_at, lanes_end
    jump b.lo, four_shifts
    for_names forget_register, maximum, logit, old, before, shift, even, unmoved, spare, lanes
.endm

.macro take_terms type
    mov lane_at, arrays
    vzero total
    label terms_of_row
    next_step_row from
    next_step_row to
    splat pivot, lane_at, STEP_PIVOT
    .if !terms_are_weights
        splat factor, lane_at, STEP_FACTOR
    .endif
    ldr sum_s, [pool, #AT(step_zero, 1)]
    walk_row "weigh_terms \type", "carry_into total, sum, x_0", BLOCKS_PER_CARRY
    cmp vectors, #(4 * BLOCKS_PER_CARRY)
    jump b.ls, short_row
    vadd sum, sum, total
    vzero total
    label short_row
    sum_of_lanes sum
    ldr pivot_s, [state, #4]            // the earlier pieces' sum
    fadd sum_s, sum_s, pivot_s
    str sum_s, [state, #4]
    add state, state, #8
    add lane_at, lane_at, #4
    cmp lane_at, lanes_end
    jump b.lo, terms_of_row
.endm

// The vectors are added one by one, so a row's sum is the same however many zeros follow.
.macro weigh_terms type
    read_as_f32 f32, x, from
    each vsub x, x, pivot
    load_magic
    compute_terms f32
    .if !terms_are_weights
        each vmul term, term, factor
    .endif
    each add_valid sum, term
    write_from_f32 \type, term, x, to
.endm

    pooled step_zero, 1
    define_step f32
    define_step f16
