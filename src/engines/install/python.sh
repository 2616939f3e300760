#!/bin/sh
# Runs the Python that has Wasmtime. Through a link, Python would not find its environment.
exec "$(dirname "$0")/../wasmtime/bin/python" "$@"
