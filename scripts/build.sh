# shellcheck shell=bash
# Sourced: where things are, and how to build them.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(realpath -m "${DIORAMA_BUILD:-$root/build}")

say() { printf 'dev: %s\n' "$*" >&2; }

fail() {
    say "$@"
    exit 1
}

# shellcheck disable=SC2120 # other files pass options
configure() {
    local generator=(-G Ninja)
    [[ ! -e $build/CMakeCache.txt ]] || generator=()
    cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING \
        ${DIORAMA_WERROR:+"-DDIORAMA_WERROR=$DIORAMA_WERROR"} "$@" >/dev/null
}

compile() {
    configure
    cmake --build "$build" --parallel "$(nproc)" --target "${@:-all}"
}
