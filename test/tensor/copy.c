/* a64k_copy and a64k_parametric on views of every layout and mix of types. */
#include "test/tensor/calls.h"

#include <math.h>

typedef struct {
    placed_view y;
    a64k_tensor x;
    size_t count, parts;
} views;

static views random_views(random_state *random) {
    const shape full = random_shape(random, 0, one_in(random, 6) ? MAX_ELEMENTS : 700);
    const a64k_type type = random_below(random, FLOAT_TYPES);
    views v = {.y = random_view(random, arenas[1], type, full, FOR_OUTPUT, NULL)};
    const a64k_type own_type = one_in(random, 2) ? type : random_below(random, FLOAT_TYPES);
    const shape own = one_in(random, 3) ? random_broadcast(random, full) : full;
    v.x = one_in(random, 10)
              ? v.y.tensor
              : random_view(random, arenas[0], own_type, own, FOR_INPUT, &v.y.tensor).tensor;
    v.count = element_count(&v.y.tensor);
    v.parts = random_part_count(random);
    return v;
}

static uint32_t before[MAX_ELEMENTS];
static uint32_t after[MAX_ELEMENTS];

static void remember_input(const views *v) {
    for (size_t i = 0; i < v->count; i++)
        store_bits(v->x.type, before, i,
                   load_bits(v->x.type, element_at(&v->x, &v->y.tensor, i), 0));
}

static void take_output(const views *v, uint64_t seed) {
    take_elements(after, &v->y.tensor);
    expect(is_unwritten(v->y), "seed %ju: wrote between the elements", (uintmax_t)seed);
}

/* Random bits include signalling NaNs, which arithmetic would change. */
START_TEST(a_copy_keeps_the_bits_or_rounds_once) {
    uint64_t seed = 0;
    FOR_EACH_FEATURE_SUBSET(features, A64K_CPU_BF16 | A64K_CPU_SVE) {
        for (int call = 0; call < 120; call++) {
            random_state random = {++seed};
            const views v = random_views(&random);
            const a64k_type to = v.y.tensor.type;
            for (size_t i = 0; i < element_count(&v.x); i++)
                store_bits(v.x.type, element_at(&v.x, &v.x, i), 0, (uint32_t)random_bits(&random));
            remember_input(&v);
            for (a64k_part part = {v.parts, v.parts}; part.index-- > 0;)
                expect(a64k_copy(&v.y.tensor, &v.x, part) == A64K_OK, "seed %ju is refused",
                       (uintmax_t)seed);
            take_output(&v, seed);
            for (size_t i = 0; i < v.count; i++)
                expect(to == v.x.type ? load_bits(to, after, i) == load_bits(to, before, i)
                                      : rounding_error(to, load_value(to, after, i),
                                                       load_value(v.x.type, before, i)) <= 1,
                       "seed %ju: element %zu is wrong", (uintmax_t)seed, i);
        }
    }
}

static float parametric(a64k_parametric_op op, float x, float alpha, float beta) {
    if (op == A64K_OP_AFFINE)
        return fmaf(alpha, x, beta);
    if (op == A64K_OP_CLAMP)
        return x < alpha ? alpha : x > beta ? beta : x;
    return x > 0 ? x : alpha * x;
}

/* ggml's SCALE node has both: with a scale of 3 and a bias of 1, 2 becomes 7. */
START_TEST(parameters_come_in_order) {
    float value = 2;
    const a64k_tensor view = a64k_dense(&value, A64K_F32, 0, NULL);
    ck_assert_int_eq(a64k_parametric(A64K_OP_AFFINE, &view, &view, 3, 1, A64K_WHOLE), A64K_OK);
    ck_assert_float_eq(value, 7);
}

START_TEST(parameters_reach_every_route) {
    uint64_t seed = 0;
    FOR_EACH_FEATURE_SUBSET(features, A64K_CPU_FP16 | A64K_CPU_SVE) {
        for (int call = 0; call < 80; call++) {
            random_state random = {++seed};
            const views v = random_views(&random);
            const a64k_type to = v.y.tensor.type;
            const a64k_parametric_op op = A64K_OP_AFFINE + call % 3;
            const float alpha = -0.75F * (float)(1 + random_below(&random, 4));
            const float beta = 0.5F * (float)(1 + random_below(&random, 9));
            fill_input(&random, &v.x);
            remember_input(&v);
            for (a64k_part part = {v.parts, v.parts}; part.index-- > 0;)
                expect(a64k_parametric(op, &v.y.tensor, &v.x, alpha, beta, part) == A64K_OK,
                       "seed %ju is refused", (uintmax_t)seed);
            take_output(&v, seed);
            for (size_t i = 0; i < v.count; i++) {
                const float want =
                    parametric(op, (float)load_value(v.x.type, before, i), alpha, beta);
                expect(rounding_error(to, load_value(to, after, i), want) <= 1,
                       "seed %ju: element %zu is wrong", (uintmax_t)seed, i);
            }
        }
    }
}

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, map_arenas, NULL);
    tcase_add_test(tests, a_copy_keeps_the_bits_or_rounds_once);
    tcase_add_test(tests, parameters_come_in_order);
    tcase_add_test(tests, parameters_reach_every_route);
}
