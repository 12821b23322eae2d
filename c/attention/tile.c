#include "c/attention/tile.h"

#include "c/attention/mask.h"
#include "c/map/kernels.h"
#include "c/tensor/panel.h"

/* What a row makes of a tile. */
typedef struct {
    a64k_key_set visible;
    size_t keys; /* of the tile, before the mask hides any */
    bool biased;
} row_view;

/* Returns the keys that any row sees. Heads that share a query and its mask share the scan. */
A64K_INLINE a64k_key_set look(row_view *views, const a64k_attention_tile *tile,
                              const a64k_attention_block *block) {
    const a64k_attention_options *options = tile->call->options;
    const size_t first = tile->first_key;
    a64k_key_set any = {{0, 0}};
    for (size_t i = 0; i < block->count; i++) {
        const a64k_attention_row *row = &block->rows[i];
        row_view *view = &views[i];
        if (i > 0 && row->mask == row[-1].mask && row->keys == row[-1].keys) {
            *view = view[-1];
            continue;
        }
        view->keys = row->keys > first ? a64k_min(row->keys - first, A64K_TILE_KEYS) : 0;
        view->visible = a64k_first_keys(view->keys);
        view->biased = options->mask && (a64k_scan_mask(&view->visible, options->mask, row->mask,
                                                        first, view->keys) ||
                                         options->slope);
        any.word[0] |= view->visible.word[0];
        any.word[1] |= view->visible.word[1];
    }
    return any;
}

/* Lists the runs of a set, and returns the end of the last. */
A64K_INLINE size_t list_runs(a64k_key_run *run, a64k_key_set keys) {
    size_t end = 0;
    for (size_t word = 0; word < 2; word++)
        for (uint64_t bits = keys.word[word]; bits != 0;) {
            const size_t first = 64 * word + (size_t)__builtin_ctzll(bits);
            const uint64_t carried = bits + (bits & -bits);
            if (first != end || end == 0)
                run++->first = (uint8_t)first;
            end = 64 * word + (carried ? (size_t)__builtin_ctzll(carried) : 64);
            run[-1].count = (uint8_t)(end - run[-1].first);
            bits &= carried;
        }
    run->count = 0;
    return end;
}

/* The channels after the whole chunks of some keys or values, as one chunk that ends in zeros. */
static a64k_kv_tile pad_rest(const a64k_attention_tile *tile, const a64k_kv_tile *from,
                             size_t first, size_t count) {
    const a64k_type type = tile->call->k->type;
    const ptrdiff_t size = (ptrdiff_t)a64k_type_size(type);
    const a64k_panel rest = {(char *)from->data, from->step, size, type};
    const a64k_panel padded = {(char *)tile->padding->chunk, A64K_CHUNK * size, size, type};
    const a64k_panel source = a64k_panel_at(&rest, first, from->channels & -(size_t)A64K_CHUNK);
    const a64k_panel target = a64k_panel_at(&padded, first, 0);
    a64k_clear_chunks(tile->padding->chunk, ((first + count) * (size_t)size + 3) / sizeof(float));
    a64k_copy_panel(&target, &source, count, from->channels % A64K_CHUNK);
    return (a64k_kv_tile){padded.data, padded.row_step, 0, A64K_CHUNK};
}

A64K_INLINE void multiply_keys(float *scores, const a64k_attention_method *method,
                               const char *packed, size_t rows, const a64k_kv_tile *k, size_t first,
                               size_t count) {
    method->products->scores(scores + first, packed, rows, k->data + (ptrdiff_t)first * k->step,
                             k->step, count, k->channels / A64K_CHUNK, k->ahead,
                             method->score_factor);
}

A64K_INLINE void score(a64k_attention_tile *tile, const a64k_attention_block *block, size_t first,
                       size_t count) {
    const a64k_attention_method *method = tile->method;
    const size_t rows = block->count;
    const size_t whole = tile->k.channels & -(size_t)A64K_CHUNK;
    float *scores = tile->work.scores;
    if (whole > 0)
        multiply_keys(scores, method, block->packed_queries, rows, &tile->k, first, count);
    if (whole < tile->k.channels) {
        const a64k_kv_tile rest = pad_rest(tile, &tile->k, first, count);
        const size_t skipped = rows * whole * a64k_type_size(method->products->operand_type);
        float *more = whole > 0 ? tile->padding->scores : scores;
        multiply_keys(more, method, block->packed_queries + skipped, rows, &rest, first, count);
        for (size_t i = first; whole > 0 && i < rows * A64K_SCORE_COLUMNS; i += A64K_SCORE_COLUMNS)
            a64k_pick_add_f32()(scores + i, scores + i, more + i, count, 0, 0);
    }
    const float softcap = tile->call->softcap;
    for (size_t i = first; softcap != 0 && i < rows * A64K_SCORE_COLUMNS; i += A64K_SCORE_COLUMNS) {
        a64k_pick_tanh_f32()(scores + i, scores + i, NULL, count, 0, 0);
        a64k_pick_affine_f32()(scores + i, scores + i, NULL, count, softcap, 0);
    }
}

/* A hidden key may be scored, since `hide` overwrites it, and short gaps are cheaper that way. */
A64K_INLINE void score_runs(a64k_attention_tile *tile, const a64k_attention_block *block) {
    enum { SHORT_GAP = 8 };
    for (const a64k_key_run *run = tile->work.runs; run->count != 0;) {
        const size_t first = run->first;
        size_t end = first;
        for (; run->count != 0 && run->first < end + SHORT_GAP; run++)
            end = (size_t)run->first + run->count;
        score(tile, block, first, end - first);
    }
}

A64K_INLINE void hide(float *scores, uint64_t keys) {
    for (; keys != 0; keys &= keys - 1)
        scores[__builtin_ctzll(keys)] = -__builtin_inff();
}

A64K_INLINE void weigh_values(const a64k_attention_tile *tile, const a64k_attention_block *block,
                              const a64k_kv_tile *v, size_t first_channel) {
    const size_t sums_step = a64k_chunks_for(tile->v.channels) * A64K_CHUNK * sizeof(float);
    tile->method->products->values(block->sums + first_channel, (ptrdiff_t)sums_step, block->count,
                                   &tile->work, v->data, v->step, v->channels / A64K_CHUNK,
                                   v->ahead);
}

a64k_row_set a64k_attend(a64k_attention_tile *tile, const a64k_attention_block *block) {
    row_view views[A64K_BLOCK_ROWS];
    a64k_score_tile *work = &tile->work;
    const a64k_key_set any = look(views, tile, block);
    const size_t end = list_runs(work->runs, any);
    if (end == 0)
        return 0;
    score_runs(tile, block);

    const size_t columns = (end + 3) & ~(size_t)3;
    const a64k_key_set stepped = a64k_first_keys(columns);
    a64k_row_set exposed = 0;
    for (size_t i = 0; i < block->count; i++) {
        const row_view *view = &views[i];
        float *scores = &work->scores[i * A64K_SCORE_COLUMNS];
        if (view->biased)
            a64k_add_mask(scores, block->rows[i].slope, tile->call->options->mask,
                          block->rows[i].mask, tile->first_key, view->keys);
        hide(scores, stepped.word[0] & ~view->visible.word[0]);
        hide(scores + 64, stepped.word[1] & ~view->visible.word[1]);
        if (view->visible.word[0] != any.word[0] || view->visible.word[1] != any.word[1])
            exposed |= (a64k_row_set)1 << i;
    }
    tile->method->step(block->state, work->rescale, work->scores, TILE_ROW_STEP, work->scores,
                       block->count, columns, 1);

    const size_t whole = tile->v.channels & -(size_t)A64K_CHUNK;
    if (whole > 0)
        weigh_values(tile, block, &tile->v, 0);
    if (whole < tile->v.channels) {
        const a64k_kv_tile rest =
            pad_rest(tile, &tile->v, work->runs->first, end - work->runs->first);
        weigh_values(tile, block, &rest, whole);
    }
    return exposed;
}
