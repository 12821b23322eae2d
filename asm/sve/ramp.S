// hardsigmoid and hardswish in SVE.
#include "asm/sve/map.inc"

#include "asm/map/ramp.inc"
