// tanh in ASIMD.
#include "asm/asimd/map.inc"

#include "asm/map/tanh.inc"

    map_kernels tanh, halves=elsewhere, streams=5, own="r, p, q"
