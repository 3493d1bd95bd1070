#!/usr/bin/env bash
# Runs a Windows program under Wine, which run.sh has set up.
WINEDEBUG=${WINEDEBUG:--all} exec /usr/lib/wine/wine64 "$@"
