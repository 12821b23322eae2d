# shellcheck shell=bash
# Sets up Meson builds under build/. Source this from bash; it brings packages.sh with it.

# shellcheck source=scripts/lib/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

# What it takes to build for AArch64, and to run the result.
aarch64_packages=(meson/meson ninja-build/ninja gcc/cc libc6-dev pkgconf/pkg-config)
aarch64_options=()
if ! is_aarch64; then
    aarch64_packages+=(gcc-aarch64-linux-gnu/aarch64-linux-gnu-gcc libc6-dev-arm64-cross
        libc6:arm64 pkgconf:arm64/aarch64-linux-gnu-pkg-config qemu-user/qemu-aarch64)
    aarch64_options=(--cross-file "$root/scripts/cross/aarch64-linux.ini")
fi

# setup_build NAME [MESON_OPTION...] configures build/NAME, and prints only on failure. It starts
# again once the options change.
setup_build() {
    local directory=$root/build/$1 inputs output
    shift
    inputs=$*
    [[ $(cat "$directory/configured-with" 2>/dev/null) != "$inputs" ]] || return 0
    rm -rf "$directory"
    if ! output=$(meson setup "$directory" "$root" "$@" 2>&1); then
        echo "$output" >&2
        return 1
    fi
    echo "$inputs" >"$directory/configured-with"
}

# The same for AArch64: native there, and a cross build elsewhere.
setup_aarch64_build() {
    setup_build "$@" "${aarch64_options[@]}"
}
