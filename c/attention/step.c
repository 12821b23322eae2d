/* Softmax a piece at a time. */
#include "c/attention/step.h"

void a64k_softmax_step_f32(float *p, float *rescale, a64k_softmax_state *state, const float *x,
                           size_t rows, size_t cols, float scale) {
    if (cols == 0) {
        for (size_t row = 0; rescale && row < rows; row++)
            rescale[row] = 1;
        return;
    }
    if (!(scale >= 0x1p-60F && scale <= 0x1p60F)) {
        /* As in a64k_softmax, an infinity keeps its meaning whatever the scale. */
        for (size_t i = 0; i < rows * cols; i++)
            p[i] = __builtin_isinf(x[i]) ? x[i] : x[i] * scale;
        x = p;
        scale = 1;
    }
    a64k_step_kernel *const step = A64K_BEST_f32(a64k_softmax_step_f32);
    for (size_t row = 0; row < rows; row += A64K_STEP_ROWS)
        step(state + row, rescale + row, p + row * cols, (ptrdiff_t)(cols * sizeof *x),
             x + row * cols, a64k_min(rows - row, A64K_STEP_ROWS), cols, scale);
}
