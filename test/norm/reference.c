#include "test/norm/reference.h"

#include "test/support/floats.h"

#include <math.h>

void call_norm(const norm_call *call, void *y, const void *x, size_t rows) {
    const void *weight = call->weight;
    const size_t columns = call->columns;
    const float epsilon = call->epsilon;
    if (call->type == A64K_F32 && call->centred)
        a64k_layer_norm_f32(y, x, weight, call->bias, rows, columns, epsilon);
    else if (call->type == A64K_F32)
        a64k_rms_norm_f32(y, x, weight, rows, columns, epsilon);
    else if (call->centred)
        (call->type == A64K_F16 ? a64k_layer_norm_f16 : a64k_layer_norm_bf16)(
            y, x, weight, call->bias, rows, columns, epsilon);
    else
        (call->type == A64K_F16 ? a64k_rms_norm_f16 : a64k_rms_norm_bf16)(y, x, weight, rows,
                                                                          columns, epsilon);
}

/* The mean of (x - origin) to a power of 1 or 2. */
static double moment(const norm_call *call, const void *x, double origin, int power) {
    double sum = 0;
    for (size_t i = 0; i < call->columns; i++) {
        const double deviation = load_value(call->type, x, i) - origin;
        sum += power == 1 ? deviation : deviation * deviation;
    }
    return sum / (double)call->columns;
}

double norm_row_error(const norm_call *call, const void *y, const void *x) {
    const a64k_type type = call->type;
    const double first = load_value(type, x, 0);
    const double mean = call->centred ? first + moment(call, x, first, 1) : 0;
    const double deviation = sqrt(moment(call, x, mean, 2) + call->epsilon);
    double worst = 0;
    for (size_t i = 0; i < call->columns; i++) {
        const double weight = call->weight ? load_value(type, call->weight, i) : 1;
        const double z = (load_value(type, x, i) - mean) / deviation;
        const double want = z * weight + (call->bias ? load_value(type, call->bias, i) : 0);
        const double got = load_value(type, y, i);
        if (isnan(want) != isnan(got))
            return INFINITY;
        const double bound =
            0x1p-19 * (fabs(z) + call->centred) * fabs(weight) + ulp_at(type, want);
        if (!isnan(want) && got != round_to(type, want))
            worst = fmax(worst, fabs(got - want) / bound);
    }
    return worst;
}
