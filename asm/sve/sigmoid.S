// sigmoid, silu and swiglu in SVE.
#include "asm/sve/map.inc"

#include "asm/map/sigmoid.inc"

    map_kernels sigmoid, halves=elsewhere, streams=6, own="r, p"
    map_kernels silu, halves=elsewhere, streams=6, own="r, p"
    map_kernels swiglu, mul, inputs=2, bf16=bf16_even, gate=silu, streams=6, own="r, p"
