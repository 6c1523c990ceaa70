//! Takes out of the page's wasm what no visitor has a use for.

use anyhow::{Result, ensure};
use walrus::Module;
use walrus::ir::{Instr, InstrSeq, VisitorMut, dfs_pre_order_mut};

/// Makes a panic trap at once. It would trap in the end, after composing a message that this target
/// has nowhere to print. Stable Rust has no such setting.
pub fn panic_messages(module: &mut Module) {
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut TrapAtOnce, function, entry);
    }
    walrus::passes::gc::run(module);
}

struct TrapAtOnce;

impl VisitorMut for TrapAtOnce {
    /// Drops the straight run of instructions that leads to a trap, since nothing outlives it.
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let Some(trap) = sequence.iter().position(|(it, _)| it.is_unreachable()) else { return };
        let may_leave = |it: &Instr| {
            it.is_block()
                || it.is_loop()
                || it.is_if_else()
                || it.is_br_if()
                || it.is_br_table()
                || it.is_br()
                || it.is_return()
        };
        let start = sequence[..trap].iter().rposition(|(it, _)| may_leave(it));
        sequence.drain(start.map_or(0, |at| at + 1)..trap);
    }
}

/// Numbers the imports, whose names hold hashes that do not compress. Gives each old name and its new.
pub fn import_names(module: &mut Module) -> Vec<(String, String)> {
    let renamed = module.imports.iter_mut().enumerate().map(|(number, import)| {
        let short = format!("_{number}");
        (std::mem::replace(&mut import.name, short.clone()), short)
    });
    renamed.collect()
}

/// The bindings, with the names that [`import_names`] gave.
pub fn rename_imports(mut script: String, renamed: &[(String, String)]) -> Result<String> {
    for (long, short) in renamed {
        let key = format!(" {long}:");
        ensure!(script.contains(&key), "wasm-bindgen's script does not define {long} as expected");
        script = script.replace(&key, &format!(" {short}:"));
    }
    Ok(script)
}
