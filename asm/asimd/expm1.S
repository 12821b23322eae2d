// elu and expm1 in ASIMD.
#include "asm/asimd/map.inc"

#include "asm/map/expm1.inc"

    map_kernels elu, halves=elsewhere, streams=5, own="r, p, q"
    map_kernels expm1, streams=5, own="r, p, q"
