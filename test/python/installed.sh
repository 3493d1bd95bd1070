#!/usr/bin/env bash
# Usage: installed.sh WHEEL
# Installs it outside the checkout, for conda-forge's newest Python and NumPy, and runs the Python
# tests there, with those that need MuJoCo and pycocotools.
set -euo pipefail

# shellcheck source=scripts/install.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/install.sh"

wheel=$(realpath "$1")
tools=$build/python-peers
install_from_conda "$tools" mujoco-python pycocotools pytest pip
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$tools/bin/python" -m venv --system-site-packages --without-pip venv
venv/bin/python -m pip install --quiet --no-index "$wheel"

venv/bin/diorama --version
native=$(echo venv/lib/python3*/site-packages/diorama/native)
for binary in "$native"/*; do
    if readelf --dynamic "$binary" | grep NEEDED |
        grep -vE '\[(ld-|lib(diorama|c|m)\.)'; then
        fail "$binary needs a library that is not in the wheel"
    fi
done
MUJOCO_GL=egl venv/bin/python -B -m pytest -q -rs "$root/test/python"
