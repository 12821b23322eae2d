#include "test/attention/problem.h"

#include <stdlib.h>
#include <string.h>

enum { Y, LOG_SUM, Q, K, V, MASK, SLOPE, SINK, OPERANDS };
enum { OPERAND_BYTES = 8 << 20, MAX_PARTS = 512 };

static guarded_region memory[OPERANDS];

void map_operands(void) {
    for (size_t i = 0; i < OPERANDS; i++)
        memory[i] = guarded_map(OPERAND_BYTES);
}

static placed_view place(problem *p, int operand, a64k_type type, const size_t *extents) {
    shape full = {4, {extents[0], extents[1], extents[2], extents[3]}};
    const size_t bytes = extents[0] * extents[1] * extents[2] * extents[3] * size_of(type);
    while (p->strided && bytes > 0) {
        const placed_view view = random_view(&p->random, memory[operand], type, full,
                                             operand <= LOG_SUM ? FOR_OUTPUT : FOR_INPUT, NULL);
        if (operand >= MASK || extents[3] == 1 || view.tensor.stride[3] == (ptrdiff_t)size_of(type))
            return view;
    }
    expect(bytes <= OPERAND_BYTES, "an operand of %zu bytes", bytes);
    char *start = guarded_array(memory[operand], one_in(&p->random, 4) ? AT_START : AT_END, bytes);
    memset(start, UNWRITTEN, bytes);
    return (placed_view){a64k_dense(start, type, 4, extents), start, bytes};
}

static a64k_tensor input(problem *p, int operand, a64k_type type, const size_t *extents, double low,
                         double high) {
    const a64k_tensor view = place(p, operand, type, extents).tensor;
    uint32_t choices[251]; /* rounding each element anew would take most of the suite's time */
    for (size_t i = 0; i < A64K_COUNT(choices); i++)
        choices[i] = bits_of_value(type, random_between(&p->random, low, high));
    for (size_t b = 0; b < extents[0]; b++)
        for (size_t h = 0; h < extents[1]; h++)
            for (size_t position = 0; extents[3] > 0 && position < extents[2]; position++) {
                char *element = element_of(&view, b, h, position, 0);
                for (size_t i = 0; i < extents[3]; i++)
                    store_bits(type, element + (ptrdiff_t)i * view.stride[3], 0,
                               choices[random_below(&p->random, A64K_COUNT(choices))]);
            }
    return view;
}

static a64k_type any_type(problem *p) {
    return p->strided ? (a64k_type)random_below(&p->random, FLOAT_TYPES) : A64K_F32;
}

static size_t kv_batch(problem *p) {
    return p->strided && one_in(&p->random, 3) ? 1 : p->sizes.batch;
}

void pose(problem *p, attention_sizes s, a64k_type kv_type, bool strided, uint64_t seed) {
    const size_t heads = s.kv_heads * s.group;
    *p = (problem){.sizes = s, .strided = strided, .random = {seed}};
    p->y = place(p, Y, any_type(p), (size_t[]){s.batch, heads, s.queries, s.width});
    p->log_sum = place(p, LOG_SUM, A64K_F32, (size_t[]){s.batch, heads, s.queries, 1});
    p->q = input(p, Q, any_type(p), (size_t[]){s.batch, heads, s.queries, s.depth}, -2, 2);
    p->k = input(p, K, kv_type, (size_t[]){kv_batch(p), s.kv_heads, s.keys, s.depth}, -2, 2);
    p->v = input(p, V, kv_type, (size_t[]){kv_batch(p), s.kv_heads, s.keys, s.width}, -2, 2);
    p->options = a64k_attention_defaults(s.depth);
    p->options.log_sum = &p->log_sum.tensor;
}

void add_mask(problem *p, a64k_type type, const size_t *extents) {
    const size_t usual[] = {1, 1, p->sizes.queries, p->sizes.keys};
    p->mask = input(p, MASK, type, extents ? extents : usual, 0, 0);
    p->options.mask = &p->mask;
}

static a64k_tensor per_row(problem *p, int operand, const size_t *extents, double low,
                           double high) {
    const size_t usual[] = {1, p->q.shape[1], 1, 1};
    return input(p, operand, any_type(p), extents ? extents : usual, low, high);
}

void add_slope(problem *p, const size_t *extents, double low, double high) {
    p->slope = per_row(p, SLOPE, extents, low, high);
    p->options.slope = &p->slope;
}

void add_sink(problem *p, const size_t *extents, double low, double high) {
    p->sink = per_row(p, SINK, extents, low, high);
    p->options.sink = &p->sink;
}

double get(const a64k_tensor *tensor, size_t batch, size_t head, size_t position, size_t channel) {
    return load_value(tensor->type, element_of(tensor, batch, head, position, channel), 0);
}

void set(const a64k_tensor *tensor, size_t batch, size_t head, size_t position, size_t channel,
         double value) {
    store_value(tensor->type, element_of(tensor, batch, head, position, channel), 0, value);
}

void set_position(const a64k_tensor *tensor, size_t position, double value) {
    const uint32_t bits = bits_of_value(tensor->type, value);
    for (size_t b = 0; b < tensor->shape[0]; b++)
        for (size_t h = 0; h < tensor->shape[1]; h++)
            for (size_t i = 0; i < tensor->shape[3]; i++)
                store_bits(tensor->type, element_of(tensor, b, h, position, i), 0, bits);
}

static a64k_status run_part(problem *p, a64k_part part) {
#if A64K_WITH_ASM
    if (part.index == 0 && a64k_cpu_features()) {
        const abi_report report =
            abi_call_deep((void (*)(void))a64k_attention,
                          (uint64_t[8]){(uintptr_t)&p->y.tensor, (uintptr_t)&p->q, (uintptr_t)&p->k,
                                        (uintptr_t)&p->v, (uintptr_t)&p->options, 0, part.count});
        expect(!report.broken, "%s did not survive", report.broken);
        expect(report.stack_bytes <= ATTENTION_STACK_LIMIT, "%zu bytes of stack",
               report.stack_bytes);
        return (a64k_status)(uint32_t)report.result;
    }
#endif
    return a64k_attention(&p->y.tensor, &p->q, &p->k, &p->v, &p->options, part);
}

void run(problem *p, size_t parts) {
    size_t order[MAX_PARTS] = {0};
    expect(parts <= MAX_PARTS, "%zu parts", parts);
    for (size_t i = 1; i < parts; i++) {
        const size_t other = random_below(&p->random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (size_t i = 0; i < parts; i++) {
        const a64k_status status = run_part(p, (a64k_part){order[i], parts});
        expect(status == A64K_OK, "refused: %s", a64k_status_string(status));
    }
}

#define DESCRIPTION "features %x, %s, %zu x %zu x %zu heads, %zu queries, %zu keys, %zu by %zu"
#define DESCRIBE(p)                                                                                \
    a64k_cpu_features(), float_formats[(p)->k.type].name, (p)->sizes.batch, (p)->sizes.kv_heads,   \
        (p)->sizes.group, (p)->sizes.queries, (p)->sizes.keys, (p)->sizes.depth, (p)->sizes.width

void check(problem *p) {
    run(p, 1);
    const attention_error e = worst_attention_error(&p->y.tensor, &p->q, &p->k, &p->v, &p->options);
    expect(e.share <= 1, DESCRIPTION ": [%zu, %zu, %zu, %zu] is %g, not %g: %g of the bound",
           DESCRIBE(p), e.batch, e.head, e.query, e.channel, e.got, e.want, e.share);
}

/* Both outputs, back to back, which leaves their memory unwritten. The caller frees them. */
static char *take_outputs(const problem *p, size_t *bytes) {
    const size_t first_bytes = element_count(&p->log_sum.tensor) * sizeof(float);
    *bytes = first_bytes + element_count(&p->y.tensor) * size_of(p->y.tensor.type);
    char *outputs = malloc(*bytes);
    take_elements(outputs, &p->log_sum.tensor);
    take_elements(outputs + first_bytes, &p->y.tensor);
    expect(is_unwritten(p->y) && is_unwritten(p->log_sum), DESCRIPTION ": wrote between elements",
           DESCRIBE(p));
    return outputs;
}

void check_parts(problem *p, size_t parts) {
    size_t bytes;
    char *whole = take_outputs(p, &bytes);
    run(p, parts);
    char *shared = take_outputs(p, &bytes);
    expect(memcmp(whole, shared, bytes) == 0, DESCRIPTION ": %zu parts gave other bits",
           DESCRIBE(p), parts);
    free(whole);
    free(shared);
}
