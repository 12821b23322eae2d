// sin and cos in SVE.
#include "asm/sve/map.inc"

#include "asm/map/sin.inc"

    map_kernels sin, halves=elsewhere, streams=6, own=p, slow_path=vectors
    map_kernels cos, halves=elsewhere, streams=6, own=p, slow_path=vectors
