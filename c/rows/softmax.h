/* What softmax's files share. docs/softmax.md explains the method and the routes. */
#ifndef A64K_ROWS_SOFTMAX_H
#define A64K_ROWS_SOFTMAX_H

#include "asm/rows/softmax.h"

/* Softmax over rows that lie a constant step apart in every operand. */
typedef struct {
    size_t rows, columns;   /* neither is 0 */
    a64k_panel y, x, mask;  /* an absent operand has null data */
    size_t mask_columns;    /* divides columns: the mask repeats along a row */
    a64k_panel slope, sink; /* one element per row */
    float scale, out_scale;
    int32_t out_zero_point;
    bool log;
} a64k_softmax_job;

/* Sets all but the rows, y and x, for a job with no options. */
A64K_INLINE void a64k_start_job(a64k_softmax_job *job, size_t columns, bool log) {
    job->columns = job->mask_columns = columns;
    job->mask.data = job->slope.data = job->sink.data = NULL;
    job->scale = job->out_scale = 1;
    job->out_zero_point = 0;
    job->log = log;
}

/* The job must be valid. Neither its number of rows nor its row steps change a row's bits. */
A64K_HIDDEN void a64k_run_softmax(const a64k_softmax_job *job);
A64K_HIDDEN void a64k_softmax_portable(const a64k_softmax_job *job);
A64K_HIDDEN void a64k_dense_softmax_portable(void *y, const void *x, size_t rows, size_t columns,
                                             a64k_type type, bool log);

A64K_INLINE float a64k_element(const a64k_panel *panel, size_t row, size_t column) {
    const void *element = a64k_panel_at(panel, row, column).data;
    if (a64k_is_float(panel->type))
        return a64k_load_float(panel->type, element, 0);
    return panel->type == A64K_S8 ? (float)*(const int8_t *)element : *(const uint8_t *)element;
}

A64K_INLINE bool a64k_is_one(float factor) {
    return a64k_to_bits(factor) == 0x3f800000;
}

/* ---- Passes: a64k_softmax_<name>_<instruction set>, which asm/rows/ describes ---- */

typedef void a64k_softmax_pass(const a64k_batch *batch, a64k_row_stats *stats);
typedef bool a64k_finish_pass(const a64k_batch *batch, a64k_row_stats *stats);
typedef bool a64k_one_row(float *y, const float *x, size_t columns);
typedef void a64k_weigh_pass(const a64k_batch *batch, const a64k_weights *weights);
typedef void a64k_emit_pass(const a64k_batch *batch, const a64k_output *output);

A64K_HIDDEN a64k_softmax_pass a64k_softmax_start_asimd, a64k_softmax_carry_asimd;

/* The passes that make up one function, in their order. */
typedef struct a64k_softmax_method {
    a64k_softmax_pass *maxima, *prepare, *terms;
    a64k_finish_pass *finish; /* true if `result` must not be overlapped */
    a64k_softmax_pass *result;

    a64k_softmax_pass *sinks; /* follows `prepare`, in the methods that a job with sinks may take */
    a64k_softmax_pass
        *overlapped_terms; /* optional: `terms` and the last batch's `result` in one */
    bool log;
    a64k_one_row *one_row; /* optional: a quicker way to the same bits, unless it returns false */

    /* Rows up to this long take an f32 method of their own. Half types are converted for it. */
    size_t longest_short_row;
    const struct a64k_softmax_method *short_rows;
    void (*widen)(float *y, const uint16_t *x, size_t n);
    void (*narrow)(uint16_t *y, const float *x, size_t n);
} a64k_softmax_method;

typedef struct {
    a64k_weigh_pass *weigh[A64K_TYPE_COUNT];
    a64k_weigh_pass *weigh_onto[2][A64K_FLOAT_TYPE_COUNT]; /* onto f32, then onto the same type */
    a64k_emit_pass *emit[A64K_TYPE_COUNT];
    /* With BF16. It gives a NaN the bits that a64k_f32_to_bf16 does on the direct route. */
    a64k_emit_pass *emit_native_bf16;
} a64k_staging_passes;

/* ---- The driver ---- */

/* For no options, and contiguous rows of the method's type. Short rows must follow one
 * another, but for those of f32 softmax. */
A64K_HIDDEN void a64k_softmax_direct(const a64k_softmax_method *method, size_t rows, size_t columns,
                                     char *y, ptrdiff_t y_step, const char *x, ptrdiff_t x_step);

/* How any other job is taken: which way its rows run, and where its logits and its results lie. */
typedef enum { A64K_ALONG_ROWS, A64K_SHORT_ROWS, A64K_OUTER_AXIS } a64k_route_kind;
typedef enum { A64K_IN_X, A64K_IN_Y, A64K_IN_TILE } a64k_place;
typedef struct {
    a64k_route_kind kind;
    a64k_place logits, results;
} a64k_route;

A64K_HIDDEN void a64k_softmax_staged(const a64k_softmax_job *job, const a64k_softmax_method *method,
                                     const a64k_staging_passes *passes, a64k_route route);

/* ---- Staging. A batch starts at the given row and column of the job. ---- */

enum { A64K_SPARE_FLOATS = 128 };

/* Its last three members point into the tile, or are null if they are not needed. */
typedef struct {
    const a64k_softmax_job *job;
    const a64k_staging_passes *passes;
    bool transposed;  /* the passes run down the columns, for an outer axis */
    float *slopes;    /* one for each row of the batch */
    float *spare;     /* what operands pass through when they are not contiguous */
    a64k_batch *part; /* what one call of a staging pass covers */
} a64k_stage;

/* Makes the logits in batch->from, and raises `maxima`, unless it is null, to each row's greatest.
 */
A64K_HIDDEN void a64k_load_logits(const a64k_stage *stage, const a64k_batch *batch, size_t row,
                                  size_t column, float *maxima);

/* Scales the f32 results in batch->to, converts them and stores them in y. */
A64K_HIDDEN void a64k_store_results(const a64k_stage *stage, const a64k_batch *batch, size_t row,
                                    size_t column);

#endif
