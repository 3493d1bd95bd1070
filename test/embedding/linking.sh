#!/usr/bin/env bash
# Usage: linking.sh SHARED_LIBRARY HEADER_FOLDER PROGRAM_WITHOUT_VULKAN...
set -euo pipefail

# The shared library exports the functions that the headers declare, and nothing else. The compiler
# is a library of its own.
declared() {
    find "$1" -name '*.h' ! -name compiler.h -exec cat {} + | tr '\n' ' ' |
        grep -oP 'DIO_API [^(;#]*\K\bdio_\w+(?=\()' | sort -u
}
exported() { nm --dynamic --defined-only "$1" | awk '{print $3}' | sort -u; }
diff <(declared "$2") <(exported "$1")

loads_vulkan() { [[ $(ldd "$1") == *libvulkan* ]]; }
loads_vulkan "$1"
for program in "${@:3}"; do
    "$program"
    if loads_vulkan "$program"; then
        echo "$program links Vulkan" >&2
        exit 1
    fi
done
