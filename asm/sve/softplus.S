// softplus in SVE.
#include "asm/sve/map.inc"

#include "asm/map/softplus.inc"

    map_kernels softplus, halves=elsewhere, streams=5, own="r, p", held=sign_bit
