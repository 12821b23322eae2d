/* RMS norm and layer norm. A batch of rows is reduced to its moments, those are finished, and the
 * rows are rewritten. One that f32 cannot serve is done in double, as portable C does them all. */
#include "asm/rows/norm.h"
#include "c/dispatch.h"

A64K_INLINE double square_root(double x) {
#if A64K_WITH_ASM /* the builtin would call the C library for the sake of errno */
    __asm__("fsqrt %d0, %d0" : "+w"(x));
    return x;
#else
    return __builtin_sqrt(x);
#endif
}

static void normalise_in_double(const a64k_norm_batch *batch, size_t row, float epsilon,
                                bool centred) {
    const a64k_batch *rows = &batch->rows;
    const a64k_type type = rows->from.type;
    const char *x = a64k_panel_at(&rows->from, row, 0).data;
    char *y = a64k_panel_at(&rows->to, row, 0).data;
    double sum = 0;
    for (size_t i = 0; centred && i < rows->columns; i++)
        sum += a64k_load_float(type, x, i);
    const double mean = sum / (double)rows->columns;
    double squares = 0;
    for (size_t i = 0; i < rows->columns; i++) {
        const double deviation = a64k_load_float(type, x, i) - mean;
        squares += deviation * deviation;
    }
    const double factor = 1 / square_root(squares / (double)rows->columns + epsilon);
    for (size_t i = 0; i < rows->columns; i++) {
        double result = (a64k_load_float(type, x, i) - mean) * factor;
        if (rows->other.data)
            result *= a64k_load_float(type, rows->other.data, i);
        if (batch->bias)
            result += a64k_load_float(type, batch->bias, i);
        a64k_store_float(type, y, i, (float)result);
    }
}

typedef void norm_pass(const a64k_norm_batch *batch, a64k_moments *moments);
typedef uint32_t finishing_step(a64k_moments *moments, size_t rows, float share, float epsilon);

/* The passes of one call. */
typedef struct {
    norm_pass *reduce;
    norm_pass *reduce_again; /* about the mean, for layer norm */
    norm_pass *rewrite;
} norm_passes;

#if A64K_WITH_ASM
A64K_HIDDEN finishing_step a64k_norm_finish_rms_asimd, a64k_norm_finish_layer_asimd;

#define DECLARE_PASSES(name, type)                                                                 \
    A64K_HIDDEN norm_pass a64k_norm_##name##_##type##_asimd, a64k_norm_##name##_##type##_sve;
#define DECLARE(name)                                                                              \
    A64K_FLOAT_TYPES(DECLARE_PASSES, name) A64K_HIDDEN norm_pass a64k_norm_##name##_fhm_asimd;
DECLARE(squares)
DECLARE(moments)
DECLARE(central_moments)
DECLARE(scale)
DECLARE(standardise)
DECLARE(standardise_bias)

/* Reduces again, about their means, the rows whose means were too large. Returns those that are
 * still unserved. The others keep their results, so that no row's bits depend on its batch. */
static uint32_t recentre(norm_pass *reduce, const a64k_norm_batch *batch, a64k_moments *moments,
                         uint32_t unserved, float share, float epsilon) {
    _Alignas(16) a64k_moments again;
    for (uint32_t left = unserved, row = 0; row < batch->rows.rows; row++, left >>= 1)
        again.centre[row] = left & 1 ? moments->centre[row] : 0;
    reduce(batch, &again);
    const uint32_t still = a64k_norm_finish_layer_asimd(&again, batch->rows.rows, share, epsilon);
    for (uint32_t left = unserved; left; left &= left - 1) {
        const int row = __builtin_ctz(left);
        moments->centre[row] = again.centre[row];
        moments->factor[row] = again.factor[row];
    }
    return unserved & still;
}

/* Rewrites a batch a row at a time, moving each row's results to the first lane. */
static void rewrite_singly(norm_pass *rewrite, a64k_norm_batch *batch, a64k_moments *moments,
                           uint32_t unserved, float epsilon, bool centred) {
    const size_t rows = batch->rows.rows;
    batch->rows.rows = 1;
    for (size_t row = 0; row < rows; row++) {
        if (unserved >> row & 1) {
            normalise_in_double(batch, 0, epsilon, centred);
        } else {
            moments->centre[0] = centred ? moments->centre[row] : 0;
            moments->factor[0] = moments->factor[row];
            rewrite(batch, moments);
        }
        batch->rows.to.data += batch->rows.to.row_step;
        batch->rows.from.data += batch->rows.from.row_step;
    }
}

A64K_INLINE void normalise_batches(norm_passes passes, a64k_norm_batch *batch, float epsilon,
                                   bool centred) {
    enum { BATCH_ELEMENTS = 4096 }; /* in the L1 cache, with their results */
    const size_t rows = batch->rows.rows;
    const size_t columns = batch->rows.columns;
    const float share = 1 / (float)columns;
    size_t per_batch = A64K_NORM_ROWS;
    while (rows > 1 && per_batch > 1 && per_batch * columns > BATCH_ELEMENTS)
        per_batch /= 2;
    const a64k_panel y = batch->rows.to;
    const a64k_panel x = batch->rows.from;
    _Alignas(16) a64k_moments moments;
    for (size_t row = 0; row < rows; row += per_batch) {
        const size_t count = a64k_min(per_batch, rows - row);
        batch->rows.to.data = a64k_panel_at(&y, row, 0).data;
        batch->rows.from.data = a64k_panel_at(&x, row, 0).data;
        batch->rows.rows = count;
        passes.reduce(batch, &moments);
        finishing_step *finish =
            centred ? a64k_norm_finish_layer_asimd : a64k_norm_finish_rms_asimd;
        uint32_t unserved = finish(&moments, count, share, epsilon) & UINT32_MAX >> (32 - count);
        if (unserved && centred)
            unserved = recentre(passes.reduce_again, batch, &moments, unserved, share, epsilon);
        if (unserved)
            rewrite_singly(passes.rewrite, batch, &moments, unserved, epsilon, centred);
        else
            passes.rewrite(batch, &moments);
    }
}
#endif

/* With no passes, the rows are done in double. */
A64K_INLINE void normalise(norm_passes passes, a64k_type type, void *y, const void *x,
                           const void *weight, const void *bias, size_t rows, size_t columns,
                           float epsilon, bool centred) {
    if (rows == 0 || columns == 0)
        return;
    a64k_norm_batch batch;
    batch.rows.to = a64k_packed_panel(y, type, columns);
    batch.rows.from = a64k_packed_panel((char *)x, type, columns);
    batch.rows.other.data = (char *)weight;
    batch.rows.rows = rows;
    batch.rows.columns = columns;
    batch.bias = bias;
#if A64K_WITH_ASM
    if (passes.reduce) {
        normalise_batches(passes, &batch, epsilon, centred);
        return;
    }
#else
    (void)passes;
#endif
    for (size_t row = 0; row < rows; row++)
        normalise_in_double(&batch, row, epsilon, centred);
}

#define RMS_PASSES(type, form, isa)                                                                \
    ((norm_passes){a64k_norm_squares_##form##_##isa, NULL, a64k_norm_scale_##form##_##isa})
#define LAYER_PASSES(type, form, isa)                                                              \
    ((norm_passes){a64k_norm_moments_##form##_##isa, a64k_norm_central_moments_##type##_##isa,     \
                   bias ? a64k_norm_standardise_bias_##form##_##isa                                \
                        : a64k_norm_standardise_##form##_##isa})

#define BEST(PASSES, type)                                                                         \
    A64K_WITH_SVE_AND(0, PASSES(type, type, sve))                                                  \
    A64K_WITH(0, PASSES(type, type, asimd))(norm_passes) {                                         \
        NULL, NULL, NULL                                                                           \
    }
#define BEST_f32(PASSES) BEST(PASSES, f32)
#define BEST_f16(PASSES) A64K_WITH(A64K_CPU_FHM, PASSES(f16, fhm, asimd)) BEST(PASSES, f16)
#define BEST_bf16(PASSES) BEST(PASSES, bf16)

#define NORMS(type)                                                                                \
    void a64k_rms_norm_##type(a64k_##type *y, const a64k_##type *x, const a64k_##type *weight,     \
                              size_t rows, size_t cols, float epsilon) {                           \
        normalise(BEST_##type(RMS_PASSES), A64K_TYPE_##type, y, x, weight, NULL, rows, cols,       \
                  epsilon, false);                                                                 \
    }                                                                                              \
    void a64k_layer_norm_##type(a64k_##type *y, const a64k_##type *x, const a64k_##type *weight,   \
                                const a64k_##type *bias, size_t rows, size_t cols,                 \
                                float epsilon) {                                                   \
        normalise(BEST_##type(LAYER_PASSES), A64K_TYPE_##type, y, x, weight, bias, rows, cols,     \
                  epsilon, true);                                                                  \
    }

NORMS(f32)
NORMS(f16)
NORMS(bf16)
