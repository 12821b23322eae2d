// The passes of RMS norm and layer norm in SVE.
#include "asm/sve/vector.inc"

#include "asm/rows/norm.inc"
