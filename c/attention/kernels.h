/* The kernels that attention is made of. Each sums in an order that does not depend on `rows`, and
 * a weight of 0 on a finite value changes no sum: that keeps a row's bits its own. */
#ifndef A64K_ATTENTION_KERNELS_H
#define A64K_ATTENTION_KERNELS_H

#include "asm/attention/arguments.h"
#include "c/types.h"

/* Writes factor * q as one row of a packed block of `rows`, in which 16 bytes of each row follow
 * one another. Returns false if the packed type cannot hold it. */
typedef bool a64k_pack_kernel(void *packed, size_t rows, const float *q, size_t chunks,
                              float factor);

/* scores[row * A64K_SCORE_COLUMNS + key] = factor * (that row of `packed`) . (that key).
 * Both products prefetch what lies `ahead` bytes past each key or value. */
typedef void a64k_scores_kernel(float *scores, const void *packed, size_t rows, const char *k,
                                ptrdiff_t k_step, size_t keys, size_t chunks, ptrdiff_t ahead,
                                float factor);

/* Each row of `sums` is multiplied by its tile->rescale, and gains the weighted values of
 * tile->runs. No other value is read. */
typedef void a64k_values_kernel(float *sums, ptrdiff_t sums_step, size_t rows,
                                const a64k_score_tile *tile, const char *v, ptrdiff_t v_step,
                                size_t chunks, ptrdiff_t ahead);

typedef bool a64k_nan_kernel(const float *x, size_t chunks);

typedef struct {
    a64k_pack_kernel *pack;
    a64k_scores_kernel *scores;
    a64k_values_kernel *values;
    a64k_nan_kernel *has_nan;
    a64k_type operand_type; /* of packed queries and of weights */
} a64k_products;

/* Indexed by the type of k and v. */
extern A64K_HIDDEN const a64k_products a64k_products_portable[A64K_FLOAT_TYPE_COUNT];
extern A64K_HIDDEN const a64k_products a64k_products_asimd[A64K_FLOAT_TYPE_COUNT];
extern A64K_HIDDEN const a64k_products a64k_products_fhm;

/* The mask kernels take contiguous groups of this many keys. */
enum { A64K_MASK_GROUP = 16 };

typedef struct {
    uint64_t hidden; /* a bit for each key whose mask is -inf */
    uint64_t biased; /* not 0 if any other key's mask is not +0 */
} a64k_mask_scan;

/* Of 1 to 4 groups. */
typedef a64k_mask_scan a64k_scan_kernel(const char *mask, size_t groups);

/* scores += slope * mask. An infinity in the mask gives NaN, whatever the slope's sign. */
typedef void a64k_bias_kernel(float *scores, const char *mask, size_t groups, float slope);

#endif
