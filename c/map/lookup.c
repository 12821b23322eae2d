/* Any function of 8-bit data, as a table. */
#include "c/dispatch.h"
#include "c/types.h"

typedef void lookup_kernel(void *y, const void *x, size_t n, const uint8_t table[256]);
A64K_DECLARE_VARIANTS(lookup_kernel, a64k_lookup)

#if A64K_HOSTED
void a64k_lookup_portable(void *y, const void *x, size_t n, const uint8_t table[256]) {
    for (size_t i = 0; i < n; i++)
        ((uint8_t *)y)[i] = table[((const uint8_t *)x)[i]];
}
#endif

void a64k_lookup(void *y, const void *x, size_t n, const uint8_t table[256]) {
    (A64K_BASELINE(a64k_lookup))(y, x, n, table);
}

a64k_status a64k_make_table(uint8_t table[256], void (*function)(float *, const float *, size_t),
                            a64k_type type, a64k_quantization in, a64k_quantization out) {
    if (!table || !function || !a64k_is_positive(in.scale) || !a64k_is_positive(out.scale))
        return A64K_ERROR_ARGUMENT;
    if (type != A64K_S8 && type != A64K_U8)
        return A64K_ERROR_TYPE;
    const int least = type == A64K_S8 ? INT8_MIN : 0;
    float x[256];
    float y[256];
    for (int i = 0; i < 256; i++)
        x[i] = (float)(in.scale * ((double)(least + i) - in.zero_point));
    function(y, x, 256);
    for (int i = 0; i < 256; i++)
        table[(uint8_t)(least + i)] = a64k_quantize((double)y[i] / out.scale, out.zero_point, type);
    return A64K_OK;
}
