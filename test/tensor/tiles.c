/* a64k_copy_panel, which picks among many kernels by shape and layout. */
#include "c/tensor/panel.h"
#include "test/tensor/views.h"

#include <string.h>

static a64k_panel plane_of(const a64k_tensor *view) {
    const ptrdiff_t unused = 4096; /* a stride of an extent of 1 may be too large to multiply */
    return (a64k_panel){view->data, view->shape[0] > 1 ? view->stride[0] : unused,
                        view->shape[1] > 1 ? view->stride[1] : unused, view->type};
}

START_TEST(every_layout_is_copied_and_nothing_else_written) {
    static const a64k_type types[] = {A64K_F32, A64K_F16, A64K_U8};
    static char want[MAX_ELEMENTS * sizeof(float)];
    static char got[sizeof want];
    const guarded_region source = guarded_map(ARENA_BYTES);
    const guarded_region target = guarded_map(ARENA_BYTES);
    for (uint64_t seed = 0; seed < 12000; seed++) {
        random_state random = {seed};
        const a64k_type type = types[seed % A64K_COUNT(types)];
        const size_t narrow = seed / A64K_COUNT(types) % 2;
        shape extents = {.rank = 2};
        extents.extent[narrow] = 1 + random_below(&random, one_in(&random, 2) ? 4 : 18);
        extents.extent[1 - narrow] = 1 + random_below(&random, one_in(&random, 5) ? 150 : 20);
        const placed_view to = random_view(&random, target, type, extents, FOR_OUTPUT, NULL);
        const placed_view from = random_view(&random, source, type, extents, FOR_INPUT, NULL);
        random_bytes(&random, from.start, from.bytes);
        const size_t count = element_count(&to.tensor);
        for (size_t i = 0; i < count; i++)
            memcpy(want + i * size_of(type), element_at(&from.tensor, &to.tensor, i),
                   size_of(type));

        const a64k_panel planes[] = {plane_of(&to.tensor), plane_of(&from.tensor)};
#if A64K_WITH_ASM
        if (seed % 8 == 0) {
            const abi_report report =
                ABI_CALL(a64k_copy_panel, (uintptr_t)&planes[0], (uintptr_t)&planes[1],
                         extents.extent[0], extents.extent[1]);
            expect(!report.broken && report.stack_bytes < 256, "seed %ju", (uintmax_t)seed);
        }
#endif
        a64k_copy_panel(&planes[0], &planes[1], extents.extent[0], extents.extent[1]);
        take_elements(got, &to.tensor);
        expect(memcmp(got, want, count * size_of(type)) == 0 && is_unwritten(to), "seed %ju",
               (uintmax_t)seed);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_layout_is_copied_and_nothing_else_written);
}
