# shellcheck shell=bash
# Sourced: fetching and building the pinned dependencies.
set -euo pipefail

# shellcheck source=scripts/install.sh
source "$(dirname "${BASH_SOURCE[0]}")/install.sh"

pinned_sources=$build/pinned/sources

# Each is unpacked with the fixes that Debian 13 applies to it, which apt checks by its signature.
fetch_sources() (
    pins=$root/dependencies/sources.sha256
    ! cmp -s "$pins" "$pinned_sources/fetched" || return 0
    say "fetching the sources of the dependencies"
    rm -rf "$pinned_sources"
    mkdir -p "$pinned_sources/packages"
    cd "$pinned_sources/packages"
    list_suite trixie deb-src
    mapfile -t names < <(sed -n 's/^[0-9a-f]*  \([^_]*\)_.*/\1/p' "$pins")
    private_apt source --download-only --only-source "${names[@]}"
    sha256sum --check --quiet "$pins" || fail "those are not the pinned sources"
    for name in "${names[@]}"; do dpkg-source -q --no-check --no-copy -x "$name"_*.dsc "../$name"; done
    # GLFW 3.4 crashes under a compositor that has no input devices.
    sed -i 's/if (wl_seat_get_version/if (_glfw.wl.seat \&\& wl_seat_get_version/' ../glfw3/src/wl_init.c
    cd .. && rm -r packages && cp "$pins" fetched
)

# toolchain_of SYSTEM prints CMake's option for linux or windows.
toolchain_of() {
    if [[ $1 == windows ]]; then echo "-DCMAKE_TOOLCHAIN_FILE=$root/cmake/windows.cmake"; fi
}

# build_dependencies SYSTEM TARGET, which is core or all
build_dependencies() {
    local folder=$build/pinned/$1-dependencies
    fetch_sources
    # shellcheck disable=SC2046 # there may be none
    [[ -e $folder/build.ninja ]] || cmake -S "$root/dependencies" -B "$folder" -G Ninja -Wno-dev -Wno-deprecated \
        --log-level=ERROR -DCMAKE_BUILD_TYPE=Release "-DSOURCES=$pinned_sources" $(toolchain_of "$1") >/dev/null
    cmake --build "$folder" --parallel "$(nproc)" --target "$2"
}
