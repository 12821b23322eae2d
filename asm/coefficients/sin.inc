// Written by scripts/fit/sin.sollya, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

    constant inverse_pi, 0.318309873
    constant sin_spread, 3.05175781e-05
    constant sin_rounder, 12582912
    constant sin_offset, -384
    constant cos_rounder, 393217
    constant cos_offset, -12.0000153
    constant pi_high, 102943.703
    constant pi_middle, 0.00494782999
    constant pi_low, 3.53258867e-10
    polynomial sin_series, 1, -0.166666582, 0.00833300408, -0.000198047142, 2.59463354e-06
    polynomial sin_series_rough, 1, -0.16665642, 0.00831114873, -0.000184414559

#define INVERSE_PI_WORDS 0x000000a2f9836e4e, 0x441529fc2757d1f5, 0x34ddc0db6295993c, 0x439041fe5163abde
#define PI_WORD 0x6487ed5110b4611a
