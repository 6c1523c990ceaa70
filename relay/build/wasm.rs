//! Compiles the page, the QR encoder and the engine to wasm, and generates their bindings.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// A crate that becomes a wasm module of its own.
struct Module {
    package: &'static str,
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

const MODULES: [Module; 3] = [
    Module { package: "qr", profile: "page", flags: &[], is_worker: false },
    Module { package: "web", profile: "page", flags: SMALLEST, is_worker: false },
    Module {
        package: "worker",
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
    MODULES.iter().try_for_each(|module| module.bind(&module.compile(root, target_dir)?, out))
}

impl Module {
    /// Returns the path of the wasm.
    fn compile(&self, root: &Path, target_dir: &Path) -> Result<PathBuf> {
        let Module { package, profile, flags, .. } = *self;
        let flags: Vec<_> = flags.iter().map(|&it| it.into()).chain(hide_local_paths()).collect();
        let status = Command::new(env::var("CARGO")?)
            .args(["build", "--package", package, "--profile", profile, "--target", TARGET])
            .current_dir(root)
            .env("CARGO_TARGET_DIR", target_dir)
            .env("CARGO_BUILD_BUILD_DIR", target_dir)
            // These two would otherwise carry over from the native build.
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .env_remove("RUSTC_WORKSPACE_WRAPPER")
            .status()
            .context("cannot run cargo")?;
        ensure!(status.success(), "the `{package}` crate did not compile");
        Ok(target_dir.join(TARGET).join(profile).join(package).with_extension("wasm"))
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
