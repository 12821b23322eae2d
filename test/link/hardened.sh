#!/bin/bash
# Links the whole archive in the ways that hardened applications do, and runs each result.
# shellcheck source=test/link/common.sh
source "$(dirname "$0")/common.sh"

cc=("$gcc" -O1 -I"$source_dir/include" "-Wl,--fatal-warnings")
whole_archive=("-Wl,--whole-archive" "$ARCHIVE" "-Wl,--no-whole-archive" -lm)

check_stack_is_not_executable() {
    "${GNU_PREFIX}readelf" -lW "$1" | grep 'GNU_STACK.* RW ' || fail "$1 has an executable stack"
}

# link_shared LINKER. Debian 12's start files lack the BTI note, and a shared library needs none of
# them. Debian 13's libc lacks the GCS note, which says nothing about this library.
link_shared() {
    local flags=(-fuse-ld="$1" -B.)
    [[ $1 != bfd || $("${GNU_PREFIX}ld" --help) != *gcs-report-dynamic* ]] || flags+=("-Wl,-z,gcs-report-dynamic=none")
    "${cc[@]}" -shared -nostartfiles -Wl,-z,text,-z,force-bti,-z,defs,-z,now "${flags[@]}" \
        "${whole_archive[@]}" -o liba64k.so
}

shared() {
    needs ld.lld
    ln -s "$(command -v ld.lld)" . # where a cross compiler will find it
    for linker in bfd lld; do
        link_shared "$linker"
        check_stack_is_not_executable liba64k.so
        "${cc[@]}" "$here/consumer.c" "$scratch/liba64k.so" -o consumer
        check_consumer ./consumer
    done
}

static_pie() {
    "${cc[@]}" -static-pie -Wl,-z,text "$here/consumer.c" "${whole_archive[@]}" -o consumer
    check_stack_is_not_executable consumer
    check_consumer ./consumer
}

musl() {
    local headers=$AARCH64_ROOT/usr/include/aarch64-linux-musl libraries=$AARCH64_ROOT/usr/lib/aarch64-linux-musl
    [[ -d $headers ]] || skip "needs Debian's musl-dev for arm64"
    local flags=(-nostdinc -isystem "$headers")
    "${cc[@]}" "${flags[@]}" -static -nostdlib -L"$libraries" "$libraries"/crt{1,i}.o "$here/consumer.c" \
        "${whole_archive[@]}" -Wl,--start-group -lc -lgcc -Wl,--end-group "$libraries/crtn.o" -o consumer
    check_consumer ./consumer
    cd "$source_dir"
    grep '\.c$' sources.txt | xargs "$gcc" "${flags[@]}" "${includes[@]}" -O2 -Wall -Werror -fsyntax-only
}

# 2 MiB of code on each side of the library's puts its constants beyond ADR and literal loads.
large_program() {
    printf '.text\n.skip 2 << 20\n' | "${cc[@]}" -Wa,--noexecstack -x assembler -c - -o padding.o
    "${cc[@]}" "$here/consumer.c" padding.o "${whole_archive[@]}" padding.o -o consumer
    check_consumer ./consumer
}

# The dynamic linker guards the pages of a library that carries the BTI note.
bti() {
    needs qemu-aarch64
    link_shared bfd
    "${cc[@]}" "$here/every_function.c" "$scratch/liba64k.so" -o every_function
    for vector_bytes in 16 32; do
        qemu-aarch64 -cpu "$max_cpu,sve-default-vector-length=$vector_bytes" \
            ./every_function assembly >/dev/null
    done

    "${cc[@]}" "$here/skip_landing_pad.c" "$scratch/liba64k.so" -o skip_landing_pad
    expect "returned" qemu-aarch64 -cpu neoverse-n1 ./skip_landing_pad
    expect "SIGILL" qemu-aarch64 -cpu "$max_cpu" ./skip_landing_pad
}

"$1"
