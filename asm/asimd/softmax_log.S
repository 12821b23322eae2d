// The end of log-softmax's finish passes, on every core: s becomes log(1 + s), or 0 if it is
// negligible or negative. `array` has a float for each row, and room for a multiple of 16.
//
//     bool a64k_softmax_logarithms_asimd(const a64k_batch *batch, float *array);    always false
//
// With 1 + s = 2^k * (1 + f) and z = f / (2 + f), which is under 0.172 in magnitude, the logarithm is
// k * log(2) + 2 * atanh(z). f comes from s in one rounding, so a tiny s keeps all of its bits.
#include "asm/asimd/vector.inc"

#include "asm/rows/pass.inc"

    constant negligible, 1.88079096e-37 // 2^-122: more than clamped entries add up to
    constant root_two, 1.41421356
    integer_constant exponent_field, 0x7f800000
    constant one, 1.0
    constant log_two, 0.693147181
    constant atanh_series, 2.0, 0.666666667, 0.4, 0.292 // 2/7, and a little for the terms after it

.macro take_logarithms
    load_streams f32, s, stats
    each fetch b, negligible
    each fcmgt a.4s, b.4s, s.4s
    each bic s.16b, s.16b, a.16b
    each fetch k, root_two
    each vfma k, k, s
    each fetch b, exponent_field
    each and k.16b, k.16b, b.16b
    each fetch b, one
    each sub k.4s, k.4s, b.4s           // k * 2^23
    each sub a.4s, b.4s, k.4s           // 2^-k
    each vsub z, a, b
    each vfma z, a, s                   // f
    each fetch s, atanh_series
    each vadd a, z, s
    each vdiv z, z, a
    each scvtf k.4s, k.4s, #23
    each vmul square, z, z
    each fetch b, atanh_series, 3
    each fetch a, atanh_series, 2
    each vfma a, b, square
    each fetch b, atanh_series, 1
    each vfma b, a, square
    each vfma s, b, square
    each vmul s, s, z
    each fetch b, log_two
    each vfma s, k, b
    write_from_f32 f32, s, s, stats
.endm

begin_pass softmax_logarithms
    registers 4, "s, k, z, square, a, b"
    ldr rows, [batch, #BATCH_ROWS]
    address_of pool, pool
    mov w0, #0
label next
    cmp rows, #4
    jump b.ls, tail
    landmark hot_loop
    take_logarithms
    subs rows, rows, #16
    jump b.gt, next
    ret
label tail
    use_streams 0, 1
    take_logarithms
    ret
end_pass
