/* Softmax from bytes to bytes, as a64k_softmax_s8 and a64k_softmax_u8 define it. */
#ifndef A64K_ROWS_BYTES_H
#define A64K_ROWS_BYTES_H

#include "c/tensor/panel.h"

/* Each panel is A64K_S8 or A64K_U8, with contiguous rows. Neither count is 0, and scale is above 0.
 * Before its rounding, a result keeps the bound of f32 softmax. Takes 2 KiB of stack. */
A64K_HIDDEN void a64k_softmax_bytes(const a64k_panel *y, const a64k_panel *x, size_t rows,
                                    size_t columns, float scale);

#endif
