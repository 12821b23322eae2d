# shellcheck shell=bash disable=SC2034,SC2154
# The packages that the tests need. Source this after build.sh.

test_packages=(
    "${aarch64_packages[@]}" "${bench_packages[@]}" "${peer_packages[@]}" "${model_packages[@]}"
    check/check.pc check:arm64/check.pc libsodium-dev/libsodium.pc libb2-dev/libb2.pc
    libjansson-dev/jansson.pc libc6-dev/libc.a musl-dev:arm64
    clang/clang lld/ld.lld llvm/llvm-nm qemu-system-arm/qemu-system-aarch64
    cmake/cmake git/git xz-utils/xz g++/c++
)
is_aarch64 || test_packages+=(g++-aarch64-linux-gnu/aarch64-linux-gnu-g++)

# Each test that lacks something says so itself, and is skipped.
install_test_packages() {
    install_packages "${test_packages[@]}" || true
    install_python_tools test-tools pyelftools==0.32 || true
}
