// Written by scripts/fit/log.sollya, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

    constant log_spread, -0.0163574219
    constant log_offset, 1074.07739
    constant log_step, 42.3750877
    polynomial log_series, -0.499999106, 0.333367258, -0.250104129, 0.198184744, -0.163632601, 0.169885442, -0.156770095
    polynomial log_series_rough, -0.500029683, 0.3324655, -0.24804537, 0.224446058, -0.197092712
    polynomial log1p_series, 1, -0.499996483, 0.3332133, -0.248572171, 0.191538483, -0.137541875, 0.0792088285, -0.0300683007, 0.00536542246
    polynomial log1p_series_rough, 1, -0.499539465, 0.326225996, -0.212403789, 0.103591971, -0.0247342102
