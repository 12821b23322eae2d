// Softmax and log-softmax in ASIMD: the passes of asm/rows/, which c/rows/ puts in order.
//
// A batch of rows that fits the cache gets three passes: its maxima; its terms, their sums and a
// prefetch of the next batch; and the scaling, which for f32 runs inside the next batch's second
// pass. That takes 14 slots of the vector pipes for four elements, two of them for stores.
#include "asm/asimd/softmax_term.inc"

#include "asm/rows/passes.inc"

    define_checked_reciprocal reciprocal_checked
    define_max max_bf16, bf16
    define_max max_f16, f16
    define_last_passes f16, f16, f16

    use_extensions fp16
    define_native_max max_native_f16
    define_native_scale scale_native_f16
    define_native_subtract subtract_native_f16
