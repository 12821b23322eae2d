#include "test/tensor/calls.h"

#include <math.h>
#include <string.h>

static a64k_status run_part(const call *c, const a64k_tensor *y, const a64k_tensor *input,
                            a64k_part part) {
#if A64K_WITH_ASM
    if (part.index == 0 && a64k_cpu_features())
        return checked_status(
            c->inputs == 1
                ? ABI_CALL(a64k_unary, c->op, (uintptr_t)y, (uintptr_t)input, 0, part.count)
                : ABI_CALL(a64k_binary, c->op, (uintptr_t)y, (uintptr_t)&input[0],
                           (uintptr_t)&input[1], 0, part.count));
#endif
    return c->inputs == 1 ? a64k_unary(c->op, y, input, part)
                          : a64k_binary(c->op, y, &input[0], &input[1], part);
}

static void run(const call *c, const a64k_tensor *y, const a64k_tensor *input, size_t parts) {
    for (a64k_part part = {parts, parts}; part.index-- > 0;) {
        const a64k_status status = run_part(c, y, input, part);
        expect(status == A64K_OK, "refused: %s", a64k_status_string(status));
    }
}

/* A mix of types may round the f32 result, which can differ from rounding the exact one. */
static double error_of(const call *c, double a, double b, double got) {
    const a64k_type type = c->y.tensor.type;
    const double exact = c->inputs == 1 ? unary_reference(c->op, a) : binary_reference(c->op, a, b);
    const double through_f32 = rounding_error(type, got, round_to(A64K_F32, exact));
    return fmin(through_f32, c->inputs == 1 ? unary_error(c->op, type, a, got)
                                            : binary_error(c->op, type, a, b, got));
}

void check_call(const call *c, size_t parts, uint64_t seed) {
    static uint32_t packed[2][MAX_ELEMENTS];
    static uint32_t got[MAX_ELEMENTS];
    static uint32_t dense[MAX_ELEMENTS];
    const a64k_tensor *y = &c->y.tensor;
    const size_t count = element_count(y);
    a64k_tensor dense_input[2];
    for (size_t k = 0; k < 2; k++) {
        const a64k_tensor *input = &c->input[k % c->inputs];
        const size_t size = size_of(input->type);
        for (size_t i = 0; i < count; i++)
            memcpy((char *)packed[k] + i * size, element_at(input, y, i), size);
        dense_input[k] = a64k_dense(packed[k], input->type, 1, &count);
    }
    const a64k_tensor dense_y = a64k_dense(dense, y->type, 1, &count);
    run(c, &dense_y, dense_input, 1);
    run(c, y, c->input, parts);
    take_elements(got, y);
    expect(is_unwritten(c->y), "seed %ju: wrote between the elements", (uintmax_t)seed);
    for (size_t i = 0; i < count; i++) {
        const double a = load_value(dense_input[0].type, packed[0], i);
        const double b = load_value(dense_input[1].type, packed[1], i);
        const double result = load_value(y->type, got, i);
        expect(error_of(c, a, b, result) <= 1 &&
                   load_bits(y->type, got, i) == load_bits(y->type, dense, i),
               "seed %ju, features %x: op %d of %a and %a gave %a at %zu, and %a when dense",
               (uintmax_t)seed, a64k_cpu_features(), c->op, a, b, result, i,
               load_value(y->type, dense, i));
    }
}

void fill_input(random_state *random, const a64k_tensor *input) {
    static const double specials[] = {0, -0.0, INFINITY, -INFINITY, NAN, 6e-8, 65504};
    fill_between(random, input, -8, 8);
    const size_t count = element_count(input);
    for (size_t i = random_below(random, 4 + count / 64); i > 2; i--)
        store_value(input->type, element_at(input, input, random_below(random, count)), 0,
                    specials[random_below(random, A64K_COUNT(specials))]);
}

size_t random_part_count(random_state *random) {
    return one_in(random, 2) ? 1 : 2 + random_below(random, one_in(random, 4) ? 60 : 4);
}
