# Licensed under the MIT licence or the Apache License, Version 2.0, at your option. The latter is at
# http://www.apache.org/licenses/LICENSE-2.0

FROM gcr.io/oss-fuzz-base/base-builder-rust

# The image's own nightly may be older than Wasmtime allows. OSS-Fuzz copies the sources of the standard library from
# the default toolchain for a coverage build, so this one becomes the default.
ENV RUSTUP_TOOLCHAIN=nightly-2026-05-20
RUN rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src && rustup default "$RUSTUP_TOOLCHAIN"

# ClusterFuzzLite builds in the checkout. OSS-Fuzz has none: there, make `main_repo` the default of this argument.
ARG MAIN_REPO=""
COPY . $SRC/wasm-verdict
RUN if [ -n "$MAIN_REPO" ]; then rm -r "$SRC/wasm-verdict" && git clone --depth 1 "$MAIN_REPO" "$SRC/wasm-verdict"; fi

RUN cp "$SRC/wasm-verdict/.clusterfuzzlite/build.sh" "$SRC/"
WORKDIR $SRC/wasm-verdict
