# shellcheck shell=bash
# Sourced: installing from Debian, from its other suites and from conda-forge.
set -euo pipefail

# shellcheck source=scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "there is no sudo; run this as root, then try again: $*"
    fi
}

# Some names are only provided by another package, so those count too.
installed_packages() {
    dpkg-query -W -f '${db:Status-Status} ${Package}, ${Provides}\n' |
        sed -n 's/^installed //p' | tr ',' '\n' | awk '{print $1}'
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "this is not Debian or Ubuntu, so install this system's equivalents of: $*"
        return
    fi
    local missing
    mapfile -t missing < <(printf '%s\n' "$@" | grep -vxFf <(installed_packages))
    ((${#missing[@]} > 0)) || return 0
    say "installing ${missing[*]}"
    as_root apt-get update -qq || say "some package lists could not be updated; trying anyway"
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

is_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; }

debian_mirror() {
    # shellcheck disable=SC2016 # apt expands this, not the shell
    local listed=(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Component: main')
    [[ ${DIORAMA_MIRROR:-} ]] || DIORAMA_MIRROR=$("${listed[@]}" | grep -m 1 .) ||
        fail "apt's sources name no Debian mirror: set DIORAMA_MIRROR to one"
    echo "$DIORAMA_MIRROR"
}

# Runs apt-get with package lists of its own in the current folder, so the system's stay as they are.
private_apt() {
    apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/none" \
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" \
        -o "APT::Sandbox::User=$(id -un)" "$@"
}

# list_suite SUITE TYPE... fetches those private lists, of deb or deb-src.
list_suite() {
    local mirror type
    mirror=$(debian_mirror)
    mkdir -p none lists/partial cache
    for type in "${@:2}"; do
        echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main"
    done >sources.list
    private_apt update
}

# unpack_backports FOLDER PACKAGE... comes after list_suite bookworm-backports.
unpack_backports() {
    local package
    for package in "${@:2}"; do
        private_apt download "$package/bookworm-backports"
        dpkg -x "$package"_*.deb "$1"
    done
}

# Debian 12's own lavapipe lacks descriptor indexing. A newer one goes in the user's data folder,
# where the Vulkan loader finds it, so no system package is replaced.
install_lavapipe() (
    data=${XDG_DATA_HOME:-$HOME/.local/share}
    manifest=$data/vulkan/icd.d/diorama_lavapipe.json
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    list_suite bookworm-backports deb
    unpack_backports unpacked mesa-vulkan-drivers
    install -D -m 644 unpacked/usr/lib/*/libvulkan_lvp.so "$data/diorama/libvulkan_lvp.so"
    mkdir -p "${manifest%/*}"
    # A relative path is relative to the manifest.
    sed 's|"library_path": *"[^"]*"|"library_path": "../../diorama/libvulkan_lvp.so"|' \
        unpacked/usr/share/vulkan/icd.d/lvp_icd*.json >"$manifest"
    say "lavapipe is set up; to undo that, remove $data/diorama and $manifest"
)

find_conda() {
    type -P micromamba || type -P mamba || type -P conda
}

# install_from_conda FOLDER ARG... does nothing if that has succeeded before.
install_from_conda() {
    local folder=$1 conda
    [[ $(cat "$folder/installed" 2>/dev/null) != "${*:2}" ]] || return 0
    conda=$(find_conda) ||
        fail "$2 comes from conda-forge: put micromamba, mamba or conda on PATH first"
    say "installing $2 in $folder"
    rm -rf "$folder"
    "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
        "${@:2}" >&2
    echo "${*:2}" >"$folder/installed"
}

# Ogre-Next's package lacks its shader templates, which Gazebo's renderer carries.
install_ogre() {
    install_from_conda "$build/peers/ogre" ogre-next=2.3.3
    install_from_conda "$build/peers/templates" libgz-rendering8=8.2.2 --no-deps
    configure "-DDIORAMA_PEERS=$build/peers"
}

# install_from_sid PACKAGE PROGRAM. It needs sid's C library, so that, its loader and the other
# libraries go beside it. Told that nothing is installed, apt fetches them all.
install_from_sid() (
    beside=${2%/*}
    [[ ! -e $2 ]] || exit 0
    command -v apt-get >/dev/null || fail "$1 comes from Debian, and there is no apt here"
    say "installing $1 in $beside"
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    list_suite sid deb
    touch status
    private_apt -o "Dir::State::Status=$PWD/status" -o Debug::NoLocking=true \
        install --download-only --no-install-recommends "$1" >&2
    dpkg -x cache/archives/"$1"_*.deb package
    for package in cache/archives/[lz]*.deb; do dpkg -x "$package" all; done
    dpkg -x cache/archives/libc6_*.deb libc
    program=$(find package -type f -size +1M -executable)
    mkdir -p "$beside/lib"
    cp libc/usr/lib/*-linux-*/*.so.* "$beside/lib"
    cp "$beside"/lib/ld-linux*.so.* "$beside/ld.so"
    libraries=$(find "$PWD"/all/usr/lib -type d -printf '%p:')
    "$beside/ld.so" --library-path "${libraries%:}" --list "$program" |
        awk '$2 == "=>" && $1 !~ "/" {print $3}' | xargs cp -t "$beside/lib"
    install "$program" "$2"
)

install_godot() {
    install_from_sid godot-template-release "$build/peers/godot/godot"
}
