#!/usr/bin/env bash
# run.sh BUILD capture|gltf|packet|picture [LIBFUZZER_OPTION...] fuzzes one reader, from its seeds alone.
# An input that fails is left in BUILD/test/fuzz.
set -euo pipefail

sources=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../src" && pwd)
folder=$1/test/fuzz
name=$2
found=$(mktemp -d)
trap 'rm -rf "$found" "$found.words"' EXIT

options=(-timeout=60 -rss_limit_mb=4096 -print_final_stats=1 "-artifact_prefix=$folder/$name-")
if [[ $name == gltf ]]; then
    # The reader's own words are the dictionary.
    grep -ohE '"[A-Za-z_0-9/]+"' "$sources"/assets/{gltf,obj,pack,scan}/*.c | sort -u >"$found.words"
    options+=("-dict=$found.words")
fi
"$folder/fuzz_$name" "${options[@]}" "${@:3}" "$found" "$folder/seeds/$name"
