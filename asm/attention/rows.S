// Attention's work on one row, in ASIMD: packing its query, and reading its mask.
// c/attention/kernels.h has the contracts.
#include "asm/asimd/vector.inc"

    pattern minus_infinity, f32=0xff800000, f16=0xfc00, bf16=0xff80
    integer_constant bit_of_byte, 0x08040201, 0x80402010, 0x08040201, 0x80402010

.macro define_pack type
function attention_pack_\type\()_asimd
    packed .req x0
    step .req x1
    q_at .req x2
    chunks .req x3
    registers 1, "factor", "low, high, largest"
    lsl step, step, #4
    vzero largest
    label hot_loop
    ldp low_q, high_q, [q_at], #32
    fmul low.4s, low.4s, factor_0.s[0]
    fmul high.4s, high.4s, factor_0.s[0]
    .ifc \type, f16
        fcvtn low.4h, low.4s
        fcvtn2 low.8h, high.4s
        str low_q, [packed]
        add packed, packed, step
        add low.8h, low.8h, low.8h      // without the sign
        umax largest.8h, largest.8h, low.8h
    .else
        str low_q, [packed]
        str high_q, [packed, step]
        add packed, packed, step, lsl #1
    .endif
    subs chunks, chunks, #1
    jump b.ne, hot_loop
    .ifc \type, f16
        umaxv largest_h, largest.8h
        fmov w1, largest_s
        mov w2, #(0x7c00 << 1)
        cmp w1, w2
        cset w0, lo
    .else
        mov w0, #1
    .endif
    ret
    end_registers
    .irp register, packed, step, q_at, chunks
        .unreq \register
    .endr
end_function
.endm

    define_pack f32
    define_pack f16

function attention_has_nan_asimd
    registers 1, "largest", "low, high"
    vzero largest_0
    label hot_loop
    ldp low_q, high_q, [x0], #32
    vmax low, high
    vmax largest_0, low
    subs x1, x1, #1
    jump b.ne, hot_loop
    max_of_lanes largest_0
    fcmp largest_0_s, largest_0_s
    cset w0, vs
    ret
    end_registers
end_function

// Goes from the last group to the first, shifting in 16 bits for each.
.macro define_scan type
function attention_scan_\type\()_asimd
    mask .req x2
    groups .req x1
    hidden_keys .req x0
    registers 4, "x, hidden", "infinite, bits, biased"
    address_of pool, pool
    pooled bit_of_byte, 1, aligned=1
    ldr bits_q, [pool, #AT(bit_of_byte, 1)]
    .ifc \type, f32
        fetch infinite, minus_infinity
    .else
        fetch infinite, minus_infinity_\type
        use_streams 0, 2
    .endif
    add mask, x0, groups, lsl #(4 + element_shift_\type)
    mov hidden_keys, #0
    vzero biased
    label hot_loop
    sub mask, mask, #(16 << element_shift_\type)
    load_streams f32, x, mask
    each unpredicated cmeq, \type, hidden, x, infinite
    each bitwise bic, x, x, hidden
    bitwise orr, x_0, x_0, x_1
    .ifc \type, f32
        bitwise orr, x_2, x_2, x_3
        bitwise orr, x_0, x_0, x_2
        uzp1 hidden_0.8h, hidden_0.8h, hidden_1.8h
        uzp1 hidden_1.8h, hidden_2.8h, hidden_3.8h
    .endif
    bitwise orr, biased, biased, x_0
    uzp1 hidden_0.16b, hidden_0.16b, hidden_1.16b
    bitwise and, hidden_0, hidden_0, bits
    .rept 3
        addp hidden_0.16b, hidden_0.16b, hidden_0.16b
    .endr
    fmov x3, hidden_0_d
    extr hidden_keys, hidden_keys, x3, #48
    subs groups, groups, #1
    jump b.ne, hot_loop
    umaxp biased.4s, biased.4s, biased.4s
    fmov x1, biased_d
    ret
    end_registers
    .irp register, mask, groups, hidden_keys
        .unreq \register
    .endr
end_function
.endm

.macro define_bias type
function attention_bias_\type\()_asimd
    scores .req x0
    mask .req x1
    groups .req x2
    registers 4, "score, x", "slope, zero"
    dup slope.4s, v0.s[0]
    vzero zero
    label hot_loop
    read_as_f32 \type, x, mask
    load_streams f32, score, scores
    each vfma score, x, slope
    each vfma score, x, zero
    write_from_f32 f32, score, x, scores
    subs groups, groups, #1
    jump b.ne, hot_loop
    ret
    end_registers
    .irp register, scores, mask, groups
        .unreq \register
    .endr
end_function
.endm

    .irp type, f32, f16, bf16
        define_scan \type
        define_bias \type
    .endr
