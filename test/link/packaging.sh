#!/bin/bash
# Gets the library in each of the ways that users do, and builds their programs against it.
# shellcheck source=test/link/common.sh
source "$(dirname "$0")/common.sh"

strict=(-Wall -Wextra -pedantic -Werror)
for_aarch64=(-G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64)

cp -r "$here/consumer" .
cp "$here/consumer.c" consumer/consumer.c
cp "$here/consumer.c" consumer/consumer.cpp

# Commits the sources as they are now, so that the test sees unfinished work and needs no history.
make_repository() {
    needs git
    local git=(git --git-dir="$scratch/a64k.git" --work-tree="$source_dir")
    git init --quiet --bare a64k.git
    "${git[@]}" -C "$source_dir" add --all
    "${git[@]}" -c user.name=a64k -c user.email= -c commit.gpgsign=false commit --quiet -m Snapshot
}

# install_from BUILD KIND installs under root/, checks the files, and sets `libdir`.
install_from() {
    meson install -C "$1" --no-rebuild --destdir "$scratch/root"
    libdir=$(dirname "$(find "$scratch/root" -name pkgconfig)")
    local files=(a64k-config-version.cmake a64k-config.cmake a64k.h a64k.pc)
    [[ $2 == shared ]] || files+=(liba64k.a)
    [[ $2 == static ]] || files+=(liba64k.so "liba64k.so.${VERSION%.*}" "liba64k.so.$VERSION")
    expect "${files[*]}" xargs < <(find root ! -type d -printf '%f\n' | LC_ALL=C sort)
}

installed() {
    needs cmake "${GNU_PREFIX}g++"
    install_from "$BUILD_DIR" "$LIBRARY_KIND"
    export PKG_CONFIG_SYSROOT_DIR=$scratch/root PKG_CONFIG_LIBDIR=$libdir/pkgconfig
    expect "$VERSION" pkg-config --modversion a64k
    local flags
    read -ra flags < <(pkg-config --cflags --libs a64k)
    flags+=("-Wl,-rpath,$libdir")
    "$gcc" -std=c11 "${strict[@]}" consumer/consumer.c "${flags[@]}" -o in_c
    "${GNU_PREFIX}g++" -std=c++11 "${strict[@]}" consumer/consumer.cpp "${flags[@]}" -o in_cpp
    check_consumer ./in_c
    check_consumer ./in_cpp

    cmake -S consumer -B cmake "${for_aarch64[@]}" -DCMAKE_C_COMPILER="$gcc" \
        -DCMAKE_PREFIX_PATH="$scratch/root/usr/local" -DVERSION="$VERSION"
    cmake --build cmake
    check_consumer cmake/in_c
}

readme() {
    needs qemu-aarch64
    code_block README.md c >example.c
    "$gcc" -std=c11 "${strict[@]}" example.c -I"$source_dir/include" "$ARCHIVE" -lm
    expect "$(code_block README.md text)" qemu-aarch64 -cpu "$max_cpu" ./a.out
}

# A shared library for this machine, called from Python as the manual shows.
tarball() {
    needs xz
    make_repository
    git clone --quiet a64k.git checkout
    meson setup release checkout -Dtests=false
    meson dist -C release --no-tests
    tar xf "release/meson-dist/a64k-$VERSION.tar.xz"

    meson setup build "a64k-$VERSION" -Dtests=false -Ddefault_library=shared
    ninja -C build
    install_from build shared
    expect "$(PYTHONPATH=$here:${PYTHONPATH-} python3 -c 'from archive import API; print(*sorted(API), sep="\n")')" \
        env LC_ALL=C nm --dynamic --defined-only --format=just-symbols "$libdir/liba64k.so"
    code_block docs/linking.md python >example.py
    expect "$(code_block docs/linking.md text)" env LD_LIBRARY_PATH="$libdir" python3 example.py

    ! grep -i 'minimum meson_version' "$BUILD_DIR/meson-logs/meson-log.txt" ||
        fail "the build uses a feature that the oldest supported Meson lacks"
}

# For this machine too, in a debug build, and with no pkg-config to find a dependency with.
subproject() {
    needs c++
    make_repository
    mkdir consumer/subprojects
    code_block docs/linking.md ini | sed "s|/path/to/a64k|$scratch/a64k.git|" >consumer/subprojects/a64k.wrap
    PKG_CONFIG_LIBDIR=$scratch meson setup build consumer --buildtype=debug -Da64k:asm=false
    [[ ! -e build/subprojects/a64k/test ]] || fail "the subproject configures its tests"
    ninja -C build
    [[ ! -e build/subprojects/a64k/liba64k.so ]] || fail "the subproject is not static by default"
    expect "a64k $VERSION, features 0" build/in_c
    expect "a64k $VERSION, features 0" build/in_cpp
}

# With the newest clang here, under a parent whose flags would break the library's promises.
fetch_content() {
    needs cmake clang
    make_repository
    local clang
    clang=$(compgen -c clang | grep -Ex 'clang(-[0-9]+)?' | sort -V | tail -n 1)
    cmake -S consumer -B cmake "${for_aarch64[@]}" -DCMAKE_BUILD_TYPE=Debug -DBUILD_SHARED_LIBS=ON \
        -DCMAKE_C_COMPILER="$clang" -DCMAKE_C_COMPILER_TARGET="${clang_target#*=}" \
        -DCMAKE_C_FLAGS="-O0 -ffast-math -Wall -Wextra -Werror" -DREPOSITORY="$scratch/a64k.git"
    cmake --build cmake
    check_consumer cmake/in_c "$features_of_max"
    "$here/footprint.py" cmake/_deps/a64k-build/liba64k.a
}

"$1"
