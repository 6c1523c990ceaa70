# shellcheck shell=bash
# Sourced by the other scripts. Each need_* function installs one thing unless it is already there,
# into .tools where it can.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
tools=$PWD/.tools
mkdir -p "${CARGO_TARGET_DIR:-target}"
target_folder=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
export PATH="$tools/rust/bin:$tools/bin:$PATH"

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# step COMMAND...: runs it, and then says how long it took.
step() {
  local began=$SECONDS
  say "$*"
  "$@"
  say "$((SECONDS - began)) s for $*"
}

have cargo || fail "Rust is missing. Install it from https://rustup.rs and run this again."

# within SECONDS COMMAND...: macOS has no timeout(1).
within() {
  local left=$1 pid
  shift
  "$@" &
  pid=$!
  while kill -0 "$pid" 2>/dev/null; do
    ((left-- > 0)) || kill "$pid"
    sleep 1
  done
  wait "$pid" 2>/dev/null
}

# from_conda PACKAGE COMMAND...: links the commands alone, to keep its libraries off PATH.
from_conda() {
  local package=$1 prefix=$tools/conda/${1%%=*} command
  shift
  have micromamba || return
  say "Installing $package from conda-forge into .tools"
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$package" || return
  mkdir -p "$tools/bin"
  for command in "$@"; do
    ln -sf "../conda/${package%%=*}/bin/$command" "$tools/bin/$command"
  done
}

# from_cargo CRATE VERSION [FLAG...]: unoptimised and without debug information, which builds soonest.
from_cargo() {
  say "Building $1 $2 into .tools; this takes a few minutes, once"
  CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --force --root "$tools" "$1" --version "$2" "${@:3}"
}

# as_root COMMAND...: says what it is about to do. Its output is kept out of a caller's $(...).
as_root() {
  local root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || root=(sudo "${root[@]}")
  say "As root: $*"
  "${root[@]}" "$@" >&2
}

update_apt() {
  [[ ${apt_is_updated:-} ]] || { as_root apt-get update -qq && apt_is_updated=yes; }
}

# from_system APT [BREW]: installs a package by its name in apt, or in Homebrew if that is another.
from_system() {
  local install=(apt-get install -y -qq -o Dpkg::Use-Pty=0)
  # What a browser only recommends includes services, which would start now and at every boot.
  [[ ! -d /run/systemd/system ]] || install+=(--no-install-recommends)
  if have apt-get; then
    update_apt
    as_root "${install[@]}" "$1"
  elif have brew; then
    say "Installing ${2:-$1} with Homebrew"
    brew install "${2:-$1}" >&2
  else
    fail "Install what Debian calls $1, and run this again. This script knows only apt and Homebrew."
  fi || fail "Could not install $1. Install it yourself and run this again."
}

# Rust links with it, and SQLite is built from source.
need_c_compiler() {
  "${CC:-cc}" --version &>/dev/null && return
  [[ $(uname) != Darwin ]] || fail "A C compiler is needed. Run: xcode-select --install"
  say "A C compiler is needed"
  from_system build-essential gcc
}

# The league's tests build a submission in each language.
need_bot_compilers() {
  have c++ || from_system g++ gcc
  javac -version &>/dev/null || from_system default-jdk-headless openjdk
}

have_wasm_target() {
  compgen -G "$(rustc --print target-libdir --target wasm32-unknown-unknown)/libstd-*" >/dev/null
}

need_wasm_target() {
  need_c_compiler
  have_wasm_target && return
  local add=(rustup target add wasm32-unknown-unknown) rust=1.96.0
  # Where rustup's server is out of reach it hangs, so it is cut short if there is another way.
  have micromamba && add=(within 30 "${add[@]}")
  if have rustup; then
    say "Adding Rust's wasm target with rustup"
    "${add[@]}" && have_wasm_target && return
  fi
  have micromamba || fail "Rust's wasm32-unknown-unknown target is missing, and rustup could not" \
    "add it. Install it the way you installed Rust, or install micromamba, and run this again."
  say "Installing Rust $rust with the wasm target from conda-forge into .tools"
  micromamba create --yes --quiet --prefix "$tools/rust" --channel conda-forge \
    "rust=$rust" "rust-std-wasm32-unknown-unknown=$rust"
  hash -r
}

need_rust_linters() {
  cargo fmt --version &>/dev/null && cargo clippy --version &>/dev/null && return
  say "Adding rustfmt and clippy with rustup"
  rustup component add rustfmt clippy
}

# The command and the test runner, whose version has to match the library's exactly.
need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
  [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] && return
  from_cargo wasm-bindgen-cli "$version" --no-default-features \
    --bin wasm-bindgen --bin wasm-bindgen-test-runner
  hash -r
}

need_trunk_and_wasm_pack() {
  # These leave out the AVX-512 code of Trunk's libdeflate, which GCC 16 refuses.
  local without=-DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_
  have trunk || from_conda trunk=0.21.14 trunk ||
    CFLAGS="${CFLAGS:-} ${without}AVX512VNNI ${without}VPCLMULQDQ" from_cargo trunk 0.21.14 --locked
  have wasm-pack || from_conda wasm-pack=0.14.0 wasm-pack || from_cargo wasm-pack 0.14.0 --locked
  # Both would download it otherwise.
  need_wasm_bindgen
}

need_shellcheck() {
  have shellcheck || from_conda shellcheck shellcheck || from_system shellcheck
}

have_recent_node() {
  have npm && (($(node -p 'parseInt(process.versions.node)') >= 20))
}

need_node() {
  have_recent_node && return
  from_conda nodejs node npm npx && hash -r && return
  have npm || from_system npm node
  have_recent_node && return
  # Debian 12 has Node.js 18, whose npm can fetch a newer one.
  say "Installing Node.js 22 into .tools"
  npm install --global --prefix "$tools" --loglevel error --no-audit --no-fund node@22
  hash -r
  have_recent_node || fail "Node.js 20 or later is needed."
}

# need_node_packages FOLDER
need_node_packages() {
  need_node
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
  say "Installing npm packages into $1/node_modules"
  npm ci --prefix "$1" --loglevel error --no-audit --no-fund
  cp "$1/package-lock.json" "$1/node_modules/.installed"
}

# locate VARIABLE PROGRAM...: exports the first of the programs that exists, unless it is set.
locate() {
  local variable=$1 program
  shift
  for program in "${!variable:-}" "$@"; do
    have "$program" && export "$variable=$(command -v "$program")" && return
  done
  return 1
}

# need_program VARIABLE "APT [BREW]" PROGRAM...: installs the package unless one of the
# programs exists, and exports the path.
need_program() {
  local packages
  read -ra packages <<<"$2"
  locate "$1" "${@:3}" || from_system "${packages[@]}"
  locate "$1" "${@:3}" || fail "Cannot find $3. Set $1 to its path."
}

# A snap has a /tmp of its own, where it would not find the profile that a test makes. It can see the
# folders of a home that are not hidden.
share_files_if_snap() {
  [[ $1 == /snap/* ]] || grep -qsI /snap/bin "$1" || return 0
  export TMPDIR=$HOME/tictactoe-test-files
  say "$1 is a snap, so temporary files go in $TMPDIR"
  mkdir -p "$TMPDIR"
}

need_chromium() {
  need_program CHROMIUM_BIN "chromium google-chrome" chromium chromium-browser \
    google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
  share_files_if_snap "$CHROMIUM_BIN"
}

# Chromium's headless shell where that is packaged, and otherwise the whole browser.
need_headless_chromium() {
  if [[ -z ${CHROMIUM_BIN:-} ]] && grep -qsx ID=debian /etc/os-release; then
    need_program HEADLESS_SHELL_BIN chromium-headless-shell chromium-headless-shell
  else
    need_chromium
  fi
}

need_firefox() {
  local apt=firefox-esr
  grep -qsi ubuntu /etc/os-release && apt=firefox
  need_program FIREFOX_BIN "$apt firefox" firefox-esr firefox \
    /Applications/Firefox.app/Contents/MacOS/firefox
  share_files_if_snap "$FIREFOX_BIN"
}

need_nginx() {
  local places=(nginx /usr/sbin/nginx "$tools/nginx/usr/sbin/nginx")
  # Installing Debian's package would start a service on port 80, so it is only unpacked.
  if ! locate NGINX_BIN "${places[@]}" && have apt-get; then
    update_apt
    say "Unpacking nginx into .tools"
    mkdir -p "$tools/nginx"
    (cd "$tools/nginx" && apt-get download -qq nginx nginx-light >&2 && for it in *.deb; do dpkg-deb -x "$it" .; done)
  fi
  need_program NGINX_BIN nginx "${places[@]}"
}

have_font() {
  [[ -n $(fc-list "$1") ]]
}

# The layout tests measure Arabic, Chinese and emoji, for which a bare Linux has no fonts.
need_fonts() {
  [[ $(uname) == Linux ]] || return 0
  have_font "Noto Sans Arabic" || from_system fonts-noto-core font-noto-sans-arabic
  have_font "Noto Sans CJK SC" || from_system fonts-noto-cjk font-noto-sans-cjk
  have_font "Noto Color Emoji" || from_system fonts-noto-color-emoji font-noto-emoji
}

# Safari's engine, which has a driver on Linux only.
need_webkit() {
  [[ $(uname) == Linux ]] || return 0
  have WebKitWebDriver || from_system webkit2gtk-driver webkitgtk
  have Xvfb || from_system xvfb xorg-server
}

# unpack_commit COMMIT FOLDER: an earlier release's source.
unpack_commit() {
  git cat-file -e "$1" || fail "This needs commit $1. Run: git fetch --unshallow"
  mkdir -p "$2"
  # -m dates the files now, or cargo could take another release's build for this one's.
  git archive "$1" | tar -xm -C "$2"
}

# need_release NUMBER COMMIT: that release's own relay, whose stored data today's must open. The
# releases have a target folder to themselves. In today's they would overwrite the page's wasm files,
# which cargo would go on taking for current.
need_release() {
  local folder=$tools/release-$1 built=$target_folder/releases
  [[ -x $folder/relay ]] && return
  say "Building release $1 into .tools; this takes a few minutes, once"
  unpack_commit "$2" "$folder/source"
  cargo build --quiet --locked --manifest-path "$folder/source/Cargo.toml" \
    --target-dir "$built" --package relay
  cp "$built/debug/relay" "$folder"
  rm -rf "$folder/source"
}

# Sets $python to a Python of 3.11 or later.
need_python() {
  have python3 || from_system python3 python
  for python in python3 python3.{14,13,12,11} "$tools/conda/python/bin/python"; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
  done
  from_conda python=3.12 || fail "Python 3.11 or later is needed, and this is $(python3 --version)."
}

# need_python_packages NAME PACKAGE...: sets $venv to an environment in .tools that has them.
need_python_packages() {
  venv=$tools/python/$1
  shift
  [[ $(cat "$venv/.installed" 2>/dev/null) == "$*" ]] && return
  need_python
  "$python" -c 'import ensurepip' 2>/dev/null || from_system python3-venv python
  say "Installing $* into .tools"
  "$python" -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check "$@"
  echo "$*" >"$venv/.installed"
}
