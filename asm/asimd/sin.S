// sin and cos in ASIMD.
#include "asm/asimd/map.inc"

#include "asm/map/sin.inc"

    map_kernels sin, halves=elsewhere, streams=6, own="p, q", slow_path=vectors
    map_kernels cos, halves=elsewhere, streams=6, own="p, q", slow_path=vectors
