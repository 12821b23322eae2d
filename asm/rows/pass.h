/* What every row pass takes first, for C and for assembly. asm/rows/pass.inc walks it. */
#ifndef A64K_ROWS_PASS_H
#define A64K_ROWS_PASS_H

#define BATCH_TO 0
#define BATCH_FROM 32
#define BATCH_OTHER 64
#define BATCH_ROWS 96
#define BATCH_AHEAD 112
#define PANEL_ROW_STEP 8
#define PANEL_COLUMN_STEP 16

#ifndef __ASSEMBLER__
#include "c/tensor/panel.h"

/* The rows that one call of a pass covers. A pass says which panels it uses, and reads only their
 * data and row steps: its name gives their types, and their rows are contiguous. */
typedef struct {
    a64k_panel to, from, other;
    size_t rows, columns; /* neither is 0 */
    ptrdiff_t ahead;      /* how many bytes past `from` to prefetch */
} a64k_batch;

#define A64K_ASSERT_OFFSET(type, member, offset)                                                   \
    _Static_assert(!A64K_WITH_ASM || offsetof(type, member) == (offset), #member " has moved")

A64K_ASSERT_OFFSET(a64k_batch, to.data, BATCH_TO);
A64K_ASSERT_OFFSET(a64k_batch, from.data, BATCH_FROM);
A64K_ASSERT_OFFSET(a64k_batch, other.data, BATCH_OTHER);
A64K_ASSERT_OFFSET(a64k_batch, rows, BATCH_ROWS);
A64K_ASSERT_OFFSET(a64k_batch, columns, BATCH_ROWS + 8);
A64K_ASSERT_OFFSET(a64k_batch, ahead, BATCH_AHEAD);
A64K_ASSERT_OFFSET(a64k_panel, row_step, PANEL_ROW_STEP);
A64K_ASSERT_OFFSET(a64k_panel, column_step, PANEL_COLUMN_STEP);
#endif

#endif
