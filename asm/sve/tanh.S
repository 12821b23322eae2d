// y = tanh(x) in SVE, by the method of asm/asimd/tanh.S.
//
// FEXPA is no help here: s - 1 would expose the rounding of its table.
#include "asm/sve/exp.inc"
#include "asm/sve/reciprocal.inc"

// Worst error in f32: 3.200 ULP, at -2.80359483.
.macro op_tanh format
    clamp x, tanh_lowest, tanh_highest
    exp_reduce tanh, t, r
    each lsl t.s, t.s, #23                          // s
    series tanh, w, r
    fetch c, one_half
    multiply_add x, t, c, minus_half
    each fmsb x.s, every/m, w.s, r.s                // N
    each fmad w.s, every/m, t.s, x.s
    reciprocal t, w
    each fmul x.s, x.s, t.s
.endm

    map_kernels tanh, streams=7, own="r, w"
