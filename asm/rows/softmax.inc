// The passes that both instruction sets have, a64k_softmax_<name>_<instruction set>. The table in
// c/rows/softmax.c puts them together, and docs/softmax.md explains the method.
#pragma once

#include "asm/rows/softmax_native_f16.inc"
#include "asm/rows/softmax_one_row.inc"
#include "asm/rows/softmax_outer.inc"
#include "asm/rows/softmax_rows.inc"
#include "asm/rows/softmax_staging.inc"

    define_max max_f32, f32
    define_survey survey_f32
    define_prepare prepare_folded, f32, folded=1
    define_terms terms_f32, f32, store, folded=1
    define_terms terms_overlapped_f32, f32, overlap, folded=1
    define_one_row one_row_f32
    define_one_short_row one_short_row_f32

    .irp type, f32, f16, bf16
        define_prepare prepare_\type, \type
        define_sinks sinks_\type, \type
        define_plain_finish finish_\type, \type
        define_terms sum_\type, \type, sum, folded=1
        define_prepare prepare_log_\type, f32, folded=1, precision=\type
    .endr
    define_log_finish finish_log
    define_subtract subtract_f32, f32, f32

    define_terms terms_f16, f16, store, stored=f16
    define_terms terms_of_logits_f16, f16, store, stored=f16, input=f32
    define_terms terms_bf16, bf16, store, stored=bf16_away
    define_terms terms_of_logits_bf16, bf16, store, stored=bf16_away, input=f32
    define_scale scale_bf16, bf16, bf16_away
    define_subtract subtract_bf16, bf16, bf16_away

    define_flat_terms short_terms, log=0
    define_flat_terms short_log_terms, log=1

    define_outer_max max_outer
    define_outer_terms terms_outer, log=0
    define_outer_terms sum_outer, log=1
    define_prepare prepare_log_outer, f32, precision=f32
    define_log_finish finish_log_outer, plus_columns=1
    define_outer_result scale_outer, log=0
    define_outer_result subtract_outer, log=1

    .irp type, f32, f16, bf16, s8, u8
        define_weigh weigh_\type, \type
        define_emit emit_\type, \type
    .endr
    .irp type, f32, f16, bf16
        define_weigh weigh_onto_\type, \type, onto=f32
    .endr
    define_weigh weigh_pair_f16, f16, onto=f16
    define_weigh weigh_pair_bf16, bf16, onto=bf16
