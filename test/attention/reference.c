#include "test/attention/reference.h"

#include "test/support/floats.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

void *element_of(const a64k_tensor *tensor, size_t batch, size_t head, size_t position,
                 size_t channel) {
    const size_t index[] = {batch, head, position, channel};
    char *element = tensor->data;
    for (int i = 0; i < 4; i++)
        element += (ptrdiff_t)(index[i] % tensor->shape[i]) * tensor->stride[i];
    return element;
}

static double *allocate(size_t count) {
    double *array = calloc(count + 1, sizeof *array);
    if (!array)
        err(EXIT_FAILURE, "cannot allocate %zu doubles", count);
    return array;
}

/* Some positions of a head, back to back. The caller frees them. */
static double *read_positions(const a64k_tensor *tensor, size_t batch, size_t head, size_t first,
                              size_t count) {
    const size_t channels = tensor->shape[3];
    double *values = allocate(count * channels);
    for (size_t position = 0; position < count; position++) {
        const void *row = element_of(tensor, batch, head, first + position, 0);
        for (size_t i = 0; i < channels; i++)
            values[position * channels + i] = load_value(tensor->type, row, i);
    }
    return values;
}

/* A row, and the keys and values of its kv head. */
typedef struct {
    const a64k_tensor *y, *q;
    const a64k_attention_options *options;
    size_t batch, head, query, keys;
    const double *k, *v;
    double unit; /* u of the bound */
} row;

static double option_of(const row *r, const a64k_tensor *tensor, size_t key, double absent) {
    return tensor
               ? load_value(tensor->type, element_of(tensor, r->batch, r->head, r->query, key), 0)
               : absent;
}

static bool is_hidden(const row *r, size_t key) {
    return (r->options->causal && key + r->y->shape[2] > r->query + r->keys) ||
           option_of(r, r->options->mask, key, 0) == -INFINITY;
}

/* Lists the visible keys and their logits, and returns how many. `reach` gets A of the bound. */
static size_t find_logits(const row *r, size_t *visible, double *logits, double *reach) {
    const a64k_attention_options *options = r->options;
    const size_t depth = r->q->shape[3];
    const double slope = option_of(r, options->slope, 0, 1);
    double *q = read_positions(r->q, r->batch, r->head, r->query, 1);
    size_t count = 0;
    for (size_t key = 0; key < r->keys; key++) {
        if (is_hidden(r, key))
            continue;
        double score = 0, magnitude = 0;
        for (size_t i = 0; i < depth; i++) {
            const double product = q[i] * r->k[key * depth + i];
            score += product;
            magnitude += fabs(product);
        }
        score *= options->scale;
        if (options->softcap != 0)
            score = options->softcap * tanh(score / options->softcap);
        const double mask = option_of(r, options->mask, key, 0);
        visible[count] = key;
        logits[count++] = score + (isinf(mask) ? mask : slope * mask);
        *reach = fmax(*reach, options->scale * magnitude);
    }
    free(q);
    return count;
}

static void judge(attention_error *worst, const row *r, size_t channel, double got, double want,
                  double bound) {
    double share = got == want ? 0 : fabs(got - want) / bound;
    if (!isfinite(want) && channel < r->y->shape[3])
        share = isfinite(got) ? INFINITY : 0; /* an infinite value may give NaN */
    else if (isnan(want))
        share = isnan(got) ? 0 : INFINITY;
    else if (isnan(share))
        share = INFINITY;
    if (share > worst->share)
        *worst = (attention_error){share, r->batch, r->head, r->query, channel, got, want};
}

static void judge_row(attention_error *worst, const row *r, size_t *visible, double *logits) {
    const size_t width = r->y->shape[3];
    double reach = 0;
    const size_t count = find_logits(r, visible, logits, &reach);
    const double sink = option_of(r, r->options->sink, 0, -INFINITY);
    double max = -INFINITY;
    for (size_t j = 0; j < count; j++)
        max = fmax(max, logits[j]);
    const double shift = fmax(max, sink) == -INFINITY ? 0 : fmax(max, sink);

    /* A logit is rounded to f32, which matters where the mask makes it large. */
    const double relative = (4 + 4 * reach) * r->unit + (isfinite(max) ? 0x1p-22 * fabs(max) : 0);
    double *weighted = allocate(2 * width), *slack = weighted + width;
    double sum = exp(sink - shift);
    for (size_t j = 0; j < count; j++) {
        const double weight = exp(logits[j] - shift);
        const double tolerance = logits[j] - max < -32 * M_LN2 ? fmax(relative, 1) : relative;
        const double *value = &r->v[visible[j] * width];
        sum += weight;
        for (size_t i = 0; i < width; i++) {
            weighted[i] += weight * value[i];
            slack[i] += weight * tolerance * fabs(value[i]);
        }
    }

    const a64k_type type = r->y->type;
    const void *y = element_of(r->y, r->batch, r->head, r->query, 0);
    for (size_t i = 0; i < width; i++) {
        const double want = sum == 0 ? 0 : weighted[i] / sum;
        judge(worst, r, i, load_value(type, y, i), isinf(round_to(type, want)) ? INFINITY : want,
              count == 0 ? 0 : slack[i] / sum + ulp_at(type, want));
    }
    if (r->options->log_sum) {
        const double want = shift + log(sum);
        judge(worst, r, width, option_of(r, r->options->log_sum, 0, 0), want,
              relative + 2 * ulp_at(A64K_F32, want));
    }
    free(weighted);
}

attention_error worst_attention_error(const a64k_tensor *y, const a64k_tensor *q,
                                      const a64k_tensor *k, const a64k_tensor *v,
                                      const a64k_attention_options *options) {
    static const double units[] = {
        [A64K_F32] = 0x1p-18, [A64K_F16] = 0x1p-11, [A64K_BF16] = 0x1p-8};
    row r = {.y = y, .q = q, .options = options, .keys = k->shape[2], .unit = units[k->type]};
    size_t *visible = calloc(r.keys + 1, sizeof *visible);
    double *logits = allocate(r.keys);
    attention_error worst = {0};
    for (r.batch = 0; r.batch < y->shape[0]; r.batch++)
        for (size_t kv_head = 0; kv_head < k->shape[1]; kv_head++) {
            const size_t group = y->shape[1] / k->shape[1];
            double *keys = read_positions(k, r.batch, kv_head, 0, r.keys);
            double *values = read_positions(v, r.batch, kv_head, 0, r.keys);
            r.k = keys;
            r.v = values;
            for (r.head = kv_head * group; r.head < (kv_head + 1) * group; r.head++)
                for (r.query = 0; r.query < y->shape[2]; r.query++)
                    judge_row(&worst, &r, visible, logits);
            free(keys);
            free(values);
        }
    free(visible);
    free(logits);
    return worst;
}
