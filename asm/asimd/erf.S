// erf, gelu_erf and geglu_erf in ASIMD.
#include "asm/asimd/map.inc"

#include "asm/map/erf.inc"

    map_kernels erf, halves=elsewhere, streams=7, own="p, q"
    map_kernels gelu_erf, halves=elsewhere, streams=6, own="p, q"
    map_kernels geglu_erf, mul, inputs=2, bf16=bf16_even, gate=gelu_erf, \
        streams=6, own="p, q"
