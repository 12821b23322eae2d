// The passes that apply softmax's options: `weigh` turns inputs into f32 logits while it takes
// their maximum, and `emit` turns f32 results into outputs.
#pragma once

#include "asm/rows/softmax.h"

    constant infinity, inf

    maxima .req x1
    maxima_step .req x14
    weights .req x16
    weights_step .req x17
    weight_bits .req w15
    plain_exponents .req w0

// to = weight * from, plus weights->other * other if `onto` gives that a type. -inf must exclude
// its entry whatever the weight, so an infinity in `from` is not weighed, and weights->ceiling can
// keep products from overflowing to +inf. Only weights that could break either rule pay for them.
//
//     void a64k_softmax_<name>_<instruction set>(const a64k_batch *, const a64k_weights *);
.macro define_weigh name, type, onto
begin_pass softmax_\name
    registers 4, "x, logit, spare", "max, weight, other_weight, infinite, ceiling, valid"
    open_batch f32, masked=1
    open_operand from, BATCH_FROM, \type
    open_operand to, BATCH_TO, f32
    .ifnb \onto
        open_operand other, BATCH_OTHER, \onto
        splat other_weight, x1, WEIGHTS_OTHER
    .endif
    ldr plain_exponents, [x1, #WEIGHTS_PLAIN_EXPONENTS]
    splat ceiling, x1, WEIGHTS_CEILING
    ldp weights, weights_step, [x1, #WEIGHTS_VALUES]
    ldp maxima, maxima_step, [x1, #WEIGHTS_MAXIMA]
label row
    splat max, maxima
    ldr weight_bits, [weights]
    eor weight_bits, weight_bits, #0x3f800000
    jump cbnz, weighted, weight_bits
    walk_row "weigh_streams one, \type, \onto"
label row_done
    max_of_lanes max
    str max_s, [maxima]
    .ifnb \onto
        next_row row, from, to, other, weights, maxima
    .else
        next_row row, from, to, weights, maxima
    .endif
    ret

label weighted
    splat weight, weights
    ldr weight_bits, [weights]
    lsr weight_bits, weight_bits, #23   // the sign and the exponent
    sub weight_bits, weight_bits, #1
    cmp weight_bits, plain_exponents
    jump b.hs, slow_path
    walk_row "weigh_streams positive, \type, \onto"
    jump b, row_done
label slow_path
    fetch infinite, infinity
    walk_row "weigh_streams any, \type, \onto"
    jump b, row_done
end_pass
.endm

.macro weigh_streams kind, type, onto
    .ifc \kind, any
        read_as_f32 \type, x, from
        each vmul logit, x, weight
        each vmin logit, ceiling
        each keep_infinities logit, x, infinite, spare
    .else
        read_as_f32 \type, logit, from
    .endif
    .ifc \kind, positive
        each vmul logit, logit, weight
    .endif
    .ifnb \onto
        read_as_f32 \onto, x, other
        each vfma logit, x, other_weight
    .endif
    write_from_f32 f32, logit, x, to
    max_of_streams logit, f32
    max_of_valid max, logit_0
.endm

// to = from * output->scale, rounded to `type`; bytes are offset by output->zero_point.
//
//     void a64k_softmax_<name>_<instruction set>(const a64k_batch *, const a64k_output *);
.macro define_emit name, type
begin_pass softmax_\name
    registers 4, "x, spare", "scale, zero_point"
    open_batch f32
    open_operand from, BATCH_FROM, f32
    open_operand to, BATCH_TO, \type
    splat scale, x1, OUTPUT_SCALE
    splat zero_point, x1, OUTPUT_ZERO_POINT
label row
    walk_row "emit_streams \type"
    next_row row, from, to
    ret
end_pass
.endm

.macro emit_streams type
    read_as_f32 f32, x, from
    each vmul x, x, scale
    .if element_shift_\type == 0
        quantise_streams \type, x, zero_point
    .endif
    write_from_f32 \type, x, spare, to
.endm
