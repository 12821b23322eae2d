// elu and expm1 in SVE.
#include "asm/sve/map.inc"

#include "asm/map/expm1.inc"

    map_kernels elu, halves=elsewhere, streams=6, own="r, p"
    map_kernels expm1, streams=6, own="r, p", result=t
