// void checkpoint(void), for AArch64 and x86-64 Linux.
//
// Stores every register on the stack, as a lazy resolver or a signal would, but far enough down to
// spare what earlier calls left there. Then calls inspect_stack(registers, residue, top), and
// clears the scratch registers.
#define REGISTER_BYTES 1024
#define RESIDUE_BYTES 7168

    .section .note.GNU-stack, "", %progbits
    .text
    .globl checkpoint
    .type checkpoint, %function
checkpoint:
#ifdef __aarch64__
    sub sp, sp, #REGISTER_BYTES + RESIDUE_BYTES
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        .if \n < 31
            str x\n, [sp, #8 * \n]
        .endif
        str q\n, [sp, #256 + 16 * \n]
    .endr
    mov x0, sp
    add x1, sp, #REGISTER_BYTES
    add x2, sp, #REGISTER_BYTES + RESIDUE_BYTES
    bl inspect_stack
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18
        mov x\n, #0
    .endr
    .irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        movi v\n\().2d, #0
    .endr
    ldr x30, [sp, #8 * 30]
    add sp, sp, #REGISTER_BYTES + RESIDUE_BYTES
#else
    sub $REGISTER_BYTES + RESIDUE_BYTES + 8, %rsp
    .set place, 0
    .irp name, rax,rcx,rdx,rsi,rdi,r8,r9,r10,r11,rbx,rbp,r12,r13,r14,r15
        mov %\name, place(%rsp)
        .set place, place + 8
    .endr
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
        movups %xmm\n, 256 + 16 * \n(%rsp)
    .endr
    mov %rsp, %rdi
    lea REGISTER_BYTES(%rdi), %rsi
    lea RESIDUE_BYTES + 8(%rsi), %rdx
    call inspect_stack
    .irp name, rax,rcx,rdx,rsi,rdi,r8,r9,r10,r11
        xor %\name, %\name
    .endr
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
        pxor %xmm\n, %xmm\n
    .endr
    add $REGISTER_BYTES + RESIDUE_BYTES + 8, %rsp
#endif
    ret
