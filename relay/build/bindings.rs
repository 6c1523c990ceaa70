//! Generates a wasm module's JavaScript bindings.

use std::fs;
use std::path::Path;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::trim;

/// How a script is loaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Script {
    Module,
    /// By `importScripts`, since Firefox was late to have workers that are modules.
    Classic,
}

/// Writes `NAME.js` and `NAME_bg.wasm` into `folder`, for the module `NAME.wasm`.
pub fn generate(wasm: &Path, script: Script, folder: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.web(script == Script::Module)?.no_modules(script == Script::Classic)?;
    bindgen.input_path(wasm).typescript(false).omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true);
    let mut output = bindgen.generate_output()?;
    trim::panic_messages(output.wasm_mut());
    let renamed = trim::import_names(output.wasm_mut());
    output.emit(folder)?;
    let script = folder.join(bindgen.stem()?).with_extension("js");
    Ok(fs::write(&script, trim::rename_imports(fs::read_to_string(&script)?, &renamed)?)?)
}
