#!/bin/bash
# Checks what can be checked of macOS, Android and the BSDs without running them.
# shellcheck source=test/link/common.sh
source "$(dirname "$0")/common.sh"
needs clang

# detect_with TARGET MACRO FEATURE=BIT...: compiles detection for the target, and runs the same source
# against a mock of that system.
detect_with() {
    local flags=(-O2 -Wall -Wextra -Werror "${includes[@]}" -I"$here/mock")
    # clang 14 crashes on OpenBSD's stack protector.
    clang --target="$1" -ffreestanding -DA64K_HOSTED=1 -fno-stack-protector "${flags[@]}" -c "$source_dir/c/cpu_detect.c"
    clang "$clang_target" -U__linux__ -D"$2" "${flags[@]}" \
        "$source_dir/c/cpu_detect.c" "$here/mock/system.c" -o detect
    expect 0 qemu-aarch64 ./detect
    for feature in "${@:3}"; do
        expect "${feature#*=}" qemu-aarch64 ./detect "${feature%=*}"
    done
}

detection() {
    needs qemu-aarch64
    local asimd=(FP16=2 BF16=4 SHA3=8 FHM=64) sve=(SVE=16 SVE2=32)
    detect_with aarch64-linux-android __linux__ "${asimd[@]}" "${sve[@]}"
    detect_with aarch64-freebsd __FreeBSD__ "${asimd[@]}" "${sve[@]}"
    detect_with aarch64-openbsd __OpenBSD__ "${asimd[@]}" "${sve[@]}"
    detect_with arm64-apple-macos __APPLE__ "${asimd[@]}" SVE=0
}

# Builds the library for Mach-O, and links it, as far as that goes without Apple's SDK: freestanding.
macos() {
    PATH=$(dirname "$(realpath "$(command -v clang)")"):$PATH
    needs ld64.lld llvm-ar llvm-nm llvm-strip
    cat >macos.ini <<END
[binaries]
c = ['clang', '--target=arm64-apple-macos11', '-ffreestanding']
c_ld = 'lld'
ar = 'llvm-ar'
strip = 'llvm-strip'

[host_machine]
system = 'darwin'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
    meson setup build "$source_dir" --cross-file macos.ini -Dtests=false -Dwerror=true -Ddebug=false
    ninja -C build
    local link=(ld64.lld -arch arm64 -platform_version macos 11 11 -fatal_warnings)
    "${link[@]}" -dylib -all_load build/liba64k.a -o liba64k.dylib
    llvm-nm --extern-only --defined-only liba64k.dylib | grep ' _a64k_softmax_f32$'

    # The linker may cut code at any symbol, so the assembly has none but those of whole functions.
    ! llvm-nm -m build/liba64k.a.p/*.S.o | grep '(__TEXT,__text) non-external' | grep -v ' ltmp[0-9]*$' ||
        fail "those labels are inside functions"

    "${link[@]}" -dead_strip -e _a64k_add_f32 build/liba64k.a -o add
    expect "_a64k_add_f32 _a64k_add_f32_asimd" \
        xargs < <(llvm-nm --defined-only -m add | awk '/\(__TEXT,__text\)/ && /_a64k_/ { print $NF }')
}

"$1"
