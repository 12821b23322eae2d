// Constants that need no fitting. Those that do are in asm/coefficients.
#pragma once

#include "asm/common/pool.inc"

    pattern zero, f32=0, f16=0
    pattern one, f32=0x3f800000, f16=0x3c00
    pattern minus_one, f32=0xbf800000, f16=0xbc00
    pattern huge_power, f32=149, f16=24 // the least subnormal times 2 to this is 1
    pattern minus_infinity, f32=0xff800000, f16=0xfc00, bf16=0xff80
    pattern sign_bit, f32=0x80000000, f16=0x8000, bf16=0x8000
    pattern one_half, f32=0x3f000000, f16=0x3800
    pattern sixth, f32=0x3e2aaaab, f16=0x3155
    pattern sixth_up, f16=0x3156
    pattern three, f16=0x4200
    pattern minus_three, f32=0xc0400000, f16=0xc200
    pattern six, f16=0x4600
    integer_constant infinity, 0x7f800000
    constant huge_angle, 262144
    constant two, 2
    integer_constant cos_whole_part, ~31
    integer_constant all_but_last_bit, ~1

// hardswish's line. The intercept is exactly 3 times the slope, so that the line is 0 at -3.
    constant ramp_slope, 0.166666687
    constant ramp_intercept, 0.50000006

// exp(x) and exp(-x) are both normal within the first limit, and 0 or infinite beyond the others.
    constant exp_limit, 87
    constant exp_lowest, -104
    constant exp_highest, 89

// Within the first two, 1 + exp(-u) has a normal reciprocal, as it has up to the third.
    constant decay64_limit, 87
    constant quick64_limit, 51
    integer_constant reciprocal_limit, 0x7e800000   // 2^126

// These round to -1 or 1 from here on. At tanh_highest itself the kernels give exactly 1, and no
// smaller input gives more; some larger ones would.
    constant expm1_lowest, -20
    constant tanh_lowest, -10
    constant tanh_highest, 8.8

// exp_rounder + 127, and + 126
    constant expm1_last_power, 12583039
    constant expm1_last_power_but_one, 12583038

// (log_pivot - bits of x) has the exponent of the power of two that takes x to [2/3, 4/3).
    integer_constant log_pivot, 0x7f2aaaaa
    constant log_carrier, 65536         // adds 2^16 to an exponent field put in its low half
    integer_constant log_usual_start, 0x02000000    // the bits of 2^-123
    integer_constant log_usual_count, 0x7b000000    // floats from there to 2^123
