// Written by scripts/fit/exp.sollya, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

    constant exp_scale, 1.44269502
    constant exp_rounder, 12582912
    constant exp_step, 43.5637436
    constant exp_spread, 0.0159111023
    constant exp_offset, -200208
    polynomial exp_series, 1, 0.999999464, 0.49999103, 0.166681394, 0.0419026092, 0.00826607645
    polynomial exp_series_rough, 1, 0.9999668, 0.500029981, 0.167875096, 0.0415151566
    constant exp64_scale, 1.44269502
    constant exp64_rounder, 196735
    constant exp64_step, 0.000410875626
    constant exp64_spread, 1687
    constant exp64_offset, -331891936
    polynomial exp64_series, 0.00370473135, 1.00370157, 0.500002861
    constant elu_scale, 1.44269502
    constant elu_rounder, 12583039
    constant elu_step, 0.693147182
    polynomial expm1_series, 1, 0.49999997, 0.166665494, 0.0416678824, 0.008365958, 0.00138284767
    polynomial expm1_series_rough, 1, 0.500040829, 0.167491868, 0.0413220711
    constant tanh_scale, -2.88539004
    constant tanh_rounder, 12583038
    constant tanh_step, 0.346573591
    polynomial tanh_series, 1, 0.333332509, -0.0221337024
    constant decay_scale, -1.44269502
    constant decay_rounder, 12582527
    constant decay_step, -43.5637436
    constant decay_spread, 0.0159111023
    constant decay_offset, -200201.875
    constant decay_lowest, -88.7228394
    constant decay_highest, 88.0296936
    polynomial decay_series, 0.966827691, -0.966828167, 0.483404249, -0.161110505, 0.0405092165, -0.00832446106
    polynomial decay_series_rough, 0.966828406, -0.966793001, 0.483315736, -0.162300453, 0.0416094624
    constant decay64_scale, -1.44269502
    constant decay64_rounder, 196735.016
    constant decay64_step, -0.000410875626
    constant decay64_spread, 1687
    constant decay64_offset, -331891936
    constant decay64_lowest, -88.7120056
    constant decay64_highest, 88.0405197
    polynomial decay64_series, 1.00370431, -1.00360847, 0.494773358
    constant quick_scale, -2.45546699
    constant quick_rounder, 12582527
    constant quick_step, 0.407254517
    constant quick_lowest, -52.1285782
    constant quick_highest, 51.7213249
    polynomial quick_series, 1.00000012, -1.70200014, 1.44835746, -0.821687818, 0.35209769, -0.12039274
    polynomial quick_series_rough, 0.999999523, -1.7019366, 1.44847608, -0.827887952, 0.349167943
    constant quick64_scale, -2.45546699
    constant quick64_rounder, 196735
    constant quick64_step, 0.407254517
    constant quick64_lowest, -52.1285782
    constant quick64_highest, 51.7213249
    polynomial quick64_series, 1, -1.70200622, 1.4484055
    polynomial gelu_slope, -2.30220819, -0.102943242
    constant gelu_lowest, -10.0609665
    constant gelu_highest, 10.0310888
    constant gelu_rounder, 12582527
    polynomial gelu_series, 1.00000012, 0.693147182, 0.240219116, 0.0555025041, 0.00968567654, 0.00134521932
    polynomial gelu_series_rough, 0.999999523, 0.693121374, 0.240238845, 0.0559202321, 0.00960480701
    constant gelu64_rounder, 196735
    polynomial gelu64_series, 1, 0.693149745, 0.240226656
