/* Softmax's table of passes, and the choice among them: for the dense functions, and for a job. */
#include "c/rows/softmax.h"

#include "c/dispatch.h"
#include "c/rows/bytes.h"

#if A64K_WITH_ASM
#define FLOATS(X, name, isa) X(name##_f32, isa), X(name##_f16, isa), X(name##_bf16, isa)
#define TYPES(X, name, isa) FLOATS(X, name, isa), X(name##_s8, isa), X(name##_u8, isa)
#define PASS(name, isa) a64k_softmax_##name##_##isa

/* Declares a method's passes, and defines it. Any other members follow the passes' names. */
#define METHOD(name, isa, MAX, PREPARE, TERMS, FINISH, RESULT, ...)                                \
    A64K_HIDDEN a64k_softmax_pass PASS(MAX, isa), PASS(PREPARE, isa), PASS(TERMS, isa),            \
        PASS(RESULT, isa);                                                                         \
    A64K_HIDDEN a64k_finish_pass PASS(FINISH, isa);                                                \
    static const a64k_softmax_method name[] = {{PASS(MAX, isa), PASS(PREPARE, isa),                \
                                                PASS(TERMS, isa), PASS(FINISH, isa),               \
                                                PASS(RESULT, isa), __VA_ARGS__}};

/* Short rows need no `prepare`, and only their terms have a pass for each instruction set. */
A64K_HIDDEN a64k_softmax_pass PASS(short_shift, asimd), PASS(short_shift_log, asimd),
    PASS(short_scale, asimd), PASS(short_subtract, asimd);
A64K_HIDDEN a64k_finish_pass PASS(short_finish, asimd), PASS(short_finish_log, asimd);
#define SHORT_METHOD(name, isa, MAX, TERMS, FINISH, RESULT, ...)                                   \
    A64K_HIDDEN a64k_softmax_pass PASS(TERMS, isa);                                                \
    static const a64k_softmax_method name[] = {{PASS(MAX, asimd), NULL, PASS(TERMS, isa),          \
                                                PASS(FINISH, asimd), PASS(RESULT, asimd),          \
                                                __VA_ARGS__}};

/* Beyond these widths, taking one row at a time is faster. */
enum { LONGEST_SHORT_ROW_asimd = 63, LONGEST_SHORT_ROW_sve = 32 };
#define SHORT(name, isa) .longest_short_row = LONGEST_SHORT_ROW_##isa, .short_rows = name##_##isa
#define CONVERTED(type) .widen = a64k_##type##_to_f32, .narrow = a64k_f32_to_##type

#define F32_METHODS(isa)                                                                           \
    A64K_HIDDEN a64k_softmax_pass FLOATS(PASS, sinks, isa), PASS(terms_overlapped_f32, isa);       \
    A64K_HIDDEN a64k_one_row PASS(one_row_f32, isa), PASS(one_short_row_f32, isa);                 \
    SHORT_METHOD(short_##isa, isa, short_shift, short_terms, short_finish, short_scale,            \
                 .one_row = PASS(one_short_row_f32, isa))                                          \
    SHORT_METHOD(log_short_##isa, isa, short_shift_log, short_log_terms, short_finish_log,         \
                 short_subtract, .log = true)                                                      \
    METHOD(softmax_f32_##isa, isa, survey_f32, prepare_folded, terms_f32, finish_folded,           \
           scale_f32, .one_row = PASS(one_row_f32, isa),                                           \
           .overlapped_terms = PASS(terms_overlapped_f32, isa), .sinks = PASS(sinks_f32, isa),     \
           SHORT(short, isa))                                                                      \
    METHOD(log_softmax_f32_##isa, isa, max_f32, prepare_log_f32, sum_f32, finish_log,              \
           subtract_f32, .log = true, .sinks = PASS(sinks_f32, isa), SHORT(log_short, isa))        \
    METHOD(outer_##isa, isa, max_outer, prepare_f32, terms_outer, finish_f32, scale_outer,         \
           .log = false)                                                                           \
    METHOD(log_outer_##isa, isa, max_outer, prepare_log_outer, sum_outer, finish_log_outer,        \
           subtract_outer, .log = true)

/* Terms wait in y, rounded to its type. Each `form` is the type, or native_ and the type. */
#define HALF_METHODS(variant, isa, type, max_form, terms_form, result_form)                        \
    METHOD(softmax_##type##_##variant, isa, max_##max_form, prepare_##type, terms_##terms_form,    \
           finish_##type, scale_##result_form, SHORT(short, isa), CONVERTED(type))                 \
    OTHER_HALF_METHODS(variant, isa, type, max_form, result_form)
#define OTHER_HALF_METHODS(variant, isa, type, max_form, result_form)                              \
    METHOD(log_softmax_##type##_##variant, isa, max_##max_form, prepare_log_##type, sum_##type,    \
           finish_log, subtract_##result_form, .log = true, SHORT(log_short, isa),                 \
           CONVERTED(type))                                                                        \
    METHOD(logits_to_##type##_##variant, isa, max_f32, prepare_##type, terms_of_logits_##type,     \
           finish_##type, scale_##result_form, .sinks = PASS(sinks_##type, isa))

/* With FP16, f16's terms wait in y in a form of their own. FHM makes them faster than SVE does. */
A64K_HIDDEN a64k_softmax_pass PASS(prepare_packed_f16, asimd), PASS(terms_packed_f16, asimd),
    PASS(terms_packed_fhm, asimd), PASS(scale_packed_f16, asimd);
A64K_HIDDEN a64k_finish_pass PASS(finish_packed_f16, asimd);
#define PACKED_METHOD(variant, isa, TERMS)                                                         \
    static const a64k_softmax_method softmax_f16_##variant[] = {                                   \
        {.maxima = PASS(max_native_f16, isa),                                                      \
         .prepare = PASS(prepare_packed_f16, asimd),                                               \
         .terms = PASS(TERMS, asimd),                                                              \
         .finish = PASS(finish_packed_f16, asimd),                                                 \
         .result = PASS(scale_packed_f16, asimd),                                                  \
         SHORT(short, isa),                                                                        \
         CONVERTED(f16)}};

#define STAGING_PASSES(isa)                                                                        \
    A64K_HIDDEN a64k_weigh_pass TYPES(PASS, weigh, isa), FLOATS(PASS, weigh_onto, isa),            \
        PASS(weigh_pair_f16, isa), PASS(weigh_pair_bf16, isa);                                     \
    A64K_HIDDEN a64k_emit_pass TYPES(PASS, emit, isa), PASS(emit_native_bf16, isa);                \
    static const a64k_staging_passes staging_##isa[] = {                                           \
        {{TYPES(PASS, weigh, isa)},                                                                \
         {{FLOATS(PASS, weigh_onto, isa)},                                                         \
          {NULL, PASS(weigh_pair_f16, isa), PASS(weigh_pair_bf16, isa)}},                          \
         {TYPES(PASS, emit, isa)},                                                                 \
         PASS(emit_native_bf16, isa)}};

F32_METHODS(asimd)
HALF_METHODS(asimd, asimd, f16, f16, f16, f16)
OTHER_HALF_METHODS(asimd_fp16, asimd, f16, native_f16, native_f16)
PACKED_METHOD(asimd_fp16, asimd, terms_packed_f16)
PACKED_METHOD(asimd_fhm, asimd, terms_packed_fhm)
HALF_METHODS(asimd, asimd, bf16, bf16, bf16, bf16)
STAGING_PASSES(asimd)

/* ASIMD narrows bf16 as quickly without the BF16 extension. */
#define softmax_bf16_asimd_bf16 softmax_bf16_asimd
#define log_softmax_bf16_asimd_bf16 log_softmax_bf16_asimd
#define logits_to_bf16_asimd_bf16 logits_to_bf16_asimd

#if A64K_WITH_SVE
F32_METHODS(sve)
HALF_METHODS(sve, sve, f16, native_f16, f16, native_f16)
PACKED_METHOD(sve_fhm, sve, terms_packed_fhm)
HALF_METHODS(sve, sve, bf16, bf16, bf16, bf16)
HALF_METHODS(sve_bf16, sve, bf16, bf16, native_bf16, native_bf16)
STAGING_PASSES(sve)
#endif

/* Portable C has no passes, so the chains give null for it. */
#define PORTABLE(stem) static const void *const stem##_portable = NULL;
#define PORTABLE_TYPES(stem) PORTABLE(stem##_f32) PORTABLE(stem##_f16) PORTABLE(stem##_bf16)
A64K_IF_HOSTED(PORTABLE_TYPES(softmax) PORTABLE_TYPES(log_softmax) PORTABLE(logits_to_f16)
                   PORTABLE(logits_to_bf16) PORTABLE(outer) PORTABLE(log_outer) PORTABLE(staging))

#define BEST_FOR(type, stem)                                                                       \
    ((type) == A64K_F32   ? A64K_BEST_f32(stem##_f32)                                              \
     : (type) == A64K_F16 ? A64K_BEST_f16(stem##_f16)                                              \
                          : A64K_BEST_bf16(stem##_bf16))

A64K_INLINE const a64k_softmax_method *method_for(a64k_type type, bool log) {
    if (type == A64K_F16 && !log && a64k_cpu_has(A64K_CPU_ASIMD | A64K_CPU_FP16 | A64K_CPU_FHM))
        return A64K_WITH_SVE_AND(0, softmax_f16_sve_fhm) softmax_f16_asimd_fhm;
    return log ? BEST_FOR(type, log_softmax) : BEST_FOR(type, softmax);
}

/* Beyond this, one_row saves less than it loses when it refuses a row. */
enum { LONGEST_LONE_ROW = 512 };

A64K_INLINE void run_plain(const a64k_softmax_method *method, size_t rows, size_t columns, char *y,
                           ptrdiff_t y_step, const char *x, ptrdiff_t x_step) {
    if (rows == 1 && method->one_row && columns <= LONGEST_LONE_ROW &&
        (columns > method->longest_short_row ? method : method->short_rows)
            ->one_row((float *)y, (const float *)x, columns))
        return;
    a64k_softmax_direct(method, rows, columns, y, y_step, x, x_step);
}

/* Whether it is what a64k_softmax_s8 or a64k_softmax_u8 does. */
static bool is_byte_softmax(const a64k_softmax_job *job) {
    return !a64k_is_float(job->y.type) && !a64k_is_float(job->x.type) &&
           a64k_has_contiguous_rows(&job->y) && a64k_has_contiguous_rows(&job->x) && !job->log &&
           !job->mask.data && !job->sink.data && job->scale > 0 && job->out_scale == 256 &&
           job->out_zero_point == (job->y.type == A64K_S8 ? INT8_MIN : 0);
}

/* Row steps only choose between routes that give the same bits. They cannot be trusted with more,
 * because a lone row has none. */
A64K_INLINE void choose_route(const a64k_softmax_job *job, const a64k_staging_passes *passes) {
    const a64k_panel *y = &job->y, *x = &job->x;
    const bool contiguous = a64k_has_contiguous_rows(y);
    const bool x_is_logits =
        x->type == y->type && a64k_is_float(y->type) && a64k_is_one(job->scale) && !job->mask.data;
    const bool unscaled = a64k_is_one(job->out_scale);

    if (x_is_logits && unscaled && !job->sink.data && contiguous && a64k_has_contiguous_rows(x)) {
        const a64k_softmax_method *method = method_for(y->type, job->log);
        if ((!method->widen && !job->log) || job->columns > method->longest_short_row ||
            (a64k_is_one_run(y, job->rows, job->columns) &&
             a64k_is_one_run(x, job->rows, job->columns))) {
            run_plain(method, job->rows, job->columns, y->data, y->row_step, x->data, x->row_step);
            return;
        }
    }
    if (is_byte_softmax(job)) {
        a64k_softmax_bytes(y, x, job->rows, job->columns, job->scale);
        return;
    }

    const bool y_takes_logits = y->type == A64K_F32 && y->data != job->mask.data;
    const a64k_softmax_method *method = method_for(A64K_F32, job->log);
    a64k_route route = {A64K_ALONG_ROWS, A64K_IN_TILE, A64K_IN_TILE};
    if (y_takes_logits && !contiguous && unscaled && !job->slope.data && !job->sink.data &&
        job->mask_columns == job->columns) {
        route.kind = A64K_OUTER_AXIS;
        method = job->log ? A64K_BEST_f32(log_outer) : A64K_BEST_f32(outer);
        route.logits = x_is_logits && a64k_has_contiguous_columns(x) ? A64K_IN_X : A64K_IN_Y;
        route.results = A64K_IN_Y;
    } else if (job->columns <= method->longest_short_row && !job->sink.data) {
        route.kind = A64K_SHORT_ROWS;
        method = method->short_rows;
        if (y->type == A64K_F32 &&
            (job->log ? a64k_is_one_run(y, job->rows, job->columns) : contiguous))
            route.results = A64K_IN_Y;
    } else if (y_takes_logits && contiguous) {
        route.logits = route.results = A64K_IN_Y;
    } else if (a64k_type_size(y->type) == 2 && contiguous && unscaled && !job->log) {
        method =
            y->type == A64K_F16 ? A64K_BEST_f16(logits_to_f16) : A64K_BEST_bf16(logits_to_bf16);
        route.results = A64K_IN_Y;
    }
    a64k_softmax_staged(job, method, passes, route);
}
#endif

void a64k_run_softmax(const a64k_softmax_job *job) {
#if A64K_WITH_ASM
    const a64k_staging_passes *passes = A64K_BEST_f32(staging);
    if (!A64K_HOSTED || passes) {
        choose_route(job, passes);
        return;
    }
#endif
    A64K_IF_HOSTED(a64k_softmax_portable(job);)
}

A64K_INLINE void dense(void *y, const void *x, size_t rows, size_t columns, a64k_type type,
                       bool log) {
    if (!rows || !columns)
        return;
#if A64K_WITH_ASM
    const a64k_softmax_method *method = method_for(type, log);
    if (!A64K_HOSTED || method) {
        const ptrdiff_t step = (ptrdiff_t)(columns * a64k_type_size(type));
        run_plain(method, rows, columns, y, step, x, step);
        return;
    }
#endif
    A64K_IF_HOSTED(a64k_dense_softmax_portable(y, x, rows, columns, type, log);)
}

#define DENSE(name, log, type)                                                                     \
    void a64k_##name##_##type(a64k_##type *y, const a64k_##type *x, size_t rows, size_t cols) {    \
        dense(y, x, rows, cols, A64K_TYPE_##type, log);                                            \
    }
A64K_FLOAT_TYPES(DENSE, softmax, false)
A64K_FLOAT_TYPES(DENSE, log_softmax, true)
