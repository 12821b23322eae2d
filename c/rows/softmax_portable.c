/* Softmax in portable C. */
#include "c/rows/softmax.h"

#if A64K_HOSTED
#include <math.h>

static void store(const a64k_softmax_job *job, size_t row, size_t column, float value) {
    void *element = a64k_panel_at(&job->y, row, column).data;
    if (a64k_is_float(job->y.type))
        a64k_store_float(job->y.type, element, 0, value);
    else
        *(uint8_t *)element = a64k_quantize(value, job->out_zero_point, job->y.type);
}

/* An infinity keeps its meaning whatever the factor's sign. */
A64K_INLINE double weighted(float value, float factor) {
    return factor == 1 || isinf(value) ? value : (double)factor * value;
}

static float logit(const a64k_softmax_job *job, size_t row, size_t column, float slope) {
    double sum = weighted(a64k_element(&job->x, row, column), job->scale);
    if (job->mask.data)
        sum += weighted(a64k_element(&job->mask, row, column % job->mask_columns), slope);
    return (float)sum;
}

static void softmax_row(const a64k_softmax_job *job, size_t row) {
    const float slope = job->slope.data ? a64k_element(&job->slope, row, 0) : 1;
    const float sink = job->sink.data ? a64k_element(&job->sink, row, 0) : -INFINITY;
    float max = sink;
    for (size_t i = 0; i < job->columns; i++) {
        const float x = logit(job, row, i, slope);
        max = x > max ? x : max; /* a NaN or +inf reaches the sum */
    }
    if (max == -INFINITY)
        max = 0;

    /* The maxima are counted apart, so that small terms are not lost beside them. */
    const bool keep_terms = !job->log && job->y.type == A64K_F32;
    double others = expf(sink - max), maxima = 0;
    for (size_t i = 0; i < job->columns; i++) {
        const float distance = logit(job, row, i, slope) - max, term = expf(distance);
        *(distance == 0 ? &maxima : &others) += term;
        if (keep_terms)
            store(job, row, i, term);
    }
    const double excess = maxima + others == 0 ? 0 : maxima - 1 + others;

    const double normaliser = job->log ? log1p(excess) : 1 / (1 + excess);
    for (size_t i = 0; i < job->columns; i++) {
        double y;
        if (job->log)
            y = (double)logit(job, row, i, slope) - max - normaliser;
        else
            y = normaliser * (keep_terms ? a64k_element(&job->y, row, i)
                                         : expf(logit(job, row, i, slope) - max));
        store(job, row, i, (float)(y * job->out_scale));
    }
}

void a64k_softmax_portable(const a64k_softmax_job *job) {
    for (size_t row = 0; row < job->rows; row++)
        softmax_row(job, row);
}

void a64k_dense_softmax_portable(void *y, const void *x, size_t rows, size_t columns,
                                 a64k_type type, bool log) {
    a64k_softmax_job job;
    a64k_start_job(&job, columns, log);
    job.rows = rows;
    job.y = a64k_packed_panel(y, type, columns);
    job.x = a64k_packed_panel((char *)x, type, columns);
    a64k_softmax_portable(&job);
}
#endif
