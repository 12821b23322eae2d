// The passes that both instruction sets have. c/rows/passes.h declares them.
#pragma once

#include "asm/rows/across.inc"
#include "asm/rows/along.inc"
#include "asm/rows/flat.inc"
#include "asm/rows/logits.inc"
#include "asm/rows/native_f16.inc"

.macro define_reading_passes type
    define_prepare prepare_\type, \type, fold=0
    define_reciprocal reciprocal_\type, \type
    define_ratio ratio_\type, \type
    define_terms sum_\type, \type, sum, shifted=1
    define_max_across max_across_\type, \type
    define_terms_across sum_across_\type, \type
.endm

// These two narrow their results as `stored`.
.macro define_writing_passes name, type, stored
    define_terms terms_\name, \type, store, shifted=1, stored=\stored
    define_terms_across terms_across_\name, \type, \stored
    define_result_across scale_across_\name, \type, \stored
    define_result_across subtract_across_\name, \type, \stored, log=1
.endm

.macro define_last_passes name, type, stored
    define_scale scale_\name, \type, \stored
    define_subtract subtract_\name, \type, \stored
.endm

    .irp type, f32, f16, bf16
        define_reading_passes \type
        define_weigh weigh_onto_\type, \type, onto=f32
    .endr
    .irp type, f32, f16, bf16, s8, u8
        define_weigh weigh_\type, \type
        define_emit emit_\type, \type
    .endr

    define_weigh weigh_pair_f16, f16, onto=f16
    define_weigh weigh_pair_bf16, bf16, onto=bf16
    define_terms terms_of_logits_f16, f16, store, shifted=1, stored=f16, input=f32
    define_terms terms_of_logits_bf16, bf16, store, shifted=1, stored=bf16_away, input=f32

    define_max max_f32, f32
    define_writing_passes f32, f32, f32
    define_last_passes f32, f32, f32
    define_writing_passes f16, f16, f16
    define_writing_passes bf16, bf16, bf16_away
    define_last_passes bf16, bf16, bf16_away

    define_prepare prepare_folded, f32, fold=1
    define_terms sum_folded, f32, sum, shifted=0
    define_terms terms_folded, f32, store, shifted=0
    define_terms terms_overlapped, f32, overlap, shifted=0
    define_flat_terms flat_terms
    define_carry
