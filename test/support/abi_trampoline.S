// uint64_t a64k_abi_trampoline(function, arguments[8], registers[22], has_sve)
//
// Exchanges the preserved registers and SP with `registers` around one call. The callee may break
// any register, so the way back is kept in memory of our own: one call at a time.
#include "asm/common/function.inc"

    use_extensions sve

#define SP_OFFSET 160
#define REGISTERS_OFFSET 176            // in `caller`, after its own registers, SP and FPCR

    .lcomm SYMBOL(a64k_caller), 192

.macro transfer instruction, base
    \instruction x18, x19, [\base]
    \instruction x20, x21, [\base, #16]
    \instruction x22, x23, [\base, #32]
    \instruction x24, x25, [\base, #48]
    \instruction x26, x27, [\base, #64]
    \instruction x28, x29, [\base, #80]
    \instruction d8, d9, [\base, #96]
    \instruction d10, d11, [\base, #112]
    \instruction d12, d13, [\base, #128]
    \instruction d14, d15, [\base, #144]
.endm

.macro save_to base
    transfer stp, \base
    mov x11, sp
    mrs x12, fpcr
    stp x11, x12, [\base, #SP_OFFSET]
.endm

.macro load_from base
    transfer ldp, \base
    ldr x11, [\base, #SP_OFFSET]
    mov sp, x11
.endm

function abi_trampoline
    .cfi_undefined x30
    address_of x9, caller
    save_to x9
    stp x2, x30, [x9, #REGISTERS_OFFSET]

    // All ones is a NaN in every float type.
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        movi v\n\().16b, #0xff
        tbz w3, #0, 1f
        mov z\n\().b, #-1
1:
    .endr
    tbz w3, #0, 1f
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        ptrue p\n\().b, vl5
    .endr
1:
    load_from x2
    mov x16, x0
    ldp x6, x7, [x1, #48]
    ldp x4, x5, [x1, #32]
    ldp x2, x3, [x1, #16]
    ldp x0, x1, [x1]
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15, 17
        mov x\n, #-\n
    .endr
    blr x16

    address_of x9, caller
    ldp x10, x30, [x9, #REGISTERS_OFFSET]
    save_to x10
    load_from x9
    ret
end_function
