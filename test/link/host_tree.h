/* Names that boot loaders and kernels define for every file, here as text that cannot compile. */
#ifndef __ASSEMBLER__
#define noinline @
#define noreturn @
#define fallthrough @
#define notrace @
#define asmlinkage @
#define current @
#define barrier(...) @
#define likely(...) @
#define unlikely(...) @
#define debug(...) @
#define min(...) @
#define max(...) @
#define clamp(...) @
#define swap(...) @
#define roundup(...) @
#define rounddown(...) @
#define round_up(...) @
#define round_down(...) @
#define container_of(...) @
#define ALIGN(...) @
#define ARRAY_SIZE(...) @
#define BIT(...) @
#define DIV_ROUND_UP(...) @
#define MIN(...) @
#define MAX(...) @
#define PAGE_SIZE @
#endif
