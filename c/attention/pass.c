#include "c/attention/pass.h"

#include "c/attention/tile.h"
#include "c/map/kernels.h"

/* Rounding errors grow with the tiles that a sum takes. So that they stay within the bound for f32
 * keys, a longer row than this is summed in segments, and those are merged into its totals. */
enum { SEGMENT_KEYS = 64 * A64K_TILE_KEYS };

/* A pass's memory holds these in turn. It may need no padding area, and no totals. */
typedef struct {
    size_t padding, sums, totals, query; /* in bytes; the last three for each row */
} pass_sizes;

_Static_assert(sizeof(a64k_padding_area) + 3 * sizeof(float) * A64K_MAX_CHANNELS <= A64K_PASS_BYTES,
               "one row must fit");
_Static_assert(A64K_MAX_CHANNELS <= A64K_BLOCK_ROWS * A64K_SCORE_COLUMNS,
               "a query is widened where the scores will be");

A64K_INLINE pass_sizes sizes_of(const a64k_attention_call *call,
                                const a64k_attention_method *method) {
    const size_t depth = call->k->shape[CHANNEL];
    const size_t width = call->v->shape[CHANNEL];
    const size_t sums = a64k_chunks_for(width) * A64K_CHUNK * sizeof(float);
    const bool has_segments = call->k->type == A64K_F32 && call->k->shape[POSITION] > SEGMENT_KEYS;
    return (pass_sizes){(depth | width) % A64K_CHUNK != 0 ? sizeof(a64k_padding_area) : 0, sums,
                        has_segments ? sums : 0,
                        a64k_chunks_for(depth) * A64K_CHUNK *
                            a64k_type_size(method->products->operand_type)};
}

size_t a64k_pass_capacity(const a64k_attention_call *call, const a64k_attention_method *method) {
    const pass_sizes sizes = sizes_of(call, method);
    const unsigned room = (unsigned)(A64K_PASS_BYTES - sizes.padding);
    const unsigned each = (unsigned)(sizes.sums + sizes.totals + sizes.query);
    if (each * A64K_PASS_ROWS <= room)
        return A64K_PASS_ROWS;
    const size_t rows = room / each;
    /* Widening a key costs as much for a short block as for a full one. */
    const bool widens = method->products->operand_type != call->k->type;
    return widens && rows > A64K_BLOCK_ROWS ? rows - rows % A64K_BLOCK_ROWS : rows;
}

/* In q, y or log_sum. */
A64K_INLINE void *own_row(const a64k_tensor *tensor, const a64k_attention_call *call,
                          const a64k_attention_row *row) {
    return (char *)tensor->data + (ptrdiff_t)call->batch * tensor->stride[BATCH] +
           (ptrdiff_t)row->head * tensor->stride[HEAD] +
           (ptrdiff_t)row->query * tensor->stride[POSITION];
}

/* A query as whole chunks of f32: where it lies, or else in `spare`. */
A64K_INLINE const float *read_query(const a64k_tensor *q, const void *row, float *spare) {
    const size_t depth = q->shape[CHANNEL];
    if (q->type == A64K_F32 && depth % A64K_CHUNK == 0)
        return row;
    a64k_clear_chunks(spare + (a64k_chunks_for(depth) - 1) * A64K_CHUNK, 1);
    a64k_map_kernel *const widen =
        q->type == A64K_F32 ? a64k_pick_affine_f32() : a64k_pick_conversion(q->type, A64K_F32);
    widen(spare, row, NULL, depth, 1, 0);
    return spare;
}

/* Returns the rows that the method cannot hold. */
A64K_INLINE a64k_row_set pack_queries(a64k_attention_tile *tile,
                                      const a64k_attention_block *block) {
    const a64k_attention_call *call = tile->call;
    a64k_row_set too_large = 0;
    for (size_t i = 0; i < block->count; i++) {
        const a64k_attention_row *row = &block->rows[i];
        const float *query = read_query(call->q, own_row(call->q, call, row), tile->work.scores);
        if (!tile->method->products->pack((char *)block->packed_queries + 16 * i, block->count,
                                          query, a64k_chunks_for(tile->k.channels),
                                          tile->method->query_factor))
            too_large |= (a64k_row_set)1 << i;
    }
    return too_large;
}

/* After a head's last tile, the next head's first is prefetched. */
A64K_INLINE void place_tile(a64k_kv_tile *tile, const a64k_attention_call *call,
                            const a64k_tensor *tensor, size_t first_key, bool is_last) {
    const ptrdiff_t offset = (ptrdiff_t)first_key * tile->step;
    tile->data = (const char *)tensor->data + a64k_repeating_offset(tensor, BATCH, call->batch) +
                 (ptrdiff_t)call->kv_head * tensor->stride[HEAD] + offset;
    if (!is_last)
        tile->ahead = A64K_TILE_KEYS * tile->step;
    else
        tile->ahead = call->kv_head + 1 < tensor->shape[HEAD] ? tensor->stride[HEAD] - offset : 0;
}

/* The sums and states of all a pass's rows. */
typedef struct {
    float *sums;
    a64k_softmax_state *state;
} partial_rows;

A64K_INLINE void clear_rows(partial_rows rows, size_t count, size_t chunks) {
    for (size_t i = 0; i < count; i++) {
        a64k_keep_loop(&rows.state[i]);
        rows.state[i] = (a64k_softmax_state){0, 0};
    }
    a64k_clear_chunks(rows.sums, count * chunks);
}

/* To the totals, a segment is one key whose logit is its shift. */
static void merge_segment(const a64k_attention_tile *tile, partial_rows totals,
                          partial_rows segment, size_t count) {
    const size_t chunks = a64k_chunks_for(tile->v.channels);
    for (size_t row = 0; row < count; row++) {
        const a64k_softmax_state own = segment.state[row], before = totals.state[row];
        if (own.sum == 0)
            continue;
        float weight, rescale;
        tile->method->step(&totals.state[row], &rescale, &weight, 0, &own.shift, 1, 1, 1);
        if (totals.state[row].shift == own.shift)
            weight = 1; /* exactly, so that a row of one segment keeps its bits */
        totals.state[row].sum = before.sum * rescale + own.sum * weight;
        for (size_t i = row * chunks * A64K_CHUNK; i < (row + 1) * chunks * A64K_CHUNK; i++)
            totals.sums[i] = totals.sums[i] * rescale + segment.sums[i] * weight;
    }
    clear_rows(segment, count, chunks);
}

/* The sink comes last, so that it cannot take range from weights in f16. */
A64K_INLINE void add_sinks(a64k_attention_tile *tile, const a64k_attention_block *block) {
    const a64k_tensor *sink = tile->call->options->sink;
    float *logits = tile->work.scores;
    for (size_t i = 0; i < block->count; i++)
        logits[i] = a64k_value_for_row(sink, tile->call->batch, &block->rows[i]);
    tile->method->step(block->state, tile->work.rescale, logits, sizeof *logits, logits,
                       block->count, 1, 1);
}

A64K_INLINE void write_row(const a64k_attention_tile *tile, const a64k_attention_row *row,
                           float *sums, a64k_softmax_state state, float rescale) {
    const a64k_attention_call *call = tile->call;
    const a64k_type type = call->y->type;
    void *y = own_row(call->y, call, row);
    /* Adding 0 drops the sign of a zero, which depends on what keys the other rows see. */
    a64k_pick_affine_f32()(type == A64K_F32 ? y : sums, sums, NULL, tile->v.channels,
                           state.sum == 0 ? 0 : rescale / state.sum, 0);
    if (type != A64K_F32)
        a64k_pick_conversion(A64K_F32, type)(y, sums, NULL, tile->v.channels, 0, 0);

    const a64k_tensor *log_sum = call->options->log_sum;
    if (log_sum) {
        const bool in_f16 = tile->method->products->operand_type == A64K_F16;
        float sum = in_f16 ? state.sum / A64K_F16_UNIT_WEIGHT : state.sum;
        a64k_pick_log_f32()(&sum, &sum, NULL, 1, 0, 0);
        *(float *)own_row(log_sum, call, row) = state.shift + sum;
    }
}

/* Writes the rows that are not `skipped`. Returns those of `exposed` that it leaves out too. */
A64K_INLINE a64k_row_set finish_block(a64k_attention_tile *tile, const a64k_attention_block *block,
                                      a64k_row_set skipped, a64k_row_set exposed) {
    const size_t chunks = a64k_chunks_for(tile->v.channels);
    const bool has_sink = tile->call->options->sink;
    if (has_sink)
        add_sinks(tile, block);
    a64k_row_set tainted = 0;
    for (size_t i = 0; i < block->count; i++) {
        float *sums = block->sums + i * chunks * A64K_CHUNK;
        if (skipped >> i & 1)
            continue;
        if (exposed >> i & 1 && tile->method->products->has_nan(sums, chunks))
            tainted |= (a64k_row_set)1 << i;
        else
            write_row(tile, &block->rows[i], sums, block->state[i],
                      has_sink ? tile->work.rescale[i] : 1);
    }
    return tainted;
}

a64k_unfinished_rows a64k_run_pass(const a64k_attention_call *call,
                                   const a64k_attention_method *method,
                                   const a64k_attention_row *rows, size_t count) {
    _Alignas(16) float memory[A64K_PASS_BYTES / sizeof(float)];
    a64k_softmax_state state[2][A64K_PASS_ROWS];
    a64k_attention_block blocks[A64K_PASS_ROWS / A64K_BLOCK_ROWS];
    a64k_attention_tile tile;
    tile.call = call;
    tile.method = method;
    tile.padding = (a64k_padding_area *)memory;
    tile.k.step = call->k->stride[POSITION];
    tile.k.channels = call->k->shape[CHANNEL];
    tile.v.step = call->v->stride[POSITION];
    tile.v.channels = call->v->shape[CHANNEL];

    const pass_sizes sizes = sizes_of(call, method);
    const size_t chunks = a64k_chunks_for(tile.v.channels);
    const partial_rows running = {memory + sizes.padding / sizeof(float), state[0]};
    const partial_rows totals = {running.sums + count * chunks * A64K_CHUNK, state[1]};
    char *const queries = (char *)totals.sums + count * sizes.totals;
    clear_rows(running, count, chunks);
    if (sizes.totals != 0)
        clear_rows(totals, count, chunks);

    const size_t block_count = (count + A64K_BLOCK_ROWS - 1) / A64K_BLOCK_ROWS;
    a64k_unfinished_rows unfinished = {0, 0};
    for (size_t b = 0, first = 0; b < block_count; b++, first += A64K_BLOCK_ROWS) {
        blocks[b] = (a64k_attention_block){
            a64k_min(count - first, A64K_BLOCK_ROWS), rows + first, queries + first * sizes.query,
            running.sums + first * chunks * A64K_CHUNK, running.state + first};
        unfinished.too_large |= pack_queries(&tile, &blocks[b]) << first;
    }

    const size_t keys = rows[count - 1].keys; /* the rows are in the order of their queries */
    a64k_row_set exposed = 0;
    for (tile.first_key = 0; tile.first_key < keys; tile.first_key += A64K_TILE_KEYS) {
        const bool is_last = keys - tile.first_key <= A64K_TILE_KEYS;
        place_tile(&tile.k, call, call->k, tile.first_key, is_last);
        place_tile(&tile.v, call, call->v, tile.first_key, is_last);
        for (size_t b = block_count; b-- > 0;) { /* the last sees most keys, and prefetches */
            exposed |= a64k_attend(&tile, &blocks[b]) << b * A64K_BLOCK_ROWS;
            tile.k.ahead = tile.v.ahead = 0;
        }
        if (sizes.totals != 0 && (is_last || (tile.first_key + A64K_TILE_KEYS) % SEGMENT_KEYS == 0))
            merge_segment(&tile, totals, running, count);
    }

    for (size_t b = 0, first = 0; b < block_count; b++, first += A64K_BLOCK_ROWS) {
        if (sizes.totals != 0) {
            blocks[b].sums = totals.sums + first * chunks * A64K_CHUNK;
            blocks[b].state = totals.state + first;
        }
        unfinished.tainted |=
            finish_block(&tile, &blocks[b], unfinished.too_large >> first, exposed >> first)
            << first;
    }
    return unfinished;
}
