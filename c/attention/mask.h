/* Which keys of a tile a row sees, and what its mask adds to their scores. */
#ifndef A64K_ATTENTION_MASK_H
#define A64K_ATTENTION_MASK_H

#include "c/attention/kernels.h"

/* A bit for each key of a tile. */
typedef struct {
    uint64_t word[2];
} a64k_key_set;
_Static_assert(A64K_TILE_KEYS == 128, "a key set has two words");

A64K_INLINE uint64_t a64k_low_bits(size_t count) {
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

A64K_INLINE a64k_key_set a64k_first_keys(size_t count) {
    return (a64k_key_set){{a64k_low_bits(count), count > 64 ? a64k_low_bits(count - 64) : 0}};
}

/* These take `count` keys from `first` on, in the row of `mask` that starts at `row`. */

/* Takes the keys whose mask is -inf out of `visible`. Returns false only if it adds nothing
 * to the others. */
A64K_HIDDEN bool a64k_scan_mask(a64k_key_set *visible, const a64k_tensor *mask, const char *row,
                                size_t first, size_t count);

/* scores += slope * mask, but NaN where the mask is infinite. */
A64K_HIDDEN void a64k_add_mask(float *scores, float slope, const a64k_tensor *mask, const char *row,
                               size_t first, size_t count);

#endif
