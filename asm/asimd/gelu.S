// gelu, geglu and gelu_quick in ASIMD.
#include "asm/asimd/map.inc"

#include "asm/map/sigmoid.inc"

    map_kernels gelu, halves=elsewhere, streams=5, own="r, p, q"
    map_kernels geglu, mul, inputs=2, bf16=bf16_even, gate=gelu, streams=5, own="r, p, q"
    map_kernels gelu_quick, halves=elsewhere, streams=5, own="r, p, q"
