# shellcheck shell=bash disable=SC2034
# Sourced by each test script, which then runs in an empty directory outside the checkout.
# meson.build sets the variables in capitals.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source_dir=${here%/test/link}
includes=(-I"$source_dir" -I"$source_dir/include")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ulimit -c 0

# The GNU tools for AArch64, and clang's option for the same target.
gcc=${GNU_PREFIX}gcc
clang_target=--target=$("$gcc" -dumpmachine)

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

needs() {
    local command
    for command; do
        command -v "$command" >/dev/null || skip "needs $command"
    done
}

# expect TEXT COMMAND...: the command succeeds and prints exactly TEXT.
expect() {
    local actual
    actual=$("${@:2}") || fail "status $? from: ${*:2}"$'\n'"$actual"
    diff <(echo "$1") <(echo "$actual") >&2 || fail "unexpected output from: ${*:2}"
}

# code_block FILE LANGUAGE prints that file's blocks of Markdown in that language.
code_block() {
    awk -v fence='```'"$2" '$0 == "```" { inside = 0 } inside; $0 == fence { inside = 1 }' "$source_dir/$1"
}

# QEMU computes the architected pointer authentication slowly, and its own algorithm quickly.
max_cpu=max,pauth-impdef=on
features_of_a53=0x1
features_of_max=0x7f
features_of_max_without_sve=0x4f

# check_consumer PROGRAM [FEATURES]: a build of consumer.c passes, and detects the CPU.
check_consumer() {
    needs qemu-aarch64
    expect "a64k $VERSION, features $features_of_a53" qemu-aarch64 -cpu cortex-a53 "$1"
    expect "a64k $VERSION, features ${2:-$FEATURES}" qemu-aarch64 -cpu "$max_cpu" "$1"
}

boot() {
    qemu-system-aarch64 -M virt -cpu "$1" -nic none -display none -serial stdio -kernel "$2" </dev/null
}

# What early_boot.c prints when hashing raises no exception, and the instruction after it does.
after_misaligned_load=$'hashed\nexception: ESR_EL1 = 0x96000021'
after_vector_instruction=$'hashed\nexception: ESR_EL1 = 0x1fe00000'
