/* Drives libllama for scripts/llama.
 *
 *   drive generate MODEL THREADS PROMPT SINGLES COUNT LOGITS_FILE TEXT_FILE
 *       Takes the prompt in one batch, but for its last SINGLES tokens, then generates COUNT more.
 *       Prints every token's number, and writes the logits that follow each, and the new text.
 *   drive time MODEL THREADS (KEYS TOKENS)...
 *       Prints the seconds for each batch of TOKENS that brings the cache up to KEYS.
 *   drive capture MODEL MORE_LAYERS KEYS TOKENS FILE
 *       Writes the graph of such a batch for `replay`, without computing it. */
#include "capture.h"

#include "llama.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* llama_decode is deprecated, but older checkouts have nothing else. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum { BATCH = 512 };

static struct llama_model *model;
static struct llama_context *context;
static int cached; /* tokens */

static void require(bool condition, const char *failure) {
    if (!condition) {
        fprintf(stderr, "llama.cpp could not %s\n", failure);
        exit(EXIT_FAILURE);
    }
}

static int number(const char *text) {
    return (int)strtol(text, NULL, 10);
}

static void log_errors(enum ggml_log_level level, const char *text, void *unused) {
    (void)unused;
    if (level == GGML_LOG_LEVEL_ERROR)
        fputs(text, stderr);
}

static void open_model(const char *path, int keys, int threads,
                       ggml_backend_sched_eval_callback observer) {
    llama_log_set(log_errors, NULL);
    llama_backend_init();
    struct llama_model_params loading = llama_model_default_params();
    loading.n_gpu_layers = 0;
    loading.use_extra_bufts = !observer; /* `replay` repacks weights for its own build */
    model = llama_model_load_from_file(path, loading);
    require(model, "load the model");

    struct llama_context_params settings = llama_context_default_params();
    settings.n_ctx = (uint32_t)keys;
    settings.n_batch = settings.n_ubatch = BATCH;
    settings.n_threads = settings.n_threads_batch = threads;
    settings.op_offload = settings.offload_kqv = false;
    settings.cb_eval = observer;
    context = llama_init_from_model(model, settings);
    require(context, "make a context");
}

/* Without `tokens`, it takes any, and gives logits for the last alone. */
static void decode(const llama_token *tokens, int count) {
    struct llama_batch batch = llama_batch_init(count, 0, 1);
    for (batch.n_tokens = 0; batch.n_tokens < count; batch.n_tokens++) {
        const int i = batch.n_tokens;
        batch.token[i] = tokens ? tokens[i] : cached % 256;
        batch.pos[i] = cached++;
        batch.n_seq_id[i] = 1;
        batch.seq_id[i][0] = 0;
        batch.logits[i] = (int8_t)(tokens || i == count - 1);
    }
    require(llama_decode(context, batch) == 0, "decode");
    llama_synchronize(context);
    llama_batch_free(batch);
}

static void bring_cache_to(int keys) {
    if (cached > keys) {
        if (llama_memory_seq_rm(llama_get_memory(context), 0, keys, -1)) {
            cached = keys;
        } else { /* a recurrent model cannot go back */
            llama_memory_clear(llama_get_memory(context), false);
            cached = 0;
        }
    }
    while (cached < keys)
        decode(NULL, keys - cached < BATCH ? keys - cached : BATCH);
}

static void generate(char **arguments) {
    const char *prompt = arguments[2];
    const int singles = number(arguments[3]), count = number(arguments[4]);
    open_model(arguments[0], BATCH + count, number(arguments[1]), NULL);
    const struct llama_vocab *vocabulary = llama_model_get_vocab(model);
    const size_t choices = (size_t)llama_vocab_n_tokens(vocabulary);
    llama_token *tokens = calloc(BATCH + count, sizeof *tokens);
    FILE *logits = fopen(arguments[5], "wb"), *text = fopen(arguments[6], "wb");
    GGML_ASSERT(tokens && logits && text);
    const int length =
        llama_tokenize(vocabulary, prompt, (int)strlen(prompt), tokens, BATCH, true, true);
    require(length > singles, "make the prompt into one batch");

    struct llama_sampler *greedy = llama_sampler_init_greedy();
    for (int batch = length - singles; cached < length + count; batch = 1) {
        if (cached >= length)
            tokens[cached] = llama_sampler_sample(greedy, context, -1);
        decode(tokens + cached, batch);
        fwrite(llama_get_logits(context), choices * sizeof(float), batch, logits);
    }

    for (int i = 0; i < cached; i++)
        printf("%d\n", tokens[i]);
    for (int i = length; i < cached; i++) {
        char piece[256];
        const int size = llama_token_to_piece(vocabulary, tokens[i], piece, sizeof piece, 0, true);
        fwrite(piece, 1, size > 0 ? size : 0, text);
    }
    GGML_ASSERT(!ferror(logits) && fclose(logits) == 0 && fclose(text) == 0);
    llama_sampler_free(greedy);
    free(tokens);
}

static void time_batches(char **arguments) {
    int keys = 0;
    for (char **batch = arguments + 2; *batch; batch += 2)
        keys = number(*batch) > keys ? number(*batch) : keys;
    open_model(arguments[0], keys, number(arguments[1]), NULL);
    for (char **batch = arguments + 2; *batch; batch += 2) {
        bring_cache_to(number(batch[0]) - number(batch[1]));
        const int64_t start = llama_time_us();
        decode(NULL, number(batch[1]));
        printf("%f\n", (double)(llama_time_us() - start) / 1e6);
    }
}

static const char *capture_path; /* null while the cache is filled */
static int more_layers;

/* The scheduler asks of each node in turn whether to pause after it, and only then computes. */
static bool observe(struct ggml_tensor *node, bool asking, void *unused) {
    (void)unused;
    if (!asking || !capture_path)
        return asking; /* pause after the first node, and go no further */
    capture_node(node);
    if (!strcmp(node->name, "result_output")) {
        write_capture(capture_path, more_layers);
        exit(EXIT_SUCCESS);
    }
    return false;
}

static void capture(char **arguments) {
    const int keys = number(arguments[2]), tokens = number(arguments[3]);
    more_layers = number(arguments[1]);
    open_model(arguments[0], keys, 1, observe);
    bring_cache_to(keys - tokens);
    capture_path = arguments[4];
    decode(NULL, tokens);
    require(false, "show the graph's output head");
}

int main(int argc, char **argv) {
    if (argc == 9 && !strcmp(argv[1], "generate"))
        generate(argv + 2);
    else if (argc > 4 && argc % 2 == 0 && !strcmp(argv[1], "time"))
        time_batches(argv + 2);
    else if (argc == 7 && !strcmp(argv[1], "capture"))
        capture(argv + 2);
    else
        require(false, "be driven by these arguments");
    llama_free(context);
    llama_model_free(model);
    return EXIT_SUCCESS;
}
