// sin and cos in ASIMD.
#include "asm/asimd/map.inc"

#include "asm/map/sin.inc"

    map_kernels sin, streams=6, own="p, q", slow_path=vectors
    map_kernels cos, streams=6, own="p, q", slow_path=vectors
