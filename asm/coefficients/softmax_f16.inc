// Written by scripts/fit/softmax_f16.c, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

    constant cubic_a, 2.9386425
    constant cubic_b, 1.99953938
    constant minus_ln_2, -0.693147182
    constant rough_log2e, 1.44238281

// The magic, origin and least logit. No result errs by more than 1.938 ULP.
    constant low_window, 8973742, 6220125, -32.96875
    constant low_top, 9.5

// The magic, origin and least logit. No result errs by more than 1.934 ULP.
    constant high_window, 9240479, 6405013, -22.578125
    constant high_top, 20
