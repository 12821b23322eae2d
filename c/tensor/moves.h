/* The kernels of asm/tile/, whose files give their contracts. */
#ifndef A64K_TENSOR_MOVES_H
#define A64K_TENSOR_MOVES_H

#include "c/internal.h"

typedef void a64k_mover(char *to, const char *from, size_t rows, size_t columns, ptrdiff_t to_step,
                        ptrdiff_t from_step);

A64K_HIDDEN a64k_mover a64k_copy_rows, a64k_fill_rows_1, a64k_fill_rows_2, a64k_fill_rows_4;
A64K_HIDDEN a64k_mover a64k_reverse_rows_1, a64k_reverse_rows_2, a64k_reverse_rows_4;
A64K_HIDDEN a64k_mover a64k_transpose_4x4_4, a64k_transpose_8x8_2, a64k_transpose_4x4_2,
    a64k_transpose_8x8_1;
A64K_HIDDEN a64k_mover a64k_interleave_2_4, a64k_interleave_3_4, a64k_interleave_2_2,
    a64k_interleave_3_2;
A64K_HIDDEN a64k_mover a64k_deinterleave_2_4, a64k_deinterleave_3_4, a64k_deinterleave_2_2,
    a64k_deinterleave_3_2;

typedef void a64k_element_mover(char *to, const char *from, size_t rows, size_t columns,
                                ptrdiff_t to_step, ptrdiff_t from_step, ptrdiff_t to_column_step,
                                ptrdiff_t from_column_step);

A64K_HIDDEN a64k_element_mover a64k_gather_1, a64k_gather_2, a64k_gather_4;
A64K_HIDDEN a64k_element_mover a64k_scatter_1, a64k_scatter_2, a64k_scatter_4;

#endif
