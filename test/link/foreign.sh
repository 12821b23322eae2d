#!/bin/bash
# Compiles the bare sources as another project's build would: with its flags, and none of ours.
# shellcheck source=test/link/common.sh
source "$(dirname "$0")/common.sh"

sources_like() {
    grep "$1" "$source_dir/sources.txt"
}

# compile DIRECTORY COMPILER [FLAG...] takes the sources' paths on its standard input.
compile() {
    local path
    mkdir -p "$1"
    while read -r path; do
        "${@:2}" "${includes[@]}" -c "$source_dir/$path" -o "$1/${path//\//_}.o" || return
    done
}

source_list() {
    cd "$source_dir"
    expect "$(find asm c -name '*.[cS]' -not -path 'c/ggml/*' | LC_ALL=C sort)" cat sources.txt
}

# The levels are those furthest from our own. Assembly does not depend on them.
whole_library() {
    needs clang
    local flags=(-fPIC -Wall -Wextra -Werror -include "$here/host_tree.h")
    sources_like . | compile gcc "$gcc" -Og -fstack-protector-strong "${flags[@]}"
    sources_like '\.c$' | compile clang clang "$clang_target" -O3 "${flags[@]}"
    for compiler in gcc clang; do
        "${GNU_PREFIX}ar" rcs $compiler.a $compiler/*.c.o gcc/*.S.o
        "$here/hygiene.py" --foreign $compiler.a
        "$gcc" "${includes[@]}" "$here/consumer.c" $compiler/*.c.o gcc/*.S.o -lm -o consumer
        check_consumer ./consumer "$features_of_max"
    done
    "$here/footprint.py" --stack-only gcc.a clang.a
}

# Where the assembly does not apply, each file of it is empty. So it is for SVE when that is off.
other_cpu() {
    needs clang
    sources_like '\.S$' | compile empty/x86 clang --target=x86_64-linux-gnu -Werror
    sources_like 'sve.*\.S$' | compile empty/sve "$gcc" -DA64K_WITH_SVE=0
    expect "" "${GNU_PREFIX}nm" --extern-only --print-file-name --quiet empty/*/*.o
}

refusals() {
    for flags in -O0 "-O2 -ffast-math" "-O2 -ffinite-math-only"; do
        # shellcheck disable=SC2086 # the flags are several words
        ! sources_like '\.c$' | compile refused "$gcc" $flags -E 2>errors || fail "the sources compile with $flags"
        grep -m 1 'a64k: compile with' errors
    done
}

# The files that the manual lists for hashing, with flags like OP-TEE's: no -ffreestanding.
boot_loader() {
    needs clang qemu-system-aarch64
    local example=$source_dir/docs/examples/firmware
    code_block docs/linking.md make | grep -Eo '\b(c|asm)/[a-z0-9_/]+\.[cS]' >hashing
    local flags=(-mstrict-align -mgeneral-regs-only -fno-stack-protector -fno-pie -Wall -Wextra -Werror)
    "$gcc" "${flags[@]}" -O2 -ffreestanding "${includes[@]}" -DMISALIGNED_LOAD -c \
        "$example"/{start.S,board.c} "$here/early_boot.c"
    mkdir headers
    echo '#include <stdint-gcc.h>' >headers/stdint.h
    flags+=(-nostdinc -include "$here/host_tree.h")
    for level in -O0 -Os -O2; do
        compile gcc "$gcc" $level "${flags[@]}" -isystem headers -isystem "$("$gcc" -print-file-name=include)" <hashing
        compile clang clang --target=aarch64-none-elf $level "${flags[@]}" -Qunused-arguments \
            -isystem "$(clang -print-resource-dir)/include" <hashing
        for compiler in gcc clang; do
            "${GNU_PREFIX}ld" -T "$example/firmware.ld" ./*.o $compiler/*.o -o image
            expect "$after_misaligned_load" boot cortex-a53 image
        done
    done
}

"$1"
