# shellcheck shell=bash disable=SC2034
# Sourced by each test script, which then runs in an empty directory outside the checkout.
# Meson sets ARCHIVE and BUILD_DIR to the library under test and its build directory.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source_dir=${here%/test/link}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ulimit -c 0

fail() {
    echo "$*" >&2
    exit 1
}

# expect TEXT COMMAND...: the command succeeds and prints exactly TEXT.
expect() {
    local actual
    actual=$("${@:2}") || fail "status $? from: ${*:2}"$'\n'"$actual"
    diff <(echo "$1") <(echo "$actual") >&2 || fail "unexpected output from: ${*:2}"
}

# QEMU computes the architected pointer authentication slowly, and its own algorithm quickly.
max_cpu=max,pauth-impdef=on
features_of_a53=0x1
features_of_max=0x7f
features_of_max_without_sve=0x4f

# check_consumer PROGRAM [FEATURES]: a build of consumer.c passes, and detects the CPU.
check_consumer() {
    expect "a64k $VERSION, features $features_of_a53" qemu-aarch64 -cpu cortex-a53 "$1"
    expect "a64k $VERSION, features ${2:-$FEATURES}" qemu-aarch64 -cpu "$max_cpu" "$1"
}
