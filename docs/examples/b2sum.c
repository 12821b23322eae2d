/* A replacement for coreutils' b2sum that hashes three files at a time. `b2sum --help` has its
 * options. */
/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

#include <a64k.h>

#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_DIGEST_BYTES = 64, LANES = 3, PIECE_BYTES = 32768, QUEUE_LENGTH = 256 };

static struct {
    size_t digest_bytes;
    int mode; /* 'b', 't', or 0 if neither was given */
    bool check, tag, zero, strict, ignore_missing;
    enum { NORMAL, WARN, QUIET, STATUS } verbosity;
} options = {.digest_bytes = MAX_DIGEST_BYTES};

static bool failed;

/* ---- Hashing: files finish in any order, and are reported in the order of the queue ---- */

typedef struct {
    char *name;
    size_t digest_bytes;
    uint8_t digest[MAX_DIGEST_BYTES], expected[MAX_DIGEST_BYTES];
    bool finished;
    int error;
} job;

static job queue[QUEUE_LENGTH];
static size_t queued, reported;

typedef struct {
    job *file; /* null while the lane is free */
    int descriptor;
    size_t used, filled;
    a64k_blake2b_state state;
    uint8_t piece[PIECE_BYTES];
} lane;

static lane lanes[LANES];

static void report(const job *file);

static void require(a64k_status status) {
    if (status != A64K_OK)
        errx(EXIT_FAILURE, "%s", a64k_status_string(status));
}

static bool is_stdin(const char *name) {
    return !strcmp(name, "-");
}

/* Reads the next piece, or finishes the file. */
static void refill(lane *reader) {
    job *const file = reader->file;
    const ssize_t bytes = read(reader->descriptor, reader->piece, sizeof reader->piece);
    reader->used = 0;
    reader->filled = bytes > 0 ? (size_t)bytes : 0;
    if (bytes > 0)
        return;
    file->error = bytes ? errno : 0;
    file->finished = true;
    require(a64k_blake2b_final(&reader->state, file->digest, file->digest_bytes));
    if (!is_stdin(file->name))
        close(reader->descriptor);
    reader->file = NULL;
}

/* Hashes as much of each open file as the emptiest lane holds, so that no lane idles. */
static void make_progress(void) {
    a64k_blake2b_state *states[LANES] = {0};
    const void *pieces[LANES] = {0};
    size_t lengths[LANES] = {0}, count = 0, length = PIECE_BYTES;
    for (const lane *reader = lanes; reader < lanes + LANES; reader++)
        if (reader->file && reader->filled - reader->used < length)
            length = reader->filled - reader->used;
    for (lane *reader = lanes; reader < lanes + LANES; reader++) {
        if (!reader->file)
            continue;
        states[count] = &reader->state;
        pieces[count] = reader->piece + reader->used;
        lengths[count++] = length;
        reader->used += length;
    }
    require(a64k_blake2b_update_many(states, pieces, lengths, count));

    for (lane *reader = lanes; reader < lanes + LANES; reader++)
        if (reader->file && reader->used == reader->filled)
            refill(reader);
    for (; reported < queued && queue[reported % QUEUE_LENGTH].finished; reported++) {
        report(&queue[reported % QUEUE_LENGTH]);
        free(queue[reported % QUEUE_LENGTH].name);
    }
}

static void drain(void) {
    while (reported < queued)
        make_progress();
}

static lane *wait_for_lane(void) {
    for (;; make_progress())
        for (lane *reader = lanes; reader < lanes + LANES; reader++)
            if (!reader->file && queued - reported < QUEUE_LENGTH)
                return reader;
}

static void submit(const job *request) {
    /* Two names may share one pipe or terminal, so only regular files are read side by side. */
    struct stat status;
    const bool alone =
        is_stdin(request->name) || (!stat(request->name, &status) && !S_ISREG(status.st_mode));
    if (alone)
        drain();
    lane *const reader = wait_for_lane();
    job *const file = &queue[queued++ % QUEUE_LENGTH];
    *file = *request;
    file->name = strdup(request->name);
    if (!file->name)
        err(EXIT_FAILURE, NULL);
    reader->descriptor = is_stdin(file->name) ? STDIN_FILENO : open(file->name, O_RDONLY);
    if (reader->descriptor < 0) {
        file->error = errno;
        file->finished = true;
        return;
    }
    reader->file = file;
    require(
        a64k_blake2b_init(&reader->state, &(a64k_blake2b_params){.out_len = file->digest_bytes}));
    refill(reader);
    if (alone)
        drain();
}

/* ---- Printing. A line that starts with a backslash has an escaped name. ---- */

static const char special[] = "\\\n\r", escapes[] = "\\nr", hex_digits[] = "0123456789abcdef";

static void print_name(const char *name, bool escaped) {
    if (!escaped) {
        fputs(name, stdout);
        return;
    }
    for (; *name; name++) {
        const char *found = strchr(special, *name);
        if (found)
            putchar('\\');
        putchar(found ? escapes[found - special] : *name);
    }
}

static void print_sum(const job *file) {
    char hex[2 * MAX_DIGEST_BYTES + 1] = "";
    for (size_t i = 0; i < 2 * file->digest_bytes; i++)
        hex[i] = hex_digits[file->digest[i / 2] >> (i % 2 ? 0 : 4) & 15];
    const bool escaped = !options.zero && strpbrk(file->name, special);
    if (escaped)
        putchar('\\');
    if (!options.tag)
        printf("%s %c", hex, options.mode == 'b' ? '*' : ' ');
    else if (file->digest_bytes == MAX_DIGEST_BYTES)
        printf("BLAKE2b (");
    else
        printf("BLAKE2b-%zu (", 8 * file->digest_bytes);
    print_name(file->name, escaped);
    if (options.tag)
        printf(") = %s", hex);
    putchar(options.zero ? '\0' : '\n');
}

/* What became of the lines of one list. */
static struct tally { size_t well_formed, malformed, matched, mismatched, unreadable; } tally;

static void print_verdict(const job *file) {
    const bool matches = !file->error && !memcmp(file->digest, file->expected, file->digest_bytes);
    ++*(matches ? &tally.matched : file->error ? &tally.unreadable : &tally.mismatched);
    if (options.verbosity == STATUS || (matches && options.verbosity == QUIET))
        return;
    const bool escaped = strchr(file->name, '\n');
    if (escaped)
        putchar('\\');
    print_name(file->name, escaped);
    printf(": %s\n", matches ? "OK" : file->error ? "FAILED open or read" : "FAILED");
}

static void complain(const char *name, const char *fault) {
    warnx("%s: %s", name, fault);
    failed = true;
}

static void report(const job *file) {
    if (file->error == ENOENT && options.ignore_missing)
        return;
    if (file->error)
        complain(file->name, strerror(file->error));
    if (options.check)
        print_verdict(file);
    else if (!file->error)
        print_sum(file);
}

/* ---- Reading lists ---- */

/* Returns the digest's length in bytes, or 0 if there can be none of so many bits. */
static size_t digest_bytes_of(unsigned long bits) {
    return bits % 8 == 0 && bits / 8 <= MAX_DIGEST_BYTES ? bits / 8 : 0;
}

/* Returns what follows the digest, or null if there is none. */
static char *parse_digest(char *text, job *file) {
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    file->digest_bytes = digest_bytes_of(4 * digits);
    for (size_t i = 0; i < file->digest_bytes; i++)
        file->expected[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
    return file->digest_bytes ? text + digits : NULL;
}

static char *skip_blanks(char *text) {
    return text + strspn(text, " \t");
}

/* What follows the tag in "BLAKE2b-BITS (NAME) = DIGEST". Returns the end of the name, or null. */
static char *parse_tagged(char *text, job *file) {
    size_t bytes = MAX_DIGEST_BYTES;
    if (*text == '-')
        bytes = digest_bytes_of(strtoul(text + 1, &text, 10));
    else if (*text == ' ')
        text++;
    text += *text == ' ';
    char *const end = strrchr(text, ')');
    if (*text != '(' || !end)
        return NULL;
    file->name = text + 1;
    text = skip_blanks(end + 1);
    text = *text == '=' ? parse_digest(skip_blanks(text + 1), file) : NULL;
    return text && !*text && file->digest_bytes == bytes ? end : NULL;
}

/* "DIGEST  NAME", "DIGEST *NAME", or BSD's "DIGEST NAME". The first such line decides whether a
 * mode precedes each name, since a name may itself begin with a space or a star. */
static char *parse_untagged(char *text, char *end, job *file) {
    static enum { UNDECIDED, WITH_MODE, WITHOUT_MODE } form;
    text = parse_digest(text, file);
    if (!text || !isblank((unsigned char)*text++))
        return NULL;
    const bool has_mode = end - text > 1 && (*text == ' ' || *text == '*');
    if (form == UNDECIDED)
        form = has_mode ? WITH_MODE : WITHOUT_MODE;
    file->name = text + (form == WITH_MODE);
    return has_mode || form == WITHOUT_MODE ? end : NULL;
}

static bool unescape(char *name, const char *end) {
    for (const char *from = name; from < end; from++) {
        const bool is_escape = *from == '\\';
        from += is_escape;
        const char *const found = strchr(escapes, *from);
        if (!*from || (is_escape && !found))
            return false;
        *name++ = is_escape ? special[found - escapes] : *from;
    }
    *name = '\0';
    return true;
}

static bool parse_line(char *line, char *end, job *file) {
    static const char tag[] = "BLAKE2b";
    line = skip_blanks(line);
    const bool escaped = *line == '\\';
    line += escaped;
    end = strncmp(line, tag, strlen(tag)) ? parse_untagged(line, end, file)
                                          : parse_tagged(line + strlen(tag), file);
    if (!end)
        return false;
    *end = '\0';
    return !escaped || unescape(file->name, end);
}

static void warn_of(size_t count, const char *one, const char *several, const char *fault) {
    if (count && options.verbosity != STATUS)
        warnx("WARNING: %zu %s %s", count, count == 1 ? one : several, fault);
}

static void summarise(const char *list_name) {
    if (!tally.well_formed) {
        complain(list_name, "no properly formatted checksum lines found");
        return;
    }
    warn_of(tally.malformed, "line is", "lines are", "improperly formatted");
    warn_of(tally.unreadable, "listed file", "listed files", "could not be read");
    warn_of(tally.mismatched, "computed checksum", "computed checksums", "did NOT match");
    if (options.ignore_missing && !tally.matched && options.verbosity != STATUS)
        complain(list_name, "no file was verified");
    failed |= !tally.matched || tally.mismatched || (options.strict && tally.malformed);
}

static void check_list(const char *path) {
    const char *const name = is_stdin(path) ? "standard input" : path;
    FILE *const list = is_stdin(path) ? stdin : fopen(path, "r");
    if (!list) {
        complain(name, strerror(errno));
        return;
    }
    tally = (struct tally){0};
    char *line = NULL;
    size_t capacity = 0, number = 0;
    for (ssize_t length; (length = getline(&line, &capacity, list)) > 0;) {
        number++;
        length -= line[length - 1] == '\n';
        length -= length && line[length - 1] == '\r';
        line[length] = '\0';
        if (!length || *line == '#')
            continue;
        job file = {0};
        if (parse_line(line, line + length, &file) && !(list == stdin && is_stdin(file.name))) {
            tally.well_formed++;
            submit(&file);
            continue;
        }
        tally.malformed++;
        if (options.verbosity == WARN) {
            drain();
            warnx("%s: %zu: improperly formatted BLAKE2b checksum line", name, number);
        }
    }
    free(line);
    drain();
    if (feof(list))
        summarise(name);
    else
        complain(name, "read error");
    if (list != stdin)
        fclose(list);
}

/* ---- The command line ---- */

static const char help[] =
    "Usage: b2sum [OPTION]... [FILE]...\n"
    "Prints or checks BLAKE2b digests. No FILE, or -, means standard input.\n\n"
    "  -l, --length=BITS     of each digest: a multiple of 8, up to the default of 512\n"
    "      --tag             print BLAKE2b (NAME) = DIGEST\n"
    "  -b, --binary          print a * before each name\n"
    "  -t, --text            print a space there, which is the default\n"
    "  -z, --zero            end lines with NUL, and escape no name\n"
    "  -c, --check           treat each FILE as a list of digests, and check them\n\n"
    "With --check:\n"
    "      --ignore-missing  pass over files that do not exist\n"
    "      --quiet           print nothing for files that match\n"
    "      --status          print no verdicts: the exit status tells\n"
    "      --strict          fail if any line is malformed\n"
    "  -w, --warn            name each malformed line\n";

static _Noreturn void suggest_help(void) {
    fputs("Try 'b2sum --help' for more information.\n", stderr);
    exit(EXIT_FAILURE);
}

static void refuse_if(bool conflict, const char *format, const char *option) {
    if (conflict) {
        warnx(format, option);
        suggest_help();
    }
}

static size_t parse_length(const char *text) {
    char *end;
    const unsigned long bits = strtoul(text, &end, 10);
    if (end == text || *end || strchr(text, '-'))
        errx(EXIT_FAILURE, "invalid length: '%s'", text);
    if (bits && !digest_bytes_of(bits))
        errx(EXIT_FAILURE, "invalid length: '%s': not a multiple of 8 up to 512", text);
    return bits ? bits / 8 : MAX_DIGEST_BYTES;
}

static void refuse_conflicts(void) {
    static const char *const verbosities[] = {"", "warn", "quiet", "status"};
    refuse_if(options.tag && options.mode == 't', "--tag does not support --%s mode", "text");
    if (options.check) {
        refuse_if(options.zero, "the --%s option is not supported when verifying checksums",
                  "zero");
        refuse_if(options.tag, "the --%s option is meaningless when verifying checksums", "tag");
        refuse_if(options.mode, "the --%s options are meaningless when verifying checksums",
                  "binary and --text");
    } else {
        static const char format[] = "the --%s option is meaningful only when verifying checksums";
        refuse_if(options.ignore_missing, format, "ignore-missing");
        refuse_if(options.verbosity != NORMAL, format, verbosities[options.verbosity]);
        refuse_if(options.strict, format, "strict");
    }
}

static void parse_options(int argc, char **argv) {
    static const struct option known[] = {
        {"length", required_argument, NULL, 'l'},   {"check", no_argument, NULL, 'c'},
        {"ignore-missing", no_argument, NULL, 'I'}, {"quiet", no_argument, NULL, 'Q'},
        {"status", no_argument, NULL, 'S'},         {"warn", no_argument, NULL, 'w'},
        {"strict", no_argument, NULL, 'R'},         {"tag", no_argument, NULL, 'T'},
        {"zero", no_argument, NULL, 'z'},           {"binary", no_argument, NULL, 'b'},
        {"text", no_argument, NULL, 't'},           {"help", no_argument, NULL, 'H'},
        {"version", no_argument, NULL, 'V'},        {0},
    };
    for (int letter; (letter = getopt_long(argc, argv, "l:bctwz", known, NULL)) != -1;) {
        switch (letter) {
        case 'l':
            options.digest_bytes = parse_length(optarg);
            break;
        case 'b':
        case 't':
            options.mode = letter;
            break;
        case 'T':
            options.tag = true;
            options.mode = 'b';
            break;
        case 'z':
            options.zero = true;
            break;
        case 'c':
            options.check = true;
            break;
        case 'I':
            options.ignore_missing = true;
            break;
        case 'R':
            options.strict = true;
            break;
        case 'w':
            options.verbosity = WARN;
            break;
        case 'Q':
            options.verbosity = QUIET;
            break;
        case 'S':
            options.verbosity = STATUS;
            break;
        case 'H':
            fputs(help, stdout);
            exit(EXIT_SUCCESS);
        case 'V':
            puts("b2sum (a64k) " A64K_VERSION);
            exit(EXIT_SUCCESS);
        default:
            suggest_help();
        }
    }
    refuse_conflicts();
}

static void take_operand(char *name) {
    if (options.check)
        check_list(name);
    else
        submit(&(job){.name = name, .digest_bytes = options.digest_bytes});
}

int main(int argc, char **argv) {
    /* Whole lines, in order with the messages, even if several runs share one pipe. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    parse_options(argc, argv);
    if (optind == argc)
        take_operand("-");
    for (int i = optind; i < argc; i++)
        take_operand(argv[i]);
    drain();
    if (fflush(stdout) || ferror(stdout))
        errx(EXIT_FAILURE, "write error");
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
