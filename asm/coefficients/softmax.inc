// Written by scripts/fit/softmax.sollya, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

    constant softmax_log2e, 1.44269502
    constant quartic_0, 13.1543674
    constant quartic_1, 1189.09814
    constant quartic_3, -41798.6367
    constant term_multipliers, 1.44269502, 0.0180460997
// Before rounding, the quartic is within 2.7 * 2^-23.
    constant parabola_offset, 2.08134198
// Before rounding, the parabola is within 0.7 * 2^-23.
// Before rounding, t alone is within 288.5 * 2^-23.
