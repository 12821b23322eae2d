#!/bin/bash
# Boots bare-metal images and checks what they print.
# shellcheck source=test/link/common.sh
source "$(dirname "$0")/common.sh"

example_output() {
    cat <<END
image: success
corrupted image: the digest differs from the expected one
features: $1
silence: 36 in 256
noise: 5 in 256
yes: 205 in 256
no: 10 in 256
END
}

example() {
    needs qemu-system-aarch64
    local image=$BUILD_DIR/docs/examples/firmware/firmware.elf
    expect "$(example_output $features_of_a53)" boot cortex-a53 "$image"
    expect "$(example_output "$FEATURES")" boot max "$image"
}

# Hashing raises no exception, though a misaligned load and a vector instruction each do.
early_boot() {
    needs qemu-system-aarch64
    for cpu in cortex-a53 max; do
        expect "$after_misaligned_load" boot "$cpu" "$BUILD_DIR/test/link/misaligned_load.elf"
        expect "$after_vector_instruction" boot "$cpu" "$BUILD_DIR/test/link/vector_instruction.elf"
    done
    ! "${GNU_PREFIX}nm" "$BUILD_DIR/test/link/misaligned_load.elf" | grep a64k_features_in_use ||
        fail "single-stream hashing reads the feature words"
}

no_stdlib() {
    "$gcc" -nostdlib -static -Wl,--fatal-warnings,--entry=a64k_blake2b \
        -Wl,--whole-archive "$ARCHIVE" -o whole
    expect "" "${GNU_PREFIX}nm" --undefined-only whole
}

"$1"
