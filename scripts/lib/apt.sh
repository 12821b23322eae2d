# shellcheck shell=bash disable=SC2154
# The half of packages.sh for Debian and Ubuntu. It leaves apt's sources and dpkg's architectures as
# they are: whatever needs other sources or another architecture uses a temporary copy of apt's state.

# On other CPUs, the libraries that AArch64 programs need are unpacked here.
sysroot=$root/build/sysroot
# Requests that the sources cannot meet, so that not every run asks for a password to try again.
not_offered=$root/build/not-offered

has_apt() {
    has apt-get && has dpkg-query
}

is_in_dpkg() {
    [[ $(dpkg-query -Wf '${db:Status-Status} ' "$1:$(dpkg --print-architecture)" "$1:all" 2>/dev/null) =~ (^| )installed ]]
}

is_in_sysroot() {
    [[ -e $sysroot/.packages/$1 ]]
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Copies apt's sources into a new directory, `state`, and points `apt_options` at it.
use_private_state() {
    state=$(mktemp -d)
    chmod 755 "$state" # apt downloads as another user
    mkdir -p "$state"/{sources,lists/partial,cache/archives/partial}
    cp /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources} "$state/sources" 2>/dev/null || true
    apt_options=(-o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$state/sources"
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache" -o Acquire::Languages=none)
}

# Sets `offered` to those of the packages that the sources have.
find_offered() {
    local package
    offered=()
    for package; do
        [[ $(LC_ALL=C apt-cache "${apt_options[@]}" policy "$package") != *"Candidate: "[0-9]* ]] || offered+=("$package")
    done
}

# Debian 12 has LLVM 22 only in its security suite, which debootstrap leaves out. A full mirror
# keeps that suite beside its main archive.
borrow_security_suite() {
    local release mirror
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    grep -qx ID=debian /etc/os-release && [[ $(apt-cache policy) != *"$release-security"* ]] || return
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $release" | sed -n 1p)
    [[ $mirror ]] || return
    echo "Looking in Debian's $release-security suite too, for this installation only" >&2
    use_private_state
    echo "deb ${mirror%/}-security $release-security main" >"$state/sources/borrowed.list"
    as_root apt-get "${apt_options[@]}" -qq update >&2
}

apt_install() {
    local state='' apt_options=() offered updated=true
    ((EUID == 0)) || has sudo || return
    ! grep -qsxF "$*" "$not_offered" || return
    echo "Installing with apt-get: $*" >&2
    # One unreachable source need not stop the rest.
    as_root apt-get -qq update --error-on=any >&2 || updated=false
    find_offered "$@"
    ((${#offered[@]} == $#)) || ! borrow_security_suite || find_offered "$@"
    if ((${#offered[@]})); then
        as_root env DEBIAN_FRONTEND=noninteractive apt-get "${apt_options[@]}" -q -y --no-install-recommends \
            --no-remove -o DPkg::Lock::Timeout=300 install "${offered[@]}" >&2
    elif $updated; then
        echo "$*" >>"$not_offered"
    fi
    [[ ! $state ]] || as_root rm -rf "$state"
}

# Needs no privileges.
add_to_sysroot() {
    local state apt_options offered
    echo "Fetching AArch64 libraries into $sysroot: $*" >&2
    use_private_state
    # Ubuntu keeps Arm packages in an archive of their own.
    sed -i -E 's#//[^/]*(archive|security)\.(ubuntu\.[a-z]+)/ubuntu#//ports.\2/ubuntu-ports#' "$state"/sources/*
    # The cross compiler has its own copy of the C library's headers, and tools run on this machine.
    printf '%s\n' 'Package: this-machine' 'Status: install ok installed' 'Version: 1' \
        'Architecture: all' 'Provides: libc6-dev, libc-dev, gcc, gcc-aarch64-linux-gnu, mawk' >"$state/status"
    apt_options+=(-o Dir::State::status="$state/status" -o Dir::State::extended_states="$state/extended"
        -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=true)
    apt-get "${apt_options[@]}" -qq update >&2 || true
    find_offered "$@"
    ((${#offered[@]})) &&
        apt-get "${apt_options[@]}" -qq --no-install-recommends --download-only install "${offered[@]}" >&2 &&
        unpack_into_sysroot "$state"/cache/archives/*.deb &&
        (cd "$sysroot/.packages" && touch "${offered[@]}")
    rm -rf "$state"
}

unpack_into_sysroot() {
    local archive link
    mkdir -p "$sysroot"/{.packages,usr/lib}
    ln -sfn usr/lib "$sysroot/lib"
    for archive; do
        dpkg-deb --fsys-tarfile "$archive" |
            tar -x -C "$sysroot" --keep-directory-symlink --no-same-owner --exclude=./usr/share || return
    done
    # Absolute paths would lead out of the sysroot.
    find "$sysroot" -lname '/*' | while read -r link; do
        ln -sfnr "$sysroot$(readlink "$link")" "$link"
    done
    # shellcheck disable=SC2016 # pkg-config expands it
    find "$sysroot" -name '*.pc' -type f -exec sed -i 's#=/usr#=${pcfiledir}/../../..#' {} +
}
