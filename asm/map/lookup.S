// y = table[x] on bytes, in ASIMD.
//
//     void a64k_lookup_asimd(void *y, const void *x, size_t n, const uint8_t table[256])
//
// The table fills sixteen registers. TBL reads a quarter of it and gives 0 for an index beyond that,
// so results are ORed. TBX merges by itself, in one more slot than TBL and ORR; it takes two of the
// quarters because on Neoverse V2 it can use the two pipes that TBL cannot.
#include "asm/common/function.inc"
#include "asm/common/registers.inc"

    output .req x0
    input .req x1
    count .req x2
    table .req x3
    byte .req w4

.macro look_up_streams
    each ldr index_q, [input], #16
    each tbl found.16b, {v16.16b - v19.16b}, index.16b
    each sub index.16b, index.16b, quarter.16b
    each tbl more.16b, {v20.16b - v23.16b}, index.16b
    each sub index.16b, index.16b, quarter.16b
    each tbx found.16b, {v24.16b - v27.16b}, index.16b
    each sub index.16b, index.16b, quarter.16b
    each tbx more.16b, {v28.16b - v31.16b}, index.16b
    each orr found.16b, found.16b, more.16b
    each str found_q, [output], #16
.endm

function lookup_asimd
    registers 2, "index, found, more", "quarter"
    cmp count, #16
    jump b.lo, bytes
    mov x4, table
    ld1 {v16.16b - v19.16b}, [x4], #64
    ld1 {v20.16b - v23.16b}, [x4], #64
    ld1 {v24.16b - v27.16b}, [x4], #64
    ld1 {v28.16b - v31.16b}, [x4]
    movi quarter.16b, #64
    subs count, count, #32
    jump b.lo, tail
    label hot_loop
    look_up_streams
    subs count, count, #32
    jump b.hs, hot_loop
    label tail
    jump tbz, bytes, count, #4
    use_streams 0, 1
    look_up_streams
    label bytes
    ands count, count, #15
    jump b.eq, done
    label next_byte
    ldrb byte, [input], #1
    ldrb byte, [table, byte, uxtw]
    strb byte, [output], #1
    subs count, count, #1
    jump b.ne, next_byte
    label done
    ret
    end_registers
end_function
