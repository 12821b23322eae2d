/* Makes and reads two-dimensional operands. A case's work owns their memory. */
#ifndef BENCH_OPERANDS_H
#define BENCH_OPERANDS_H

#include "work.h"

/* Generated data repeats after this many elements, a prime, because the model traces every
 * instruction that fills it. */
enum { PERIOD = 1021 };

#define QUANTUM 0.0625F /* the value of one step of an 8-bit input */

static inline bool bench_is_8_bit(a64k_type type) {
    return type == A64K_S8 || type == A64K_U8;
}

size_t bench_size_of(a64k_type type);

void *bench_allocate(bench_work *work, size_t bytes);

/* Fills `size` bytes with copies of their first `period`. */
void bench_repeat(void *bytes, size_t period, size_t size);

/* Storage is by columns (TRANSPOSED), by rows with every other element unused (STRIDED), or
 * otherwise by rows. */
a64k_tensor bench_operand(bench_work *work, a64k_type type, size_t rows, size_t cols,
                          bench_layout storage);

/* An operand by rows, uniform between low and high. */
a64k_tensor bench_uniform_operand(bench_work *work, a64k_type type, size_t rows, size_t cols,
                                  double low, double high);

void bench_fill_uniform(bench_work *work, const a64k_tensor *tensor, double low, double high);
void bench_fill(bench_work *work, const a64k_tensor *tensor, const bench_values *values);

/* Sets up y and x in the case's shape, and fills x. */
void bench_set_up_y_and_x(bench_work *work, const bench_values *values, bench_layout storage);

/* Writes -inf from `first_col` to the end of the row. */
void bench_hide_from(const a64k_tensor *tensor, size_t row, size_t first_col);

/* Hides the end of each row: half of the first row, and less of each later one. */
void bench_hide_row_ends(const a64k_tensor *tensor);

/* An element, broadcast. */
double bench_element(const a64k_tensor *tensor, size_t row, size_t col);

#endif
