//! Compiles the page, the QR encoder and the engine to wasm, and generates their bindings.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Crates that are compiled together, each to a wasm module of its own.
///
/// A profile can have only one set of flags. With a second, cargo would compile the dependencies
/// again at every switch, since it keeps one copy of them whenever a path is remapped.
struct Build {
    packages: &'static [&'static str],
    profile: &'static str,
    flags: &'static [&'static str],
    /// A worker's bindings are a classic script, since Firefox before 114 has no module workers.
    is_worker: bool,
}

/// Even when asked for small code, LLVM would inline some calls and spell out each short copy.
const SMALLEST: &[&str] = &[
    "-Cllvm-args=--inline-threshold=0",
    "-Cllvm-args=--inlinehint-threshold=0",
    "-Cllvm-args=--max-store-memcpy=1",
    "-Cllvm-args=--max-store-memset=1",
];

const BUILDS: [Build; 2] = [
    Build { packages: &["web", "qr"], profile: "page", flags: SMALLEST, is_worker: false },
    Build {
        packages: &["worker"],
        profile: "worker",
        flags: &["-Ctarget-feature=+simd128"],
        is_worker: true,
    },
];

pub fn target_is_installed() -> Result<bool> {
    let output = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    let libraries = Path::new(std::str::from_utf8(&output.stdout)?.trim()).read_dir();
    Ok(libraries.is_ok_and(|mut files| files.next().is_some()))
}

/// Writes `NAME.js` and `NAME_bg.wasm` into `out` for each module.
pub fn build(root: &Path, target_dir: &Path, out: &Path) -> Result<()> {
    for build in BUILDS {
        let compiled = build.compile(root, target_dir)?;
        for package in build.packages {
            build.bind(&compiled.join(package).with_extension("wasm"), out)?;
        }
    }
    Ok(())
}

impl Build {
    /// Returns the folder that has the wasm files.
    fn compile(&self, root: &Path, target_dir: &Path) -> Result<PathBuf> {
        let Build { packages, profile, flags, .. } = *self;
        let flags: Vec<_> = flags.iter().map(|&it| it.into()).chain(hide_local_paths()).collect();
        let status = Command::new(env::var("CARGO")?)
            .args(["build", "--profile", profile, "--target", TARGET])
            .args(packages.iter().flat_map(|package| ["--package", package]))
            .current_dir(root)
            .env("CARGO_TARGET_DIR", target_dir)
            .env("CARGO_BUILD_BUILD_DIR", target_dir)
            // These two would otherwise carry over from the native build.
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .env_remove("RUSTC_WORKSPACE_WRAPPER")
            .status()
            .context("cannot run cargo")?;
        ensure!(status.success(), "{} did not compile to wasm", packages.join(" or "));
        Ok(target_dir.join(TARGET).join(profile))
    }

    fn bind(&self, wasm: &Path, out: &Path) -> Result<()> {
        let mut bindgen = Bindgen::new();
        bindgen.web(!self.is_worker)?.no_modules(self.is_worker)?;
        bindgen.input_path(wasm).typescript(false).omit_default_module_path(false);
        bindgen.remove_name_section(true).remove_producers_section(true).generate(out)
    }
}

/// Returns the flags that keep the builder's home folder out of panic messages.
fn hide_local_paths() -> impl Iterator<Item = String> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).unwrap_or_default();
    let registries = home.join("registry/src").read_dir().into_iter().flatten().flatten();
    registries.map(|it| format!("--remap-path-prefix={}=", it.path().display()))
}
