/* Keeps another tree's flags from costing the float code stack: GCC's -Og would pass the limit, and
 * so could a loop that became a call into libc. Before version 12, GCC would also forget the tree's
 * other flags here. BLAKE2b needs none of this, and its target attributes do not mix with it. */
#ifndef A64K_OPTIMIZE_H
#define A64K_OPTIMIZE_H

#include "c/config.h"

#if A64K_WITH_ASM && defined(__OPTIMIZE__) && __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC optimize("no-tree-loop-distribute-patterns")
#ifndef __OPTIMIZE_SIZE__
#pragma GCC optimize("O2")
#endif
#endif

#endif
