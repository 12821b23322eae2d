/* The accuracy of every elementwise kernel, with flush-to-zero off and on. scripts/ulp goes
 * further. */
#include "test/dense/harness.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { HALF_VALUES = 1 << 16, CAPACITY = 1 << 20, RANDOM_INPUTS = 1 << 14 };

typedef struct {
    a64k_type type;
    void *values;
    size_t count;
} inputs;

static void add_bits(inputs *list, uint32_t bits) {
    store_bits(list->type, list->values, list->count++, bits);
}

/* The f32 values within `reach` steps of `value` and of its negative. */
static void add_around(inputs *list, double value, int reach) {
    for (int step = -reach; step <= reach; step++) {
        add_bits(list, bits_of_value(A64K_F32, value) + step);
        add_bits(list, bits_of_value(A64K_F32, -value) + step);
    }
}

static void add_multiples(inputs *list, double interval, double limit, int reach) {
    for (int multiple = 1; multiple * interval <= limit; multiple++)
        add_around(list, multiple * interval, reach);
}

/* Where an argument reduction moves to its next interval, or cancels the most. */
static void add_reduction_edges(inputs *list, a64k_unary_op op) {
    switch (op) {
    case A64K_OP_SIN:
    case A64K_OP_COS:
        add_multiples(list, M_PI_2, 1 << 12, 1);
        add_multiples(list, M_PI_2, 1 << 17, 0);
        add_around(list, 0x1.f37c8ap+95, 1); /* the f32 nearest to a multiple of pi / 2 */
        add_around(list, 0x1.f37c8ap+96, 1);
        break;
    case A64K_OP_EXP:
    case A64K_OP_TANH:
    case A64K_OP_SIGMOID:
    case A64K_OP_ELU:
    case A64K_OP_SILU:
    case A64K_OP_EXPM1:
    case A64K_OP_SOFTPLUS:
        add_multiples(list, M_LN2 / 4, 105, 4);
        add_multiples(list, M_LN2 / 128, 105, 0); /* FEXPA's table has 64 steps */
        break;
    case A64K_OP_GELU_QUICK:
        add_multiples(list, M_LN2 / 128 / 1.702, 60, 0);
        break;
    default:
        add_multiples(list, 1.0 / 256, 12, 1);
    }
}

/* Inputs that full sweeps have found at or past a bound, and that sampling misses. */
static const double hard_inputs[] = {
    0x1.c699e8p-1, 0.00609201193, 0.0546447933, 0.117698491, 0.285587192, 0.523158252, 0.814321876,
    0.882834136,   1.13514674,    1.37218142,   2,           3.45122123,  4.15506983,  8.36713886,
    8.8,           10.0609665,    16.6361542,   16.7837143,  29.1618652,  52.1285782,  61.9930954,
    85.1192169,    88.3762741,    88.544075,    88.5843811,  88.7228394,  285154.5};

static void add_f32_inputs(inputs *list, const dense_function *function, random_state *random) {
    for (int exponent = FLT_MIN_EXP - FLT_MANT_DIG; exponent < FLT_MAX_EXP; exponent++) {
        const double fractions[] = {1, 4.0 / 3, M_SQRT2, 1.5};
        for (size_t i = 0; i < A64K_COUNT(fractions); i++)
            add_around(list, ldexp(fractions[i], exponent), 2);
    }
    for (size_t i = 0; i < RANDOM_INPUTS; i++) {
        add_bits(list, (uint32_t)random_bits(random));
        add_bits(list, bits_of_value(A64K_F32, random_between(random, -1, 1) * (1 << i % 8)));
    }
    if (function->kind == UNARY) {
        add_around(list, 87, 2);
        for (size_t i = 0; i < A64K_COUNT(hard_inputs); i++)
            add_around(list, hard_inputs[i], 2);
        add_reduction_edges(list, function->op);
    }
    if (function->kind != CONVERSION)
        return;
    /* A narrowing conversion: every tie, and the values on either side. */
    for (uint32_t bits = 0; isfinite(value_of_bits(function->out, bits)); bits++) {
        const double value = value_of_bits(function->out, bits);
        add_around(list, value + ulp_at(function->out, value) / 2, 1);
    }
}

static void expect_accurate_kernels(const dense_function *function, const void *a, const void *b,
                                    size_t count) {
    const size_t size = float_formats[function->out].size;
    const guarded_region y = guarded_map(count * size), checked = guarded_map(count * size);
    bool any_checked = false;
    for (int flushing = false; flushing <= true; flushing++) {
        FOR_EACH_KERNEL(function) {
            memset(y.start, 0x5a, count * size); /* or the last kernel's results would stand in */
            set_flush_to_zero(flushing);
            call_dense(function, y.start, a, b, count);
            set_flush_to_zero(false);
            /* The reference is the slow part, and most results equal the last kernel's. */
            for (size_t i = 0; i < count; i++) {
                const uint32_t bits = load_bits(function->out, y.start, i);
                if (!any_checked || bits != load_bits(function->out, checked.start, i))
                    expect_accurate(function, y.start + i * size,
                                    element_at(function->in, a, function->scalar_a ? 0 : i),
                                    element_at(function->in, b, function->scalar_b ? 0 : i), 1,
                                    flushing);
            }
            memcpy(checked.start, y.start, count * size);
            any_checked = true;
        }
    }
    guarded_unmap(y);
    guarded_unmap(checked);
}

static void sweep_one_operand(const dense_function *function, random_state *random) {
    inputs x = {function->in, test_array(function->in, CAPACITY), 0};
    for (size_t i = 0; i < special_count; i++)
        add_bits(&x, special_bits(x.type, i));
    if (x.type == A64K_F32)
        add_f32_inputs(&x, function, random);
    else
        for (uint32_t bits = 0; bits < HALF_VALUES; bits++)
            add_bits(&x, bits);
    expect_accurate_kernels(function, x.values, x.values, x.count);
}

static void sweep_two_operands(const dense_function *function, random_state *random) {
    const a64k_type type = function->in;
    inputs a = {type, test_array(type, CAPACITY), 0}, b = {type, test_array(type, CAPACITY), 0};
    for (size_t i = 0; i < special_count * special_count; i++) {
        add_bits(&a, special_bits(type, i / special_count));
        add_bits(&b, special_bits(type, i % special_count));
    }
    /* Any two values, and then two of like size, whose sums cancel and tie. */
    const uint32_t near = (4u << float_formats[type].fraction_bits) - 1;
    for (size_t i = 0; i < RANDOM_INPUTS; i++) {
        const uint32_t first = random_bits(random), second = random_bits(random);
        add_bits(&a, first);
        add_bits(&b, i % 2 ? second : first ^ (second & (near | special_bits(type, 1))));
    }
    /* A gated operation: every half, or seeded f32 values, in the activation. */
    for (uint32_t i = 0;
         function->op >= A64K_OP_REGLU && i < (type == A64K_F32 ? RANDOM_INPUTS : HALF_VALUES);
         i++) {
        add_bits(&a, type == A64K_F32
                         ? bits_of_value(type, random_between(random, -1, 1) * (1 << i % 8))
                         : i);
        add_bits(&b, bits_of_value(type, random_between(random, -4, 4)));
    }
    if (!function->scalar_a && !function->scalar_b) {
        expect_accurate_kernels(function, a.values, b.values, a.count);
        return;
    }
    /* Windows of the same lists, each with the next special or random scalar. */
    const size_t window = special_count * special_count;
    for (size_t start = 0; start < 2 * window; start += special_count) {
        const void *scalar = element_at(type, a.values, start);
        const void *array = element_at(type, b.values, window - special_count);
        expect_accurate_kernels(function, function->scalar_a ? scalar : array,
                                function->scalar_a ? array : scalar, 256);
    }
}

static void sweep(const dense_function *function, random_state random) {
    if (function->kind == BINARY)
        sweep_two_operands(function, &random);
    else
        sweep_one_operand(function, &random);
}

START_TEST(within_bounds) {
    sweep(&dense_functions[_i], (random_state){_i});
}
END_TEST

/* SVE's silu divides at some vector lengths, and takes a reciprocal at the others. */
START_TEST(silu_is_within_bounds_at_the_shortest_vectors) {
    const size_t original = sve_bytes();
    set_sve_bytes(16);
    sweep(dense_function_named("silu_f32"), (random_state){0});
    sweep(dense_function_named("swiglu_f32"), (random_state){0});
    set_sve_bytes(original);
}
END_TEST

START_TEST(parameters_may_be_any_floats) {
    const float parameters[] = {0,
                                -0.0F,
                                0.01F,
                                0.1F,
                                0.75F,
                                -7.3F,
                                1e5F,
                                1e-30F,
                                INFINITY,
                                -INFINITY,
                                __builtin_nanf("0x3fffff")};
    const size_t count = A64K_COUNT(parameters);
    random_state random = {0};
    FOR_EACH_FUNCTION(listed) {
        if (listed->kind != PARAMETRIC)
            continue;
        inputs x = {listed->in, test_array(listed->in, CAPACITY), 0};
        for (size_t i = 0; i < special_count; i++) {
            add_bits(&x, special_bits(x.type, i));
            add_bits(&x, (uint32_t)random_bits(&random));
        }
        for (size_t i = 0; i < (listed->op == A64K_OP_LEAKY_RELU ? count : count * count); i++) {
            dense_function function = *listed;
            function.alpha = parameters[i % count];
            function.beta = parameters[i / count];
            expect_accurate_kernels(&function, x.values, x.values, x.count);
        }
    }
}
END_TEST

/* 1 ULP would allow half of all results to round the wrong way. A bf16 does so only where the true
 * value is within f32's bound of a tie. */
START_TEST(bf16_results_round_as_f32_results_would) {
    inputs x = {A64K_BF16, test_array(A64K_BF16, HALF_VALUES), 0};
    void *y = test_array(A64K_BF16, HALF_VALUES);
    for (uint32_t bits = bits_of_value(A64K_BF16, 0x1p-4); bits < bits_of_value(A64K_BF16, 128);
         bits++)
        add_bits(&x, bits | bits << 15); /* the signs alternate */
    FOR_EACH_FUNCTION(function) {
        if (function->kind != UNARY || function->in != A64K_BF16)
            continue;
        FOR_EACH_KERNEL(function) {
            call_dense(function, y, x.values, NULL, x.count);
            for (size_t i = 0; i < x.count; i++) {
                const double input = load_value(x.type, x.values, i);
                const double got = load_value(x.type, y, i),
                             want = unary_reference(function->op, input);
                const double bound = ulp_at(x.type, want) / 2 +
                                     unary_bound(function->op, A64K_F32, input, want).size;
                expect(absolute_error(x.type, got, want) <= bound, "%s(%g) is %a, not %a",
                       kernel_of(function, x.count), input, got, want);
            }
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, within_bounds, 0, elementwise_count);
    tcase_add_test(tests, parameters_may_be_any_floats);
    tcase_add_test(tests, bf16_results_round_as_f32_results_would);
    if (sve_bytes())
        tcase_add_test(tests, silu_is_within_bounds_at_the_shortest_vectors);
}
