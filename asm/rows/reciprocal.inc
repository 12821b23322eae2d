// The reciprocal of a row's sum. A row with one entry should give exactly 1, but a number times its
// rounded reciprocal can be 1 - 2^-24. Then this takes the next float up, which makes the product 1
// whenever the significand is under 1.5, as that of the term of 0 is.
#pragma once

#include "asm/common/pool.inc"

// Under the largest term of any row that is not empty, for each type that terms are stored as.
    constant below_any_sum_f32, 9.22337204e18   // 2^63
    constant below_any_sum_bf16, 9.22337204e18
    constant below_any_sum_f16, 1.0

.macro invert_sum result, sum, one, spare
    fdiv \result\()_v.4s, \one\()_v.4s, \sum\()_v.4s
    fmul \spare\()_v.4s, \result\()_v.4s, \sum\()_v.4s
    fcmgt \spare\()_v.4s, \one\()_v.4s, \spare\()_v.4s
    sub \result\()_v.4s, \result\()_v.4s, \spare\()_v.4s
.endm
