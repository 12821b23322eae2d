// Written by scripts/fit/log_f16.c, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

// Worst error: 0.960 ULP, at 1.40918.
    pattern log_pivot, f16=0x39a8 // 0.707031
    pattern log_two_high, f16=0x398c // 0.693359
    pattern log_two_low, f16=0xb2f4 // -0.217285
    pattern log_unlift, f16=0x1400 // 0.000976562
    pattern log_term_0, f16=0xdfff // -511.75
    pattern log_term_1, f16=0x5d57 // 341.75
    pattern log_term_2, f16=0xdc45 // -273.25
    pattern log_term_3, f16=0x59b7 // 182.875
