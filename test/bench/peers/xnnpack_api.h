/* What differs between XNNPACK's releases. xnnpack_YEAR.c has it for the API of Debian 12 (2022)
 * and of Debian 13 (2024), and Meson defines XNNPACK_API as the year whose file compiles. */
#ifndef BENCH_PEERS_XNNPACK_API_H
#define BENCH_PEERS_XNNPACK_API_H

#include "test/bench/implementation.h"

#include <xnnpack.h>

bool bench_xnnpack_has(const bench_kernel *kernel);

/* Creates the operator and sets it up. False if XNNPACK cannot run the work on this CPU. */
bool bench_xnnpack_set_up(const bench_work *work, pthreadpool_t pool, xnn_operator_t *prepared);

#endif
