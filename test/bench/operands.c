#include "operands.h"

#include "exit.h"
#include "test/support/floats.h"

#include <math.h>
#include <string.h>

enum { CACHE_LINE = 64 };

size_t bench_size_of(a64k_type type) {
    return bench_is_8_bit(type) ? 1 : float_formats[type].size;
}

/* A line of zeros follows, because peers may run a vector past the end. */
void *bench_allocate(bench_work *work, size_t bytes) {
    char *block = allocated(aligned_alloc(CACHE_LINE, (bytes / CACHE_LINE + 2) * CACHE_LINE));
    memset(block + bytes, 0, CACHE_LINE);
    work->blocks[work->block_count++] = block;
    return block;
}

void bench_repeat(void *bytes, size_t period, size_t size) {
    for (size_t done = period; done < size; done *= 2)
        memcpy((char *)bytes + done, bytes, done < size - done ? done : size - done);
}

static void *address_of(const a64k_tensor *tensor, size_t row, size_t col) {
    return (char *)tensor->data + (ptrdiff_t)(row % tensor->shape[0]) * tensor->stride[0] +
           (ptrdiff_t)(col % tensor->shape[1]) * tensor->stride[1];
}

double bench_element(const a64k_tensor *tensor, size_t row, size_t col) {
    const void *element = address_of(tensor, row, col);
    if (bench_is_8_bit(tensor->type))
        return tensor->type == A64K_S8 ? *(const int8_t *)element : *(const uint8_t *)element;
    return load_value(tensor->type, element, 0);
}

static void store(a64k_type type, void *element, double value) {
    if (bench_is_8_bit(type)) {
        const int steps = (int)fmax(INT8_MIN, fmin(INT8_MAX, value / QUANTUM));
        *(uint8_t *)element = (uint8_t)(type == A64K_U8 ? steps - INT8_MIN : steps);
    } else {
        store_value(type, element, 0, value);
    }
}

a64k_tensor bench_operand(bench_work *work, a64k_type type, size_t rows, size_t cols,
                          bench_layout storage) {
    const size_t size = bench_size_of(type);
    const size_t step = storage == STRIDED ? 2 * size : size;
    a64k_tensor tensor = {bench_allocate(work, rows * cols * step), type, 2, .shape = {rows, cols}};
    tensor.stride[0] = (ptrdiff_t)(storage == TRANSPOSED ? step : cols * step);
    tensor.stride[1] = (ptrdiff_t)(storage == TRANSPOSED ? rows * step : step);
    work->bytes += rows * cols * size;
    return tensor;
}

static size_t step_of(const a64k_tensor *tensor) {
    return (size_t)(tensor->stride[0] < tensor->stride[1] ? tensor->stride[0] : tensor->stride[1]);
}

void bench_fill_uniform(bench_work *work, const a64k_tensor *tensor, double low, double high) {
    const double largest = tensor->type == A64K_F16 ? float_formats[A64K_F16].max_finite : INFINITY;
    low = fmax(-largest, fmin(low, largest));
    high = fmin(high, largest);
    const size_t count = tensor->shape[0] * tensor->shape[1];
    const size_t step = step_of(tensor);
    const size_t period = low == high ? 1 : PERIOD;
    for (size_t i = 0; i < count && i < period; i++)
        store(tensor->type, (char *)tensor->data + i * step,
              random_between(&work->random, low, high));
    bench_repeat(tensor->data, period * step, count * step);
}

a64k_tensor bench_uniform_operand(bench_work *work, a64k_type type, size_t rows, size_t cols,
                                  double low, double high) {
    const a64k_tensor tensor = bench_operand(work, type, rows, cols, DENSE);
    bench_fill_uniform(work, &tensor, low, high);
    return tensor;
}

void bench_hide_from(const a64k_tensor *tensor, size_t row, size_t first_col) {
    for (size_t col = first_col; col < tensor->shape[1]; col++)
        store(tensor->type, address_of(tensor, row, col), -INFINITY);
}

void bench_hide_row_ends(const a64k_tensor *tensor) {
    const size_t rows = tensor->shape[0];
    const size_t cols = tensor->shape[1];
    for (size_t row = 0; row < rows; row++)
        bench_hide_from(tensor, row, cols - cols / 2 * (rows - row) / rows);
}

void bench_fill(bench_work *work, const a64k_tensor *tensor, const bench_values *values) {
    const size_t cols = tensor->shape[1];
    if (values->file) {
        for (size_t i = 0; i < tensor->shape[0] * cols; i++)
            store(tensor->type, address_of(tensor, i / cols, i % cols),
                  ((const float *)values->file)[i]);
        return;
    }
    const int op = work->kernel->op;
    const bool magnitudes =
        work->kernel->family == UNARY && (op == A64K_OP_LOG || op == A64K_OP_SQRT);
    const double centre = magnitudes ? fabsf(values->centre) : values->centre;
    const double low = centre - values->radius;
    bench_fill_uniform(work, tensor, magnitudes ? fmax(low, 0) : low, centre + values->radius);
    if (values->masked)
        bench_hide_row_ends(tensor);
}

void bench_set_up_y_and_x(bench_work *work, const bench_values *values, bench_layout storage) {
    const bench_shape shape = work->shape;
    work->y = bench_operand(work, work->kernel->out, shape.rows, shape.cols, storage);
    work->x = bench_operand(work, work->kernel->in, shape.rows, shape.cols, storage);
    bench_fill(work, &work->x, values);
}
