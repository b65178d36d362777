# shellcheck shell=bash
# Sourced in web/ by the scripts here. It installs what is missing of the locked packages, and of a Rust for wasm32.

rust=1.96.0
target=wasm32-unknown-unknown
fallback=${XDG_CACHE_HOME:-$HOME/.cache}/sleightless/rust-$rust

has_target() {
  [ -d "$("$1" --print target-libdir --target $target 2>/dev/null)" ]
}

if has_target rustc; then
  :
elif RUSTUP_AUTO_INSTALL=0 RUSTUP_TOOLCHAIN=$rust has_target rustc; then
  export RUSTUP_TOOLCHAIN=$rust
elif has_target "$fallback/bin/rustc"; then
  PATH=$fallback/bin:$PATH
elif timeout 300 rustup toolchain install $rust --no-self-update --profile minimal --component clippy,rustfmt --target $target; then
  export RUSTUP_TOOLCHAIN=$rust
elif hash micromamba 2>/dev/null; then
  echo "Installing Rust $rust from conda-forge in $fallback" >&2
  micromamba create --quiet --yes --prefix "$fallback" --channel conda-forge rust=$rust rust-std-$target=$rust
  PATH=$fallback/bin:$PATH
else
  echo "The workbench needs Rust with the target $target. Install rustup or micromamba." >&2
  exit 1
fi

if ! node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)'; then
  echo "The workbench needs Node.js 20 or later, with npm." >&2
  exit 1
fi
if ! cmp -s package-lock.json node_modules/.installed; then
  npm ci
  cp package-lock.json node_modules/.installed
fi
