# shellcheck shell=bash
# Installs what a script lacks, and says so first. Source this from bash.
#
# A package is written DEBIAN_NAME[:arm64][/PROBE], where :arm64 marks a library that AArch64
# programs link. The probe is a command, NAME.pc for pkg-config, or a library's file. It is how
# systems without apt are checked; there, a package with no probe is taken to be present.

# macOS has bash 3.2, which takes an empty array for an unset variable.
((BASH_VERSINFO[0] > 4)) || set +u

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# Holds a file for each package that was last seen missing, so its age is that of the last change.
missing_directory=$root/build/missing-packages

# shellcheck source=scripts/lib/apt.sh
source "$root/scripts/lib/apt.sh"

has() {
    command -v "$1" >/dev/null
}

is_aarch64() {
    [[ $(uname -m) == aarch64 || $(uname -m) == arm64 ]]
}

is_installed() {
    local package=${1%%/*} probe=${1#*/}
    if [[ $1 == */* && ! $probe =~ \.(pc|a|so)$ ]]; then
        has "$probe"
    elif [[ $package == *:arm64 ]] && ! is_aarch64; then
        is_in_sysroot "${package%:*}"
    elif has_apt; then
        is_in_dpkg "${package%:*}"
    elif [[ $probe == *.pc ]]; then
        pkg-config --exists "${probe%.pc}" 2>/dev/null
    elif [[ $1 == */* && $(uname) == Linux ]]; then
        [[ $(cc -print-file-name="$probe" 2>/dev/null) == /* ]]
    fi
}

# Names the packages as this system's package manager does.
report_missing() {
    local manager=apt-get column=1 package name names=() others=()
    if ! has_apt && has dnf; then
        manager=dnf column=2
    elif ! has_apt && has brew; then
        manager=brew column=3
    fi
    for package; do
        name=$(awk -v package="${package%:*}" -v column="$column" \
            '$1 == package { package = $column; exit } END { print package }' \
            "$root/scripts/lib/package-names.txt")
        if [[ $name == - ]] || ! has "$manager" || { [[ $package == *:arm64 ]] && ! is_aarch64; }; then
            others+=("$package")
        else
            names+=("$name")
        fi
    done
    ((${#names[@]} == 0)) || echo "Missing; to install: $manager install ${names[*]}" >&2
    ((${#others[@]} == 0)) || echo "Missing, by Debian's names: ${others[*]}" >&2
}

# Prints the name of each package that is not installed.
missing_among() {
    local package marker
    mkdir -p "$missing_directory"
    for package; do
        marker=$missing_directory/${package%%/*}
        if is_installed "$package"; then
            rm -f "$marker"
        else
            touch "$marker"
            echo "${package%%/*}"
        fi
    done | sort -u
}

# Installs as many as it can, and fails with a list of the rest.
install_packages() {
    local package for_system=() for_sysroot=() missing
    for package in $(missing_among "$@"); do
        if [[ $package == *:arm64 ]] && ! is_aarch64; then
            for_sysroot+=("${package%:*}")
        else
            for_system+=("${package%:*}")
        fi
    done
    ((${#for_system[@]} + ${#for_sysroot[@]})) || return 0
    if has_apt; then
        ((${#for_system[@]} == 0)) || apt_install "${for_system[@]}" || true
        ((${#for_sysroot[@]} == 0)) || add_to_sysroot "${for_sysroot[@]}" || true
    fi
    missing=$(missing_among "$@")
    [[ $missing ]] || return 0
    # shellcheck disable=SC2086 # one word for each package
    report_missing $missing
    return 1
}

# install_python_tools ENVIRONMENT NAME==VERSION... fills build/ENVIRONMENT and puts it first on PATH.
install_python_tools() {
    local environment=$root/build/$1
    shift
    if [[ $(cat "$environment/installed" 2>/dev/null) != "$*" ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv || return
        install_packages ca-certificates || return
        echo "Installing from PyPI into $environment: $*" >&2
        python3 -m venv --clear "$environment" &&
            "$environment/bin/pip" install --quiet --disable-pip-version-check "$@" >&2 &&
            echo "$*" >"$environment/installed" || return
    fi
    PATH=$environment/bin:$PATH
}
