# Puts on the PATH a Rust that compiles to WebAssembly. Sourced from web/, by a script that defines `missing`.
wasm=wasm32-unknown-unknown
export CARGO_TARGET_DIR=$PWD/../target/web

has_wasm() { [ -d "$(rustc --print target-libdir --target "$wasm" 2>/dev/null)" ]; }

# conda-forge's Rust serves where rustup is absent, or cannot add the target.
spare=${XDG_CACHE_HOME:-$HOME/.cache}/outwit-ci/rust-wasm
if ! has_wasm && ! { [ ! -d "$spare" ] && rustup target add "$wasm" 2>/dev/null; }; then
  if [ ! -x "$spare/bin/rustc" ]; then
    command -v micromamba >/dev/null ||
      missing "Rust's target $wasm is missing: run \`rustup target add $wasm\`, or install micromamba"
    micromamba create --yes --quiet --prefix "$spare" --channel conda-forge rust=1.96.0 "rust-std-$wasm=1.96.0"
  fi
  export PATH=$spare/bin:$PATH
  has_wasm || missing "the Rust in $spare is incomplete: delete that folder"
fi
