// Softmax and log-softmax in ASIMD.
#include "asm/asimd/softmax_term.inc"

#include "asm/rows/softmax.inc"

    define_start start                  // SVE's passes use these two as well
    define_carry carry

    define_checked_finish finish_folded
    define_scale scale_f32, f32, f32, capped=1
    define_max max_bf16, bf16
    define_max max_f16, f16
    define_scale scale_f16, f16, f16
    define_subtract subtract_f16, f16, f16

    use_extensions fp16
    define_native_max max_native_f16
    define_native_scale scale_native_f16
    define_native_subtract subtract_native_f16

    use_extensions bf16
    define_emit emit_native_bf16, bf16_hw
