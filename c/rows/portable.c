/* Softmax in portable C. */
#include "c/rows/kernels.h"

#if A64K_HOSTED
#include <math.h>

A64K_INLINE float load(const a64k_panel *plane, size_t row, size_t column) {
    const void *element = a64k_panel_at(plane, row, column).data;
    switch (plane->type) {
    case A64K_F16:
        return a64k_load_f16(*(const a64k_f16 *)element);
    case A64K_BF16:
        return a64k_load_bf16(*(const a64k_bf16 *)element);
    case A64K_S8:
        return *(const int8_t *)element;
    case A64K_U8:
        return *(const uint8_t *)element;
    default:
        return *(const float *)element;
    }
}

static double quantise(float value, int32_t zero_point, double least, double most) {
    return fmin(fmax((isnan(value) ? 0 : nearbyint((double)value)) + zero_point, least), most);
}

A64K_INLINE void store(const a64k_softmax_job *panel, size_t row, size_t column, float value) {
    void *element = a64k_panel_at(&panel->y, row, column).data;
    switch (panel->y.type) {
    case A64K_F16:
        *(a64k_f16 *)element = a64k_narrow_f16(value);
        break;
    case A64K_BF16:
        *(a64k_bf16 *)element = a64k_narrow_bf16(value);
        break;
    case A64K_S8:
        *(int8_t *)element = (int8_t)quantise(value, panel->out_zero_point, INT8_MIN, INT8_MAX);
        break;
    case A64K_U8:
        *(uint8_t *)element = (uint8_t)quantise(value, panel->out_zero_point, 0, UINT8_MAX);
        break;
    default:
        *(float *)element = value;
    }
}

/* An infinity keeps its meaning whatever the factor's sign. */
A64K_INLINE double weighted(float value, float factor) {
    return factor == 1 || isinf(value) ? value : (double)factor * value;
}

A64K_INLINE float logit(const a64k_softmax_job *panel, size_t row, size_t column, float slope) {
    double sum = weighted(load(&panel->x, row, column), panel->scale);
    if (panel->mask.data)
        sum += weighted(load(&panel->mask, row, column % panel->mask_columns), slope);
    return (float)sum;
}

A64K_INLINE void softmax_row(const a64k_softmax_job *panel, size_t row) {
    const float slope = panel->slope.data ? load(&panel->slope, row, 0) : 1;
    const float sink = panel->sink.data ? load(&panel->sink, row, 0) : -INFINITY;
    float max = sink;
    for (size_t i = 0; i < panel->columns; i++) {
        const float x = logit(panel, row, i, slope);
        max = x > max ? x : max; /* a NaN or +inf reaches the sum */
    }
    if (max == -INFINITY)
        max = 0;

    const bool keep_terms = !panel->log && panel->y.type == A64K_F32;
    double sum = expf(sink - max);
    for (size_t i = 0; i < panel->columns; i++) {
        const float term = expf(logit(panel, row, i, slope) - max);
        sum += term;
        if (keep_terms)
            store(panel, row, i, term);
    }
    if (sum == 0)
        sum = 1;

    const double normaliser = panel->log ? log(sum) : 1 / sum;
    for (size_t i = 0; i < panel->columns; i++) {
        double y;
        if (panel->log)
            y = (double)logit(panel, row, i, slope) - max - normaliser;
        else
            y = normaliser *
                (keep_terms ? load(&panel->y, row, i) : expf(logit(panel, row, i, slope) - max));
        store(panel, row, i, (float)(y * panel->out_scale));
    }
}

void a64k_softmax_panel_portable(const a64k_softmax_job *panel) {
    for (size_t row = 0; row < panel->rows; row++)
        softmax_row(panel, row);
}

#define DENSE(name, type, TYPE, log)                                                               \
    void a64k_##name##_portable A64K_SOFTMAX_PARAMETERS(type) {                                    \
        const a64k_softmax_job panel = a64k_dense_panel(y, x, rows, cols, TYPE, log);              \
        for (size_t row = 0; row < rows; row++)                                                    \
            softmax_row(&panel, row);                                                              \
    }
A64K_DENSE_SOFTMAXES(DENSE)
#endif
