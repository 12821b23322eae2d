// tanh(x). With exp(-2x) = s * exp(-2r) and u = r coth r, exp(-2r) is (u - r) / (u + r). So for
// h = (u - r) * (s - 1) / 2, tanh x is (r - h) / (u + h): one division, and no cancellation near 0.
//
// FEXPA is no help here: s - 1 would expose the rounding of its table.
#pragma once

#include "asm/map/exp.inc"

.macro op_tanh format
    clamp x, tanh_lowest, tanh_highest
    exp_reduce tanh, x, x, p, rate=negative
    each shift_left t, 23               // s / 2
    each vmul q, x, x
    series tanh, p, q, r                // u
    recall one_half
    each vsub t, t, k
    each vsub q, p, x
    each vfms x, q, t
    each vfma p, q, t
    each vdiv x, x, p
.endm
