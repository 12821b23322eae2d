# shellcheck shell=bash disable=SC2034
# Sets up Meson builds under build/. Source this from bash; it brings packages.sh with it.

# shellcheck source=scripts/lib/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

# What it takes to build for this machine; and to build for AArch64, and run the result.
native_packages=(meson/meson ninja-build/ninja gcc/cc libc6-dev pkgconf/pkg-config)
aarch64_packages=("${native_packages[@]}")
if ! is_aarch64; then
    aarch64_packages+=(gcc-aarch64-linux-gnu/aarch64-linux-gnu-gcc libc6-dev-arm64-cross
        qemu-user/qemu-aarch64 libc6:arm64 libgomp1:arm64 libstdc++6:arm64)
    export QEMU_LD_PREFIX=$sysroot
fi

# The benchmark's libraries, and the peers that it compares with if they are there.
bench_packages=(libjansson-dev:arm64/jansson.pc libgomp1:arm64/libgomp.so)
peer_packages=(libsodium-dev:arm64/libsodium.pc libb2-dev:arm64/libb2.pc libssl-dev:arm64/libcrypto.pc
    libsleef-dev:arm64/sleef.pc libxnnpack-dev:arm64/libXNNPACK.so libpthreadpool-dev:arm64/libpthreadpool.so)
model_packages=(python3/python3 qemu-user/qemu-aarch64 llvm-22/llvm-mca-22)

quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" >&2 && return 1; }
}

# setup_build NAME [MESON_OPTION...] configures build/NAME, and prints only on failure. It starts
# again if the options change. Once a missing package has arrived, Meson looks for everything again.
setup_build() {
    local directory=$root/build/$1 stamp=$root/build/$1/configured-with
    shift
    if [[ $(cat "$stamp" 2>/dev/null) != "$root $*" ]]; then
        rm -rf "$directory"
        quietly meson setup "$directory" "$root" "$@" || return
    elif [[ $missing_directory -nt $stamp ]]; then
        quietly meson configure --clearcache "$directory" &&
            quietly meson setup --reconfigure "$directory" "$root" || return
    else
        quietly ninja -C "$directory" build.ninja
        return
    fi
    echo "$root $*" >"$stamp"
}

sysroot_cross_file() {
    cat <<END
[constants]
sysroot = '$sysroot'
headers = ['-isystem', sysroot / 'usr/include', '-isystem', sysroot / 'usr/include/aarch64-linux-gnu']
libraries = sysroot / 'usr/lib/aarch64-linux-gnu'

[binaries]
pkg-config = 'pkg-config'
pkgconfig = 'pkg-config'

[properties]
aarch64_root = sysroot
pkg_config_libdir = libraries / 'pkgconfig'

[built-in options]
c_args = headers
c_link_args = ['-L' + libraries, '-Wl,-rpath-link,' + libraries]
END
}

# The same for AArch64: native there, and elsewhere a cross build against the sysroot.
setup_aarch64_build() {
    local file=$root/build/sysroot.ini
    if is_aarch64; then
        setup_build "$@"
    else
        sysroot_cross_file | cmp -s - "$file" || sysroot_cross_file >"$file"
        setup_build "$1" --cross-file "$root/scripts/cross/aarch64-linux.ini" --cross-file "$file" "${@:2}"
    fi
}
