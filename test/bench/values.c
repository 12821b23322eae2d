#include "values.h"

#include "exit.h"
#include "kernels.h"
#include "words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const bench_values kinds[] = {
    {"uniform", .radius = 8},
    {"masked", .radius = 8, .masked = true},
    {"far", .centre = -1000, .radius = 8},
    {"huge", .centre = 1e7F, .radius = 8},
    {"wide", .radius = 100},
    {"angles", .radius = 1e5F},
};

static const char *kind_name_at(size_t index) {
    return index < COUNT(kinds) ? kinds[index].name : NULL;
}

const bench_values *bench_values_named(const char *name) {
    return &kinds[bench_parse_choice("kind of values", name, kind_name_at)];
}

bench_values bench_values_from_file(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        err(EXIT_BAD_USAGE, "cannot read %s", path);
    if (!S_ISREG(status.st_mode))
        errx(EXIT_BAD_USAGE, "%s is not a regular file", path);
    const size_t size = (size_t)status.st_size;
    if (size == 0)
        errx(EXIT_BAD_USAGE, "%s is empty", path);

    void *data = allocated(malloc(size));
    FILE *file = fopen(path, "rb");
    if (!file || fread(data, size, 1, file) != 1)
        err(EXIT_BAD_USAGE, "cannot read %s", path);
    fclose(file);

    return (bench_values){"file", .file = data, .file_size = size};
}

/* The bytes of a few floats, or of a constant, can all be letters, but text has separators too. */
static bool is_text(const unsigned char *bytes, size_t size) {
    enum { SHORTEST = 16, ENOUGH = 4096 };
    size_t letters = 0;
    size_t separators = 0;
    size = size < ENOUGH ? size : ENOUGH;
    for (size_t i = 0; i < size; i++) {
        letters += isprint(bytes[i]) || isspace(bytes[i]);
        separators += isspace(bytes[i]) || bytes[i] == ',';
    }
    if (size < SHORTEST)
        return letters == size && bytes[size - 1] == '\n';
    return separators && 10 * letters >= 9 * size;
}

const char *bench_why_not_floats(const bench_values *values) {
#define SIGNATURE(what, offset, bytes)                                                             \
    { what, offset, bytes, sizeof(bytes) - 1 }
    static const struct {
        const char *what;
        size_t offset;
        const char *bytes;
        size_t length;
    } formats[] = {
        SIGNATURE("a .npy file", 0, "\x93NUMPY"),
        SIGNATURE("a zip archive, such as a .npz or .pt file", 0, "PK\3\4"),
        SIGNATURE("a GGUF file", 0, "GGUF"),
        SIGNATURE("a .safetensors file", 4, "\0\0\0\0{\""),
        SIGNATURE("compressed by gzip", 0, "\x1f\x8b\x08"),
        SIGNATURE("text", 0, "\xef\xbb\xbf"),
    };
    const unsigned char *bytes = values->file;
    const size_t size = values->file_size;
    for (size_t i = 0; i < COUNT(formats); i++)
        if (size >= formats[i].offset + formats[i].length &&
            memcmp(bytes + formats[i].offset, formats[i].bytes, formats[i].length) == 0)
            return formats[i].what;
    const bool is_utf16 = size >= 4 && memcmp(bytes, "\xff\xfe", 2) == 0 && bytes[3] == 0;
    if (is_utf16 || is_text(bytes, size))
        return "text";
    return size % sizeof(float) ? "not a whole number of 4-byte values" : NULL;
}
