// Functions that each break the ABI in one way, and two that keep it.
#include "asm/common/function.inc"

.macro specimen name, instruction:vararg
    function \name
        \instruction
        ret
    end_function
.endm

.irp n, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
    specimen breaks_x\n, mov w\n, w\n
.endr
.irp n, 8, 9, 10, 11, 12, 13, 14, 15
    specimen breaks_d\n, fmov s\n, s\n
.endr
specimen breaks_sp, sub sp, sp, #16
specimen breaks_fpcr, msr fpcr, x0
specimen breaks_stack, str xzr, [sp, #8]
specimen reads_argument, ldr x0, [x0]

function uses_4112_stack_bytes
    reserve_stack 4096
    str xzr, [sp, #-16]!
    add sp, sp, #16
    release_stack 4096
    add x0, x0, x7
    ret
end_function
