// Softmax of one row of at least 16 bytes, in ASIMD, by the method of c/rows/bytes.c.
//
//     void a64k_softmax_byte_row_asimd(uint8_t *y, const uint8_t *x, size_t columns,
//                                      const float terms[256], uint8_t y_flip, uint8_t x_flip)
//
// The sum reads each byte's term from memory, which takes half the slots of computing it, and adds
// up in double. The 256 possible results then make a table for a64k_lookup_asimd.
#include "asm/common/function.inc"
#include "asm/common/registers.inc"

    input .req x1
    columns .req x2
    terms .req x3
    y_flip .req w4
    x_flip .req w5
    x_flips .req x5                     // in each of eight bytes
    cursor .req x6
    left .req x7
    below_top .req x8                   // 255 - the maximum
    below_top_w .req w8
    term_of .req x9                     // indexed by a flipped byte
    word .req x10
    word_w .req w10
    index .req x11

// The table is written twice, so that any rotation of it can be read as one array.
    .set frame_bytes, 2 * 256 + 16

.macro load_term reg, place
    ubfx index, word, #8 * (\place), #8
    ldr \reg\()_s, [term_of, index, lsl #2]
.endm

function softmax_byte_row_asimd
    registers 4, "x, t", "flips, max, sum, factor, rounder"
    sign_return_address
    reserve_stack frame_bytes
    save_pair x29, x30, 0
    mov x29, sp

    // From both ends to the middle, where the vectors may overlap.
    dup flips.16b, x_flip
    use_streams 0, 2
    each movi t.16b, #0
    mov cursor, #0
    sub left, columns, #16
    label max_loop
    ldr x_0_q, [input, cursor]
    ldr x_1_q, [input, left]
    each eor x.16b, x.16b, flips.16b
    each umax t.16b, t.16b, x.16b
    add cursor, cursor, #16
    cmp cursor, left
    sub left, left, #16
    jump b.lt, max_loop
    use_streams 0, 4
    umax max.16b, t_0.16b, t_1.16b
    umaxv b0, max.16b
    umov below_top_w, v0.b[0]
    eor below_top, below_top, #255
    add term_of, terms, below_top, lsl #2

    fmov x_flips, flips_d
    movi sum.16b, #0
    mov cursor, input
    lsr left, columns, #3
    label hot_loop
    ldr word, [cursor], #8
    eor word, word, x_flips
    each load_term x, stream
    each load_term t, (stream+4)
    each fadd x_s, x_s, t_s
    fadd x_0_s, x_0_s, x_1_s
    fadd x_2_s, x_2_s, x_3_s
    fadd x_0_s, x_0_s, x_2_s
    fcvt x_0_d, x_0_s
    fadd sum_d, sum_d, x_0_d
    subs left, left, #1
    jump b.ne, hot_loop
    ands left, columns, #7
    jump b.eq, summed
    label tail
    ldrb word_w, [cursor], #1
    eor word, word, x_flips
    load_term x_0, 0
    fcvt x_0_d, x_0_s
    fadd sum_d, sum_d, x_0_d
    subs left, left, #1
    jump b.ne, tail

    label summed
    fcvt sum_s, sum_d
    mov word_w, #0x43800000             // 256
    fmov factor_s, word_w
    fdiv factor_s, factor_s, sum_s
    movi rounder.4s, #0x4b, lsl #24     // 2^23, which leaves an integer in the low bits
    dup flips.16b, y_flip
    add cursor, sp, #16
    mov left, #256 / 16
    label table_loop
    ld1 {x_0.4s, x_1.4s, x_2.4s, x_3.4s}, [terms], #64
    each mov t.16b, rounder.16b
    each fmla t.4s, x.4s, factor.s[0]
    uzp1 t_0.8h, t_0.8h, t_1.8h
    uzp1 t_2.8h, t_2.8h, t_3.8h
    uqxtn t_0.8b, t_0.8h
    uqxtn2 t_0.16b, t_2.8h
    eor t_0.16b, t_0.16b, flips.16b
    str t_0_q, [cursor, #256]
    str t_0_q, [cursor], #16
    subs left, left, #1
    jump b.ne, table_loop

    // Flipping the top bit is adding 128, modulo 256.
    eor below_top, below_top, x_flips
    add terms, sp, #16
    add terms, terms, below_top_w, uxtb
    branch_to bl, lookup_asimd
    restore_pair x29, x30, 0
    release_stack frame_bytes
    check_return_address
    ret
    end_registers
end_function
