#include "cpu.h"

#include <a64k.h>

#define READ_REGISTER(name)                                                                        \
    __extension__({                                                                                \
        uint64_t value;                                                                            \
        __asm__ volatile("mrs %0, " name : "=r"(value));                                           \
        value;                                                                                     \
    })
#define WRITE_REGISTER(name, value)                                                                \
    __asm__ volatile("msr " name ", %0\n\tisb" : : "r"((uint64_t)(value)) : "memory")

/* By number, because an assembler knows the names only once the FPU or SVE is turned on. */
#define FPCR "s3_3_c4_c4_0"
#define ZCR_EL1 "s3_0_c1_c2_0"
#define ID_AA64ZFR0_EL1 "s3_0_c0_c4_4"

enum {
    SCTLR_MMU = 1 << 0,
    SCTLR_CHECK_ALIGNMENT = 1 << 1,
    SCTLR_CACHES = 1 << 2 | 1 << 12,
    CPACR_SVE = 3 << 16,
    CPACR_FPU = 3 << 20,
    ZCR_LONGEST_VECTORS = 0xf,
    MAIR_DEVICE_THEN_NORMAL = 0xff00,
    TCR_4_GIB = 32,
    TCR_CACHED_WALKS = 0x35 << 8,
    TCR_NO_UPPER_HALF = 1 << 23,
    BLOCK = 1 << 10 | 1,            /* accessed and valid */
    BLOCK_NORMAL = 3 << 8 | 1 << 2, /* inner shareable, second attribute of MAIR */
};
#define BLOCK_NO_EXECUTE (UINT64_C(3) << 53)

void enable_mmu(void) {
    /* An identity map in blocks of 1 GiB: devices, then RAM. */
    static _Alignas(64)
        const uint64_t blocks[4] = {BLOCK | BLOCK_NO_EXECUTE, 0x40000000 | BLOCK | BLOCK_NORMAL};
    WRITE_REGISTER("mair_el1", MAIR_DEVICE_THEN_NORMAL);
    WRITE_REGISTER("tcr_el1", TCR_4_GIB | TCR_CACHED_WALKS | TCR_NO_UPPER_HALF);
    WRITE_REGISTER("ttbr0_el1", (uintptr_t)blocks);
    __asm__ volatile("tlbi vmalle1\n\tdsb nsh\n\tisb" : : : "memory");
    const uint64_t control = READ_REGISTER("sctlr_el1") & ~(uint64_t)SCTLR_CHECK_ALIGNMENT;
    WRITE_REGISTER("sctlr_el1", control | SCTLR_MMU | SCTLR_CACHES);
}

static unsigned id_field(uint64_t id_register, unsigned lowest_bit) {
    return id_register >> lowest_bit & 0xf;
}

unsigned enable_vector_units(void) {
    const uint64_t processor = READ_REGISTER("id_aa64pfr0_el1");
    const bool has_sve = id_field(processor, 32) != 0;
    WRITE_REGISTER("cpacr_el1", CPACR_FPU | (has_sve ? CPACR_SVE : 0));
    WRITE_REGISTER(FPCR, 0); /* round to nearest, no traps: its value at reset is unknown */

    unsigned features = A64K_CPU_ASIMD;
    if (id_field(processor, 20) == 1)
        features |= A64K_CPU_FP16;
    if (id_field(READ_REGISTER("id_aa64isar0_el1"), 48) != 0)
        features |= A64K_CPU_FHM;
    if (id_field(READ_REGISTER("id_aa64isar1_el1"), 44) != 0)
        features |= A64K_CPU_BF16;
    if (id_field(READ_REGISTER("id_aa64isar0_el1"), 32) != 0)
        features |= A64K_CPU_SHA3;
    if (has_sve) {
        WRITE_REGISTER(ZCR_EL1, ZCR_LONGEST_VECTORS);
        features |= A64K_CPU_SVE;
        if (id_field(READ_REGISTER(ID_AA64ZFR0_EL1), 0) != 0)
            features |= A64K_CPU_SVE2;
    }
    return features;
}
