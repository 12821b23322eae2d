// Softmax and log-softmax in SVE, at any vector length.
#include "asm/sve/softmax_term.inc"

#include "asm/rows/softmax.inc"

    define_plain_finish finish_folded, f32, may_be_bounded=1
    define_scale scale_f32, f32, f32
    define_native_max max_native_f16
    define_native_scale scale_native_f16
    define_native_subtract subtract_native_f16

// The maximum of whole bf16 rows, taken on their bits without widening them. As signed integers the
// greatest is the maximum if it is not negative, and otherwise the least is. That can miss a
// negative NaN, which in SVE still reaches the row's sum.
begin_pass softmax_max_bf16
    registers 4, "x, least", "greatest, spare"
    open_batch half
    open_operand from, BATCH_FROM, half
label row
    ld1rh greatest.h, every/z, [from]
    each ld1rh least.h, every/z, [from]
    .macro take_extremes
        read_halves x, from
        each merge_valid smin, bf16, least, x
        .if stream_count > 1
            predicated smax, bf16, x_0, x_0, x_1
        .endif
        .if stream_count > 2
            predicated smax, bf16, x_2, x_2, x_3
            predicated smax, bf16, x_0, x_0, x_2
        .endif
        merge_valid smax, bf16, greatest, x_0
    .endm
    walk_row take_extremes
    predicated smin, bf16, least_0, least_0, least_1
    predicated smin, bf16, least_2, least_2, least_3
    predicated smin, bf16, least_0, least_0, least_2
    smaxv greatest_h, every, greatest.h
    sminv least_0_h, every, least_0.h
    cmlt spare_v.4h, greatest_v.4h, #0
    bit greatest_v.8b, least_0_v.8b, spare_v.8b
    shll greatest_v.4s, greatest_v.4h, #16
    str greatest_s, [stats, #STATS_MAX]
    next_stats_row row, from
    ret
end_pass

    use_extensions sve, bf16
    define_terms terms_native_bf16, bf16, store, stored=bf16_hw
    define_scale scale_native_bf16, bf16, bf16_hw
    define_subtract subtract_native_bf16, bf16, bf16_hw
    define_emit emit_native_bf16, bf16_hw
