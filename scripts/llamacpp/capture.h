/* The file in which `drive capture` describes a graph of llama.cpp's to `replay`: a `step` for each
 * distinct node, followed by the data of those of its sources that are the graph's inputs. */
#ifndef LLAMACPP_CAPTURE_H
#define LLAMACPP_CAPTURE_H

#include "ggml.h"

typedef struct {
    enum { ABSENT, COMPUTED, WEIGHT, INPUT } role;
    enum ggml_type type;
    int64_t ne[GGML_MAX_DIMS];
    size_t nb[GGML_MAX_DIMS];
} operand;

typedef struct {
    int count; /* of such nodes in the graph */
    enum ggml_op op;
    int32_t parameters[GGML_MAX_OP_PARAMS / sizeof(int32_t)];
    operand result, sources[GGML_MAX_SRC];
    operand factor; /* of a MUL that ggml fuses with this RMS_NORM */
} step;

/* Notes the next node of a graph. */
void capture_node(const struct ggml_tensor *node);

/* Writes the nodes so far, as if the graph had `more_layers` more like its first. */
void write_capture(const char *path, int more_layers);

#endif
