// Written by scripts/fit/exp_f16.c, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

// Worst error: 0.939 ULP, at -2.44922.
    pattern exp_lowest, f16=0xcc60 // -17.5
    pattern exp_highest, f16=0x4990 // 11.125
    pattern exp_scale, f16=0xbdcd // -1.4502
    pattern exp_rounder, f16=0xe600 // -1536
    pattern exp_spread, f16=0xc030 // -2.09375
    pattern exp_offset, f16=0xea48 // -3216
    pattern exp_step, f16=0x354c // 0.331055
    pattern exp_term_0, f16=0x3c00 // 1
    pattern exp_term_1, f16=0x3c00 // 1
    pattern exp_term_2, f16=0x37fd // 0.499268
    pattern exp_term_3, f16=0x3150 // 0.166016
    pattern exp_term_4, f16=0x2961 // 0.0420227
    pattern exp_large_term_0, f16=0x7800 // 32768
    pattern exp_large_term_1, f16=0x7800 // 32768
    pattern exp_large_term_2, f16=0x73fd // 16360
    pattern exp_large_term_3, f16=0x6d50 // 5440
    pattern exp_large_term_4, f16=0x6561 // 1377
