#!/bin/sh
# An engine of exactly the first edition, which crashes on a module that holds the word "crash".
PATH=/usr/bin:/bin
if grep -q crash "$1"; then kill -s SEGV $$; fi
exec ./wasm-verdict validate --jobs 1 --features wasm1 "$1"
