// hardsigmoid and hardswish in ASIMD.
#include "asm/asimd/map.inc"

#include "asm/map/ramp.inc"
