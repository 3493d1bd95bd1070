#!/usr/bin/env bash
# Usage: AR=ar NM=nm OBJCOPY=objcopy archive.sh ARCHIVE OBJECT...
# Makes a static library in which a name such as array_reserve has become dio_internal_array_reserve,
# so that it cannot collide with a program's own. Weak names (C++ templates) are meant to merge.
set -euo pipefail
archive=$1
trap 'rm -f "$archive.plain" "$archive.names"' EXIT

rm -f "$archive.plain"
"$AR" qcs "$archive.plain" "${@:2}"
"$NM" --extern-only --defined-only "$archive.plain" |
    awk '$2 ~ /^[BCDGRST]$/ && $3 !~ /^dio_/ {print $3, "dio_internal_" $3}' >"$archive.names"
"$OBJCOPY" --redefine-syms="$archive.names" "$archive.plain" "$archive"
