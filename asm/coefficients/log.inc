// Written by scripts/fit/log.sollya, which explains these. Do not edit.
#pragma once

#include "asm/common/pool.inc"

    constant log_spread, -0.0163574219
    constant log_offset, 1074.07739
    constant log_step, 42.3750877
    polynomial log_series, -0.499999106, 0.333367258, -0.250104129, 0.198184744, -0.163632601, 0.169885442, -0.156770095
    polynomial log_series_rough, -0.49933964, 0.332026452, -0.274655938, 0.229122072
