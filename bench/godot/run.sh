#!/usr/bin/env bash
# Usage: run.sh [GODOT'S OPTION...]
# Starts the Godot that is installed beside this script, with no need of a display.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

# Godot draws nothing without a window, and most GPUs cannot present to Xvfb's.
export VK_LAYER_PATH=$PWD VK_INSTANCE_LAYERS=VK_LAYER_DIORAMA_null_swapchain

# It looks for its project beside the running program, which is the loader.
exec xvfb-run --auto-servernum --error-file /dev/stderr --server-args '-extension GLX' \
    ./ld.so --library-path "$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" ./godot \
    --display-driver x11 --rendering-driver vulkan --audio-driver Dummy "$@" 2>job/log
