//! The graph of imports, and the circles in it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use anyhow::Result;

use crate::modules::{self, Modules};
use crate::resolve;

/// For each module, the modules that it imports, each with one path that does so.
type Imports = BTreeMap<String, BTreeMap<String, String>>;

/// The circles in the crate whose root file is `root`, each on a line such as
/// `crate::a uses crate::b (B); crate::b uses crate::a (A)`.
///
/// # Errors
/// A module's file is missing, or is not Rust.
pub fn circles(root: &Path) -> Result<Vec<String>> {
    let imports = imports(&modules::read(root)?);
    let mut seen = BTreeSet::new();
    let circles = imports.keys().filter_map(|start| shortest_circle(&imports, start));
    let distinct = circles.filter(|circle| seen.insert(BTreeSet::from_iter(circle.clone())));
    Ok(distinct.map(|circle| circle.join("; ")).collect())
}

fn imports(modules: &Modules) -> Imports {
    let of_each = modules.iter().map(|(module, names)| {
        let homes = names.mentioned.iter().filter_map(|path| {
            let home = resolve::home(modules, module, path).filter(|home| home != module)?;
            Some((home.join("::"), path.join("::")))
        });
        (module.join("::"), homes.collect())
    });
    of_each.collect()
}

fn shortest_circle(imports: &Imports, start: &str) -> Option<Vec<String>> {
    let mut reached = BTreeSet::new();
    let mut trails = VecDeque::from([(start, Vec::new())]);
    while let Some((module, trail)) = trails.pop_front() {
        for (next, path) in imports.get(module)? {
            let trail = [&trail[..], &[format!("{module} uses {next} ({path})")]].concat();
            if next == start {
                return Some(trail);
            } else if reached.insert(next) {
                trails.push_back((next, trail));
            }
        }
    }
    None
}
