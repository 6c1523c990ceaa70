# shellcheck shell=bash
# Sourced by the scripts that build for other systems. Like setup.sh, which it brings with it.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

linux_target=$(uname -m)-unknown-linux-musl
windows_target=x86_64-pc-windows-gnu

have_rust_target() {
  compgen -G "$(rustc --print target-libdir --target "$1")/libstd-*" >/dev/null
}

need_rust_target() {
  have_rust_target "$1" && return
  say "Adding Rust's $1 target"
  have rustup && within 120 rustup target add "$1" && have_rust_target "$1" && return
  local rust
  rust=$(rustc --version | cut -d ' ' -f 2)
  have micromamba && micromamba create --yes --quiet --prefix "$tools/targets/$1" \
    --channel conda-forge "rust=$rust" "rust-std-$1=$rust" "rust-std-wasm32-unknown-unknown=$rust" &&
    PATH=$tools/targets/$1/bin:$PATH && return
  fail "Rust's $1 target is missing. Install it the way you installed Rust, and run this again."
}

need_static_linux_tools() {
  need_rust_target "$linux_target"
  have musl-gcc || from_system musl-tools musl-cross
  export "CC_${linux_target//-/_}=musl-gcc"
}

need_windows_tools() {
  need_rust_target "$windows_target"
  have x86_64-w64-mingw32-gcc || from_system gcc-mingw-w64-x86-64 mingw-w64
}
