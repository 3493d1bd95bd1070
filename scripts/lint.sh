#!/usr/bin/env bash
# ./dev lint: checks the format, then runs shellcheck, ruff, mypy and clang-tidy.
set -euo pipefail

# shellcheck source=scripts/archives.sh
source "$(dirname "${BASH_SOURCE[0]}")/archives.sh"

# Every file with one of these extensions, in any folder but a hidden one or a build folder.
sources() {
    find . -regextype posix-extended \
        -type d \( -name '.?*' -o -exec test -e '{}/CMakeCache.txt' ';' \) -prune -o \
        -type f -regex ".*\.($1)" -print0 | sort -z
}

# Skips a file that has passed before with the same text, headers, checks and build rules.
tidy() {
    local passed how=(-p "$build")
    [[ ! $2 =~ /windows/|win32 ]] || how=(-p "$build/pinned/windows" --extra-arg=--target=x86_64-w64-mingw32)
    passed=$build/tidied/$(sha256sum - "$2" <<<"$1" | sha256sum | cut -c -32)
    [[ -e $passed ]] || { clang-tidy "${how[@]}" --quiet --extra-arg=-UNDEBUG "$2" && touch "$passed"; }
}

lint_python() {
    local tools=$build/python-tools
    install_from_conda "$tools" ruff mypy numpy
    compile diorama_python_sources
    sources py | xargs -0 "$tools/bin/ruff" check --no-cache --quiet &&
        sources py | xargs -0 "$tools/bin/ruff" format --no-cache --quiet --check &&
        sources py | grep -zvE '_test\.py$|^\./(test/python|python/diorama)/' |
        xargs -0 "$tools/bin/mypy" --strict --ignore-missing-imports --no-error-summary \
            --cache-dir "$build/mypy" "$build/python/diorama"
}

lint() {
    cd "$root"
    local context status=0 skipped='^$'
    sources 'c|cpp|h|glsl|comp|vert|frag' | xargs -0 clang-format --dry-run --Werror || status=1
    sources sh | xargs -0 shellcheck -x --source-path=SCRIPTDIR dev .ci/run || status=1
    if find_conda >/dev/null; then
        lint_python || status=1
        install_ogre
    else
        say "Python and bench/ are skipped: their tools need micromamba, mamba or conda to install"
        skipped='^\./bench/'
        configure
    fi
    compile example_shaders example_game # for the headers of their shaders
    compile_pinned windows core diorama_system
    mkdir -p "$build/tidied"
    context=$({ clang-tidy --version; sources 'h|clang-tidy|cmake|txt' | xargs -0 cat; } | sha256sum)
    export build
    export -f tidy
    sources 'c|cpp' | grep -zv "$skipped" |
        xargs -0 -n 1 -P "$(nproc)" bash -c 'tidy "$@"' tidy "$context" \
            2> >(sed '/ generated\.$/d' >&2) || status=1
    return "$status"
}

lint
