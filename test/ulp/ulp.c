/* The two ends of scripts/ulp's pipe. The kernel may run under emulation, while the reference,
 * which costs more, runs natively. The inputs are the bit patterns FIRST + i * STEP, i < COUNT.
 *
 *     a64k-ulp list                                   prints FUNCTION SYMBOL FEATURES INPUT_BITS
 *     a64k-ulp run FUNCTION FIRST STEP COUNT FEATURES writes the raw results
 *     a64k-ulp check FUNCTION FIRST STEP COUNT        reads them; prints SHARE BOUND UNIT INPUT
 *                                                     for the worst input under each bound
 *
 * For softmax the numbers are seeds, each of a block of rows, and `run` checks its own results. Its
 * INPUT is the width of the worst row.
 */
#include "test/support/dense.h"
#include "test/support/logits.h"
#include "test/support/softmax.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1 << 14, MAX_BOUNDS = 8 };

typedef struct {
    const dense_function *function;
    uint64_t first, step, count;
} sweep;

static uint32_t inputs[BLOCK], results[BLOCK];

/* Fills `inputs` and returns how many there are: 0 at the end. */
static size_t next_block(sweep *rest) {
    const size_t count = rest->count < BLOCK ? rest->count : BLOCK;
    for (size_t i = 0; i < count; i++, rest->first += rest->step)
        store_bits(rest->function->in, inputs, i, (uint32_t)rest->first);
    rest->count -= count;
    return count;
}

static void list(void) {
    FOR_EACH_FUNCTION(function) {
        if (function->kind == BINARY || function->kind == PARAMETRIC)
            continue;
        FOR_EACH_KERNEL(function) {
            printf("%s %s %u %zu\n", function->name, kernel_of(function, BLOCK),
                   a64k_cpu_features(), 8 * float_formats[function->in].size);
        }
    }
}

static void run(sweep rest, unsigned features) {
    a64k_cpu_limit(features);
    for (size_t count; (count = next_block(&rest));) {
        call_dense(rest.function, results, inputs, NULL, count);
        if (fwrite(results, float_formats[rest.function->out].size, count, stdout) != count)
            err(EXIT_FAILURE, "cannot write the results");
    }
}

static void check(sweep rest) {
    const dense_function *function = rest.function;
    const bool unary = function->kind == UNARY;
    struct {
        error_bound bound;
        double share, x;
    } worst[MAX_BOUNDS];
    size_t bounds = 0;

    for (size_t count; (count = next_block(&rest));) {
        if (fread(results, float_formats[function->out].size, count, stdin) != count)
            errx(EXIT_FAILURE, "the results of %s end early", function->name);
        for (size_t i = 0; i < count; i++) {
            const double x = load_value(function->in, inputs, i);
            const double got = load_value(function->out, results, i);
            const double want = element_reference(function, x, 0);
            const double share = unary ? unary_error_from(function->op, function->out, x, got, want)
                                       : rounding_error(function->out, got, want);
            const error_bound bound =
                unary ? unary_bound(function->op, function->out, x, want) : (error_bound){0};
            size_t k = 0;
            while (k < bounds &&
                   (worst[k].bound.unit != bound.unit || worst[k].bound.amount != bound.amount))
                k++;
            if (k == bounds || share > worst[k].share)
                worst[k] = (__typeof__(*worst)){bound, share, x};
            bounds += k == bounds;
        }
    }
    const char *const units[] = {[ULPS] = "ULP", [ABSOLUTE] = "absolute", [RELATIVE] = "relative"};
    for (size_t k = 0; k < bounds; k++)
        printf("%.17g %.17g %s %a\n", worst[k].share, worst[k].bound.amount,
               units[worst[k].bound.unit], worst[k].x);
}

static void check_rows(sweep seeds, unsigned features) {
    const dense_function *function = seeds.function;
    const size_t size = float_formats[function->in].size;
    double worst = 0, worst_columns = 0;
    a64k_cpu_limit(features);
    for (uint64_t i = 0; i < seeds.count; i++) {
        random_state random = {seeds.first + i * seeds.step};
        const size_t columns = (size_t)pow(BLOCK, random_between(&random, 0, 1)),
                     rows = BLOCK / columns;
        for (size_t row = 0; row < rows; row++)
            fill_row(function->in, (char *)inputs + row * columns * size, columns,
                     random_below(&random, ROW_KINDS), &random);
        call_rows(function, results, inputs, rows, columns);
        const double share = softmax_rows_error(function->kind == LOG_SOFTMAX, function->in,
                                                results, inputs, rows, columns, NULL);
        if (share > worst) {
            worst = share;
            worst_columns = (double)columns;
        }
    }
    printf("%.17g 1 row %a\n", worst, worst_columns);
}

int main(int count, char **words) {
    if (count == 2 && strcmp(words[1], "list") == 0) {
        list();
        return EXIT_SUCCESS;
    }
    if (count != 6 && count != 7)
        errx(EXIT_FAILURE, "this program is a part of scripts/ulp: run that");
    const sweep whole = {dense_function_named(words[2]), strtoull(words[3], NULL, 0),
                         strtoull(words[4], NULL, 0), strtoull(words[5], NULL, 0)};
    if (count == 6)
        check(whole);
    else if (whole.function->kind >= SOFTMAX)
        check_rows(whole, strtoul(words[6], NULL, 0));
    else
        run(whole, strtoul(words[6], NULL, 0));
    return EXIT_SUCCESS;
}
