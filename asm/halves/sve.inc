// What the kernels in 16-bit lanes share in SVE.
#pragma once

#include "asm/sve/map.inc"

// Leaves the hot loop unless every lane of `reg` is at most the constant `limit` in magnitude. Each
// comparison is governed by the last, so they need no combining. Overwrites c.
.macro require_at_most reg, limit
    fetch c, \limit
    facge ordinary.h, every/z, c.h, \reg\()_0.h
    .if stream_count > 1
        use_streams 1, streams - 1
        each facge ordinary.h, ordinary/z, c.h, \reg\().h
        use_streams 0, streams
    .endif
    nots ordinary.b, every/z, ordinary.b
    leave_if ne
.endm
