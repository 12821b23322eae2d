/* For test_hashlib.py: reads requests, and writes each one's digest from a stream and a batch. */
#include <a64k.h>

#include <stdio.h>

int main(void) {
    struct {
        uint64_t out_len, key_len, salt_len, personal_len, in_len;
        a64k_blake2b_tree tree;
        uint8_t key[64], salt[16], personal[16], in[512];
    } request;
    while (fread(&request, sizeof request, 1, stdin)) {
        const a64k_blake2b_params params = {.out_len = request.out_len,
                                            .key = request.key,
                                            .key_len = request.key_len,
                                            .salt = request.salt_len ? request.salt : NULL,
                                            .salt_len = request.salt_len,
                                            .personal =
                                                request.personal_len ? request.personal : NULL,
                                            .personal_len = request.personal_len,
                                            .tree = &request.tree};
        const void *const in[] = {request.in, request.in, request.in};
        const size_t lengths[] = {request.in_len, request.in_len, request.in_len};
        uint8_t digests[4 * 64];
        a64k_blake2b_state state;
        if (a64k_blake2b_init(&state, &params) || a64k_blake2b_update(&state, *in, *lengths) ||
            a64k_blake2b_final(&state, digests, params.out_len) ||
            a64k_blake2b_many(digests + params.out_len, in, lengths, 3, &params))
            return 1;
        fwrite(digests, params.out_len, 4, stdout);
    }
}
