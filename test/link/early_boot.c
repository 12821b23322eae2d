/* With the MMU and FPU off, runs every single-stream function on operands at every misalignment.
 * Then it executes one of two instructions that must fault in that state. */
#include <a64k.h>

#include "docs/examples/firmware/board.h"

enum { MESSAGE = 400, KEY = 33, DIGEST = 61, FIRST_PIECE = 3, SECOND_PIECE = 270 };

typedef struct {
    uint8_t one_shot[DIGEST], streamed[DIGEST];
    uint8_t compressed;
} digests;

static bool hash(digests *out, uint8_t *in) {
    for (size_t i = 0; i < MESSAGE; i++)
        in[i] = (uint8_t)(i * 7);

    const uint64_t counter[2] = {128, 0}, flags[2] = {0, 0};
    uint64_t chain[8];
    for (size_t i = 0; i < 8; i++)
        chain[i] = i;
    a64k_blake2b_compress(chain, in, counter, flags);
    out->compressed = (uint8_t)chain[0];

    const a64k_blake2b_params params = {DIGEST, in, KEY, in + 16, in + 32, 16, 5, NULL};
    a64k_blake2b_state state;
    return a64k_blake2b(out->one_shot, DIGEST, in, MESSAGE, in, KEY) == A64K_OK &&
           a64k_blake2b_init(&state, &params) == A64K_OK &&
           a64k_blake2b_update(&state, in, FIRST_PIECE) == A64K_OK &&
           a64k_blake2b_update(&state, in, SECOND_PIECE) == A64K_OK &&
           a64k_blake2b_update(&state, in, MESSAGE) == A64K_OK &&
           a64k_blake2b_final(&state, out->streamed, DIGEST) == A64K_OK &&
           a64k_blake2b_init(&state, &params) == A64K_OK &&
           a64k_blake2b_verify(&state, out->streamed, DIGEST) == A64K_ERROR_MISMATCH;
}

int main(void) {
    static _Alignas(16) uint8_t input[16 + MESSAGE], aligned[sizeof(digests)],
        output[16 + sizeof(digests)];
    bool same = hash((digests *)aligned, input);
    for (size_t offset = 1; offset < 16; offset++) {
        same &= hash((digests *)(output + offset), input + offset);
        for (size_t i = 0; i < sizeof aligned; i++)
            same &= output[offset + i] == aligned[i];
    }
    print(same ? "hashed\n" : "wrong digest\n");

#ifdef MISALIGNED_LOAD
    __asm__ volatile("ldr x0, [sp, #1]" : : : "x0");
#else
    __asm__ volatile(".arch armv8-a\n\tfmov x0, d0" : : : "x0");
#endif
    return 0;
}
