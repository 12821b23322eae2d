// The reduction of angles too large for three floats of pi (Payne and Hanek's method). It works a
// lane at a time in general registers, so one copy serves ASIMD and SVE.
//
// With x = m * 2^e, the bits of 1 / pi that are worth 2^(1-e) or more add only whole turns. The
// next 128, times m, give x / pi modulo 2 to 63 places. No float but 0 is within 2^-30 of a
// multiple of pi / 2, so that is enough for 24 good bits.
#pragma once

#include "asm/coefficients/sin.inc"

angle .req x5
angle_w .req w5
place .req x6
unplace .req x7
window_high .req x8
window_low .req x14
window_next .req x15
words .req x16
turn .req x17                           // 2^63 stands for pi

// The walk over a vector's lanes: next_angle reads one of `aside`, or jumps to `done`, and
// put_reduction copies c's first lane to that lane of x. ASIMD rotates both vectors instead.
#if WITH_SVE
lane .req p4

.macro first_angle
    recall huge_angle
    facge chosen.s, every/z, aside.s, k.s
    pfalse lane.b
.endm

.macro next_angle done
    pnext lane.s, chosen, lane.s
    b.eq \done
    lastb angle_w, lane, aside.s
.endm

.macro put_reduction
    mov x_0.s, lane/m, c_s
.endm
#else
lanes_left .req x4

.macro first_angle
    mov lanes_left, #4
.endm

.macro next_angle done
    subs lanes_left, lanes_left, #1
    b.lo \done
    ext aside.16b, aside.16b, aside.16b, #4
    ext x_0.16b, x_0.16b, x_0.16b, #4
    fmov angle_w, aside_s
.endm

.macro put_reduction
    mov x_0.s[0], c.s[0]
.endm
#endif

    define_constant pi_words, .quad, 8, PI_WORD, INVERSE_PI_WORDS, 0

// For each angle in `aside` that is finite and 2^18 or more in magnitude, sets that lane of x to
// the angle in [-pi/2, pi/2] whose sine is its sine or cosine. Overwrites c and `aside`.
.macro reduce_huge_angles function
    pooled pi_words, 1, aligned=1
    first_angle
L(lane\@):
    next_angle L(done\@)
    ubfx place, angle, #23, #8
    sub place, place, #127 + 18
    cmp place, #128 - 18
    b.hs L(lane\@)
    add place, place, #17               // e + 22: where the window starts in the words

    lsr words, place, #6
    add words, pool, words, lsl #3
    add words, words, #AT(pi_words, 1)
    ldp window_high, window_low, [words, #8]
    ldr window_next, [words, #24]
    mvn unplace, place
    shift_in window_high, window_low
    shift_in window_low, window_next

    and turn, angle, #0x7fffff
    orr turn, turn, #0x800000
    umulh window_low, window_low, turn
    madd turn, window_high, turn, window_low
    .ifc \function, cos
        mov place, #1 << 62
        add turn, turn, place
    .else
        tst angle, #1 << 31
        cneg turn, turn, ne
    .endif

    // Past a quarter turn either way, doubling overflows, and pi - turn has the same sine.
    adds turn, turn, turn
    cneg turn, turn, vs
    ldr place, [pool, #AT(pi_words, 1)]
    smulh turn, turn, place
    scvtf c_s, turn, #61
    put_reduction
    b L(lane\@)
L(done\@):
.endm

// Shifts `high` left by `place` modulo 64, filling it from `low`.
.macro shift_in high, low
    lsl \high, \high, place
    lsr turn, \low, #1
    lsr turn, turn, unplace
    orr \high, \high, turn
.endm
