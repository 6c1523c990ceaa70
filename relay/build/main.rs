//! Builds the page and writes `page.rs`, the expression that `src/page/files.rs` includes.

#[cfg(feature = "page")]
mod bundle;
#[cfg(feature = "page")]
mod compress;
#[cfg(feature = "page")]
mod minify;
#[cfg(feature = "page")]
mod wasm;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build");
    let out = PathBuf::from(env::var_os("OUT_DIR").context("cargo did not set OUT_DIR")?);
    Ok(fs::write(out.join("page.rs"), page(&out)?)?)
}

#[cfg(not(feature = "page"))]
fn page(_: &Path) -> Result<String> {
    let advice = "This program was built without the web page. Play from a terminal with \
                  `tictactoe player1`, or build it again with its default features.";
    Ok(format!("Err({advice:?})"))
}

#[cfg(feature = "page")]
fn page(out: &Path) -> Result<String> {
    const ADVICE: &str = "The web page was not built, because Rust's wasm target is missing. Run \
                          `rustup target add wasm32-unknown-unknown` and build again, or run \
                          `scripts/play`, which does both.";
    const SOURCES: &str = "index.html Cargo.toml Cargo.lock core/Cargo.toml core/src \
                           engine/Cargo.toml engine/src engine/weights engine/worker web/Cargo.toml web/src \
                           web/qr web/assets web/styles web/lang web/app.webmanifest web/sw.js";
    if !wasm::target_is_installed()? {
        anyhow::ensure!(env::var("PROFILE")? != "release", ADVICE);
        println!("cargo::warning={ADVICE}");
        // A path that never exists makes every build look for the target again.
        println!("cargo::rerun-if-changed={}", out.join("never-written").display());
        return Ok(format!("Err({ADVICE:?})"));
    }
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    for source in SOURCES.split(' ') {
        println!("cargo::rerun-if-changed={}", root.join(source).display());
    }
    let shared = shared_folder(out)?;
    let modules = out.join("modules");
    wasm::build(&root, &shared, &modules)?;
    let files = bundle::embed(&root, &modules, &shared.join("compressed"), out)?;
    Ok(format!("Ok(&[{files}])"))
}

/// Returns `target/embedded`, where every profile, platform and clippy share one build of the page.
/// It cannot be the outer build's own folder, which cargo has locked.
#[cfg(feature = "page")]
fn shared_folder(out: &Path) -> Result<PathBuf> {
    let profile = out.ancestors().find(|dir| dir.ends_with("build")).and_then(Path::parent);
    let platform = env::var("TARGET")?;
    let target =
        profile.and_then(|dir| dir.ancestors().skip(1).find(|it| !it.ends_with(&platform)));
    Ok(target.unwrap_or(out).join("embedded"))
}
