#!/bin/bash
# Checks what can be checked of macOS and the BSDs without running them.
# shellcheck source=test/link/common.sh
source "$(dirname "$0")/common.sh"

includes=(-I"$source_dir" -I"$source_dir/include")

# detect_with TARGET MACRO FEATURE=BIT...: compiles detection for the target, and runs the same source
# against a mock of that system.
detect_with() {
    local flags=(-Wall -Wextra -Werror "${includes[@]}" -I"$here/mock")
    clang-22 --target="$1" -ffreestanding "${flags[@]}" -c "$source_dir/c/cpu_detect.c"
    clang-22 --target=aarch64-linux-gnu -U__linux__ -D"$2" "${flags[@]}" \
        "$source_dir/c/cpu_detect.c" "$here/mock/system.c" -o detect
    expect 0 qemu-aarch64 ./detect
    for feature in "${@:3}"; do
        expect "${feature#*=}" qemu-aarch64 ./detect "${feature%=*}"
    done
}

detection() {
    detect_with aarch64-linux-android __linux__ FP16=2 BF16=4 SHA3=8 FHM=64 SVE=16 SVE2=32
    detect_with aarch64-freebsd __FreeBSD__ FP16=2 BF16=4 SHA3=8 FHM=64 SVE=16 SVE2=32
    detect_with aarch64-openbsd __OpenBSD__ FP16=2 BF16=4 SHA3=8 FHM=64 SVE=16 SVE2=32
    detect_with arm64-apple-macos __APPLE__ FP16=2 BF16=4 SHA3=8 FHM=64 SVE=0
}

# Builds the library for Mach-O, and links it, as far as that goes without Apple's SDK: freestanding.
macos() {
    cat >macos.ini <<END
[binaries]
c = ['clang-22', '--target=arm64-apple-macos11', '-ffreestanding']
c_ld = 'lld'
ar = 'llvm-ar-22'
strip = 'llvm-strip-22'

[host_machine]
system = 'darwin'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
    meson setup build "$source_dir" --cross-file macos.ini -Dtests=false -Dwerror=true
    ninja -C build
    ld64.lld-22 -dylib -arch arm64 -platform_version macos 11 11 -fatal_warnings \
        -all_load build/liba64k.a -o liba64k.dylib
    llvm-nm-22 --extern-only --defined-only liba64k.dylib | grep ' _a64k_softmax_f32$'
}

"$1"
