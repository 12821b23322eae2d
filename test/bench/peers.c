#include "peers.h"

#include "exit.h"

#include <string.h>

/* A build links only the peers that are installed; the others' addresses are then null. */
#pragma weak bench_xnnpack
#pragma weak bench_sleef
#pragma weak bench_onnxruntime
#pragma weak bench_libsodium
#pragma weak bench_libb2
#pragma weak bench_openssl

static const struct {
    const char *name;
    const bench_implementation *implementation;
    const char *needs;
    bool is_expected; /* scripts/bench installs it without being asked */
} known[MOST_PEERS] = {
    {"portable", &bench_portable, NULL, true},
    {"libm", &bench_libm, NULL, true},
    {"xnnpack", &bench_xnnpack,
     "libpthreadpool-dev, and libxnnpack-dev with the API of Debian 12 or 13", true},
    {"sleef", &bench_sleef, "libsleef-dev, on AArch64", true},
    {"onnxruntime", &bench_onnxruntime, "scripts/bench --onnxruntime", false},
    {"libsodium", &bench_libsodium, "libsodium-dev", true},
    {"libb2", &bench_libb2, "libb2-dev", true},
    {"openssl", &bench_openssl, "libssl-dev", true},
};

static const char *peer_name_at(size_t index) {
    return index < COUNT(known) ? known[index].name : NULL;
}

const bench_implementation *bench_peer_named(const char *name) {
    static const char *const recorded[] = {"ggml", "onednn", "ncnn", "tract"};
    for (size_t i = 0; i < COUNT(recorded); i++)
        if (strcmp(name, recorded[i]) == 0)
            errx(EXIT_BAD_USAGE,
                 "%s is not run: its modelled cycles are in scripts/model/data/recorded-peers.tsv",
                 name);
    const size_t index = bench_parse_choice("peer", name, peer_name_at);
    if (!known[index].implementation)
        errx(EXIT_BAD_USAGE, "this build lacks the peer %s, which needs %s", name,
             known[index].needs);
    return known[index].implementation;
}

static bool is_named(const bench_implementation *peer, const bench_words *names) {
    bool named = names->count == 0;
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->at[i];
        if (strcmp(name, "libraries") == 0)
            named |= peer != &bench_portable;
        else if (strcmp(name, "none") != 0)
            named |= strcmp(name, "all") == 0 || bench_peer_named(name) == peer;
    }
    return named;
}

static bool supports_any(const bench_implementation *peer, const bench_cases *cases) {
    for (size_t i = 0; i < cases->count; i++)
        if (peer->supports(&cases->at[i]))
            return true;
    return false;
}

bench_peers bench_select_peers(const bench_words *names, const bench_cases *cases) {
    bench_peers peers = {0};
    for (size_t i = 0; i < COUNT(known); i++) {
        const bench_implementation *peer = known[i].implementation;
        if (peer && is_named(peer, names) && supports_any(peer, cases))
            peers.at[peers.count++] = peer;
        else if (!peer && known[i].is_expected && is_named(NULL, names))
            warnx("going on without %s, which needs %s", known[i].name, known[i].needs);
    }
    return peers;
}
