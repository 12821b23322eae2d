// sigmoid, silu and swiglu in ASIMD.
#include "asm/asimd/map.inc"

#include "asm/map/sigmoid.inc"

    map_kernels sigmoid, halves=elsewhere, streams=6, own="p, q"
    map_kernels silu, halves=elsewhere, streams=5, own="r, p, q"
    map_kernels swiglu, mul, inputs=2, bf16=bf16_even, gate=silu, streams=5, own="r, p, q"
