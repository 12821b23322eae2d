#include "test/support/witness.h"

#include "test/support/guard.h"

#include <dlfcn.h>
#include <err.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#define PROGRAM_COUNTER(context) __darwin_arm_thread_state64_get_pc((context)->uc_mcontext->__ss)

static const char *function_at(uintptr_t address) {
    Dl_info found;
    return dladdr((void *)address, &found) && found.dli_sname ? found.dli_sname : "";
}
#else
#define PROGRAM_COUNTER(context) ((context)->uc_mcontext.pc)

static struct {
    char *name;
    size_t start, size;
} symbols[1 << 14];
static size_t symbol_count;
static uintptr_t load_offset;

/* Here dladdr knows no hidden symbol. Labels inside a function have no size, and are left out. */
static void read_symbols(void) {
    char *const program = realpath("/proc/self/exe", NULL);
    if (!program || setenv("A64K_PROGRAM", program, 1))
        err(EXIT_FAILURE, "cannot find this program");
    free(program);
    /* NOLINTBEGIN(cert-env33-c, cert-err34-c): a fixed command, and its output */
    FILE *const listing = popen("nm --portability --defined-only \"$A64K_PROGRAM\"", "r");
    char line[512], name[sizeof line];
    while (listing && symbol_count < sizeof symbols / sizeof *symbols &&
           fgets(line, sizeof line, listing)) {
        size_t start, size;
        if (sscanf(line, "%s %*c %zx %zx", name, &start, &size) != 3)
            continue;
        if (strcmp(name, "first_to_touch") == 0)
            load_offset = (uintptr_t)first_to_touch - start;
        symbols[symbol_count].name = strdup(name);
        symbols[symbol_count].start = start;
        symbols[symbol_count++].size = size;
    }
    /* NOLINTEND(cert-env33-c, cert-err34-c) */
    if (!listing || !feof(listing) || pclose(listing) != 0)
        errx(EXIT_FAILURE, "cannot list this program's symbols with nm");
}

static const char *function_at(uintptr_t address) {
    if (!symbol_count)
        read_symbols();
    for (size_t i = 0; i < symbol_count; i++)
        if (address - load_offset - symbols[i].start < symbols[i].size)
            return symbols[i].name;
    return "";
}
#endif

static sigjmp_buf after_fault;
static volatile uintptr_t faulting_address;

static void note_fault(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)info;
    faulting_address = PROGRAM_COUNTER((ucontext_t *)context);
    siglongjmp(after_fault, 1);
}

const char *first_to_touch(void (*call)(void *forbidden, const void *context),
                           const void *context) {
    static guarded_region region;
    if (!region.end)
        region = guarded_map(0);
    const struct sigaction on_fault = {.sa_sigaction = note_fault, .sa_flags = SA_SIGINFO};
    struct sigaction previous;
    sigaction(GUARD_SIGNAL, &on_fault, &previous);
    faulting_address = 0;
    if (!sigsetjmp(after_fault, 1))
        call(region.end, context);
    sigaction(GUARD_SIGNAL, &previous, NULL);
    return faulting_address ? function_at(faulting_address) : "";
}
