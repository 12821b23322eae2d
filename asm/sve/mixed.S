// Binary operations on a mix of f16 and f32 in SVE. asm/map/mixed.inc has the contract.
#include "asm/sve/arithmetic.inc"
#include "asm/map/mixed.inc"

    mixes_to f32, f16, f32, sve
    mixes_to f16, f32, f16, sve
