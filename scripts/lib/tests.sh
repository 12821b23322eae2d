# shellcheck shell=bash disable=SC2034,SC2154
# The packages and the builds that the tests need. Source this after build.sh.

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
    install_python_tools test-tools pyelftools==0.32 || return 0
    # PATH is not enough: in some cross builds, Meson puts the compiler's directories first.
    PYTHONPATH=$(python3 -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
    export PYTHONPATH
}

setup_test_build() {
    local cross=$root/scripts/cross shared=-Ddefault_library=shared quick=-Ddebug=false
    case $1 in
    aarch64) setup_aarch64_build "$1" ;;
    clang)
        if is_aarch64; then
            CC=clang setup_build "$1" "$shared" "$quick"
        else
            setup_aarch64_build "$1" --cross-file "$cross/clang.ini" "$shared" "$quick"
        fi
        ;;
    asan) setup_build "$1" -Dasm=false -Db_sanitize=address,undefined -Dc_args="-fno-sanitize-recover=all -g1" "$quick" ;;
    tsan) setup_build "$1" -Dasm=false -Db_sanitize=thread "$quick" ;;
    firmware) setup_build "$1" --cross-file "$cross/aarch64-none.ini" "$quick" ;;
    firmware-small) setup_build "$1" --cross-file "$cross/aarch64-none.ini" -Dsve=false -Doptimization=s "$quick" ;;
    esac
}
