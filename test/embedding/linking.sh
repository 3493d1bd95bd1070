#!/usr/bin/env bash
# Usage: linking.sh SHARED_LIBRARY HEADER_FOLDER PROGRAM_WITHOUT_VULKAN...
set -euo pipefail

# The shared library exports the functions that the headers declare, and nothing else.
declared() { cat "$1"/*.h | tr '\n' ' ' | grep -oP 'DIO_API [^(;#]*\K\bdio_\w+(?=\()' | sort -u; }
exported() { nm --dynamic --defined-only "$1" | awk '{print $3}' | sort -u; }
diff <(declared "$2") <(exported "$1")

# What is large or may be missing is loaded only when a call needs it.
if ldd "$1" | grep -E 'libvulkan|libembree|libassimp'; then exit 1; fi

for program in "${@:3}"; do
    "$program"
    if nm "$program" | grep -w dio_vulkan_create; then exit 1; fi
done
