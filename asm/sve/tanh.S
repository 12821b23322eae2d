// tanh in SVE.
#include "asm/sve/map.inc"

#include "asm/map/tanh.inc"

    map_kernels tanh, halves=elsewhere, streams=6, own="p, q"
