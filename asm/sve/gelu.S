// gelu, geglu and gelu_quick in SVE.
#include "asm/sve/map.inc"

#include "asm/map/sigmoid.inc"

    map_kernels gelu, halves=elsewhere, streams=5, own="r, p, q"
    map_kernels geglu, mul, inputs=2, bf16=bf16_even, gate=gelu, streams=5, own="r, p, q"
    map_kernels gelu_quick, halves=elsewhere, streams=6, own="r, p"
