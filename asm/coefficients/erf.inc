// Written by scripts/fit/erf.sollya, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

    polynomial gelu_erf_series, 0.917004049, -0.0914579704, -0.0319261812, -0.00067447935, 0.00150585209, 3.39629405e-05, -6.0286231e-05, 7.50288473e-06, -2.9853652e-07
    constant gelu_erf_limit, 8.00007343
    polynomial erf_series, 0.128379151, 0.557043374, 0.0167085212, -0.0527024008, -0.00150784792, 0.004112856, -0.000713888323, 3.86861211e-05
    constant erf_bends, 0.0625, 0.125, 0.25
    constant erf_limit, 4
