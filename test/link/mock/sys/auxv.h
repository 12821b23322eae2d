/* The least that Linux's and the BSDs' headers offer: no AT_HWCAP2, and no names for the bits. */
#if defined(__FreeBSD__) || defined(__OpenBSD__)
#define AT_HWCAP 25
int elf_aux_info(int aux, void *buf, int buflen);
#else
#define AT_HWCAP 16
unsigned long getauxval(unsigned long type);
#endif
