#!/usr/bin/env bash
# Usage: manual.sh SOURCE
# Checks that the manual's links lead somewhere, that the names in it are the API's, and that each
# of its C blocks is an excerpt of the example that was linked last before it. The API reference
# must be what the headers give now.
set -euo pipefail
cd "$1"
pages=(README.md docs/*.md)

prose() { awk '/^```/ {inside = !inside; next} !inside' "$1"; }
links() { prose "$1" | grep -oP '\]\(\K(?!https?:)[^)]+' || true; }
anchors() { prose "$1" | sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}'; }

check_links() {
    local page=$1 link file
    while read -r link; do
        file=$(dirname "$page")/${link%%#*}
        [[ $link != '#'* ]] || file=$page
        if [[ ! -e $file ]]; then
            echo "$page: there is no $file"
        elif [[ $link == *'#'* ]] && ! grep -qxF -e "${link#*#}" <<<"$(anchors "$file")"; then
            echo "$page: $link names no heading"
        fi
    done < <(links "$page")
}

# A name that ends in an underscore is only a prefix.
api_names() { grep -ohP '\b(dio|DIO)_\w*[^\W_]\b' "$@" | sort -u || true; }

check_names() {
    comm -23 <(api_names "$1") <(api_names include/diorama/*.h src/compiler/prelude.glsl) | sed "s|.*|$1: & is in no header|"
}

# Prints the line, the example and the text without white space of each C block.
blocks() {
    awk '/^```(c|cpp)$/ {start = FNR; text = ""; next}
         start && /^```/ {print start, example ? example : "none", text; start = 0}
         start {gsub(/[ \t]/, ""); text = text $0; next}
         match($0, /examples\/[a-z0-9_\/]+\.(c|cpp|h)\)/) {example = substr($0, RSTART, RLENGTH - 1)}' "$1"
}

check_blocks() {
    local page=$1 line example text
    while read -r line example text; do
        [[ -f $example && $(tr -d '[:space:]' <"$example") == *"$text"* ]] ||
            echo "$page:$line: this is not an excerpt of the example linked before it ($example)"
    done < <(blocks "$page")
}

check_reference() {
    local fresh
    fresh=$(mktemp -d)
    PYTHONPATH=python python3 -B -m generator.reference include/diorama "$fresh" &&
        diff -q "$fresh/api.md" docs/api.md && diff -rq "$fresh/api" docs/api ||
        echo "The API reference is out of date: run ./dev reference"
    rm -r "$fresh"
}

check_all() {
    local page file
    check_reference
    for page in "${pages[@]}"; do
        check_links "$page"
        check_names "$page"
        check_blocks "$page"
    done
    for file in docs/*.md; do
        grep -qF "($file)" README.md || echo "README.md does not list $file"
    done
    for file in docs/images/*; do
        grep -qF "${file#docs/})" "${pages[@]}" || echo "no page shows $file"
    done
}

faults=$(check_all)
echo "${faults:-The manual agrees with the tree.}"
[[ -z $faults ]]
