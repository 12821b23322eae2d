/* Uses the library before its constructor has run. Each test has a process of its own, forked at
 * that time, which then goes on through the constructors and reports by its exit status. */
#include "test/support/dense.h"
#include "test/support/softmax.h"
#include "test/support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

enum { BASELINE = A64K_WITH_ASM ? A64K_CPU_ASIMD : 0, WRONG_RESULT = 0x80 };
typedef enum { CALL, LIMIT, DECLARE, NOTHING } early_action;

static early_action action;
static int exit_statuses[NOTHING];

static bool baseline_results_are_right(void) {
    FOR_EACH_FUNCTION(function) {
        float x, y;
        store_value(function->in, &x, 0, 0.75);
        call_dense(function, &y, &x, &x, 1);
        const double error =
            function->kind >= SOFTMAX
                ? softmax_rows_error(function->kind == LOG_SOFTMAX, function->in, &y, &x, 1, 1,
                                     NULL)
                : element_error(function, 0.75, 0.75, load_value(function->out, &y, 0), false);
        if (error > 1)
            return false;
    }
    return a64k_cpu_features() == BASELINE;
}

static void before_constructors(void) {
    for (action = 0; action < NOTHING && fork() != 0; action++)
        wait(&exit_statuses[action]);
    if (action == CALL && !baseline_results_are_right())
        _exit(WRONG_RESULT);
    if (action == LIMIT)
        a64k_cpu_limit(~A64K_CPU_BF16);
    if (action == DECLARE)
        a64k_cpu_declare(0);
}

__attribute__((used,
               section(".preinit_array"))) static void (*const hook)(void) = before_constructors;

__attribute__((constructor(102))) static void after_detection(void) {
    if (action != NOTHING)
        _exit((int)a64k_cpu_features());
}

static unsigned features_after(early_action earlier) {
    ck_assert(WIFEXITED(exit_statuses[earlier]));
    return WEXITSTATUS(exit_statuses[earlier]);
}

START_TEST(an_early_call_is_right_and_detection_follows) {
    ck_assert_uint_eq(features_after(CALL), a64k_cpu_features());
}
END_TEST

START_TEST(detection_keeps_an_early_limit) {
    ck_assert_uint_eq(features_after(LIMIT), a64k_cpu_features() & ~A64K_CPU_BF16);
}
END_TEST

START_TEST(detection_keeps_an_early_declaration) {
    ck_assert_uint_eq(features_after(DECLARE), BASELINE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_early_call_is_right_and_detection_follows);
    tcase_add_test(tests, detection_keeps_an_early_limit);
    tcase_add_test(tests, detection_keeps_an_early_declaration);
}
