// softplus in ASIMD.
#include "asm/asimd/map.inc"

#include "asm/map/softplus.inc"

    map_kernels softplus, halves=elsewhere, streams=5, own="r, p, q"
