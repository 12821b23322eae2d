// Written by scripts/fit/exp.sollya, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

    constant exp_scale, 1.44269502
    constant exp_rounder, 12582912
    constant exp_step, 43.5637436
    constant exp_spread, 0.0159111023
    constant exp_offset, -200208
    polynomial exp_series, 1, 0.999999464, 0.49999103, 0.166681394, 0.0419026092, 0.00826607645
    polynomial exp_series_rough, 1, 1.00019598, 0.504131079, 0.16517894
    constant decay_scale, -1.44269502
    constant decay_rounder, 12582912
    constant decay_step, -43.5637436
    constant decay_spread, 0.0159111023
    constant decay_offset, -200208
    polynomial decay_series, 1, -0.999999821, 0.499991447, -0.166672334, 0.0418984555, -0.00831787847
    polynomial decay_series_rough, 1, -1.00019598, 0.504131079, -0.16517894
    constant exp64_scale, 1.44269502
    constant exp64_rounder, 196735
    constant exp64_step, 0.000410875626
    constant exp64_spread, 1687
    constant exp64_offset, -331891936
    polynomial exp64_series, 0.00370473135, 1.00370157, 0.500002861
    constant exp64_rough_scale, 1.44269502
    constant exp64_rough_rounder, 196735
    constant exp64_rough_step, 0.693147182
    constant decay64_scale, -1.44269502
    constant decay64_rounder, 196735.016
    constant decay64_step, -0.000410875626
    constant decay64_spread, 1687
    constant decay64_offset, -331891936
    polynomial decay64_series, 1.00370431, -1.00360847, 0.494773358
    constant decay64_rough_scale, -1.44269502
    constant decay64_rough_rounder, 196735
    constant decay64_rough_step, -0.693147182
    constant expm1_scale, 1.44269502
    constant expm1_rounder, 12583039
    constant expm1_step, 0.693147182
    polynomial expm1_series, 1, 0.49999997, 0.166665494, 0.0416678824, 0.008365958, 0.00138284767
    polynomial expm1_series_rough, 1, 0.500040829, 0.167491868, 0.0413220711
    constant tanh_scale, -2.88539004
    constant tanh_rounder, 12583039
    constant tanh_step, 0.346573591
    constant tanh_spread, -1
    constant tanh_offset, 12583039
    polynomial tanh_series, 1, -1, 0.333332509, 0, -0.0221337024
    polynomial tanh_series_rough, 1, -1, 0.332781881
    constant exp_minus_32, 1.26641658e-14
