// Written by scripts/fit/gelu.sollya, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

    polynomial gelu_series, 0.91700387, -0.0914494172, -0.0320007205, -0.000331695861, 0.00106322148, 0.00053836999, -0.000382919941, 9.80178884e-05, -1.1579401e-05, 5.12695465e-07
    constant gelu_series_limit, 5.99999952
    polynomial gelu_series_rough, 0.917012691, -0.091719076, -0.0306170266, -0.00310415309, 0.00387546886, -0.00107659854, 0.000164697383, -1.04634219e-05
    constant gelu_series_rough_limit, 5.99998903
    polynomial gelu_erf_series, 0.917004049, -0.0914579704, -0.0319261812, -0.00067447935, 0.00150585209, 3.39629405e-05, -6.0286231e-05, 7.50288473e-06, -2.9853652e-07
    constant gelu_erf_series_limit, 8.00007343
    polynomial gelu_erf_series_rough, 0.917015016, -0.0917031765, -0.0310114343, -0.00198645354, 0.00243045366, -0.000316846883, 1.20319419e-05
    constant gelu_erf_series_rough_limit, 6.99998045
