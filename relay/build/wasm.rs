//! Compiles the page and the engine to wasm.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::bindings::{self, Script};

const TARGET: &str = "wasm32-unknown-unknown";

pub fn target_is_installed() -> Result<bool> {
    let output = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    let libraries = Path::new(std::str::from_utf8(&output.stdout)?.trim()).read_dir();
    Ok(libraries.is_ok_and(|mut files| files.next().is_some()))
}

/// A crate that becomes a wasm module of its own.
struct Module {
    package: &'static str,
    profile: &'static str,
    script: Script,
    flags: &'static [&'static str],
}

/// Even when asked for small code, LLVM would spell out each copy of a few words.
const SMALL: &[&str] = &["-Cllvm-args=--max-store-memcpy=1", "-Cllvm-args=--max-store-memset=1"];

/// The page is built for size. The others load on demand, and the engine is built for speed.
const MODULES: [Module; 3] = [
    Module { package: "qr", profile: "page", script: Script::Module, flags: SMALL },
    Module { package: "web", profile: "page", script: Script::Module, flags: SMALL },
    Module {
        package: "worker",
        profile: "worker",
        script: Script::Classic,
        flags: &["-Ctarget-feature=+simd128"],
    },
];

/// Gives the folder that holds each module and its bindings.
pub fn build(root: &Path, out: &Path) -> Result<PathBuf> {
    // The outer build locks its own folder. This one lies beside `debug` and `release`, so that
    // they, clippy and builds for other platforms share one wasm build.
    let profile = out.ancestors().find(|dir| dir.ends_with("build")).and_then(Path::parent);
    let platform = env::var("TARGET")?;
    let shared =
        profile.and_then(|dir| dir.ancestors().skip(1).find(|it| !it.ends_with(&platform)));
    let target_dir = shared.unwrap_or(out).join("embedded");
    let folder = out.join("bindings");
    for Module { package, profile, script, flags } in MODULES {
        let flags = flags.iter().filter(|flag| is_understood(flag)).map(|&flag| flag.to_owned());
        let flags: Vec<String> = flags.chain(without_local_paths()).collect();
        let status = Command::new(env::var("CARGO")?)
            .args(["build", "--package", package, "--profile", profile, "--target", TARGET])
            .current_dir(root)
            .env("CARGO_TARGET_DIR", &target_dir)
            .env("CARGO_BUILD_BUILD_DIR", &target_dir)
            // These two would otherwise carry over from the native build.
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .env_remove("RUSTC_WORKSPACE_WRAPPER")
            .status()
            .context("cannot run cargo")?;
        ensure!(status.success(), "the `{package}` crate did not compile");
        let wasm = target_dir.join(TARGET).join(profile).join(package).with_extension("wasm");
        bindings::generate(&wasm, script, &folder)?;
    }
    Ok(folder)
}

/// LLVM's options differ from one Rust to the next, and the page works without them.
fn is_understood(flag: &str) -> bool {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output = rustc.args(["--target", TARGET, "--print", "target-cpus", flag]).output();
    output.is_ok_and(|output| output.status.success())
}

/// Panic locations would show every visitor the builder's home folder.
fn without_local_paths() -> impl Iterator<Item = String> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).unwrap_or_default();
    let registries = home.join("registry/src").read_dir().into_iter().flatten().flatten();
    registries.map(|it| format!("--remap-path-prefix={}=", it.path().display()))
}
