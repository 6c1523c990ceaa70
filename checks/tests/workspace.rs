//! No crate of this workspace has a circle of imports between its modules.
#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};

/// Every `lib.rs` and `main.rs` below a folder.
fn roots(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        match path.file_name().unwrap().to_str().unwrap() {
            "lib.rs" | "main.rs" => found.push(path),
            "target" | "node_modules" | "dist" => {}
            name if path.is_dir() && !name.starts_with('.') => found.extend(roots(&path)),
            _ => {}
        }
    }
    found
}

#[test]
fn imports_run_one_way_in_every_crate() {
    let roots = roots(Path::new(".."));
    assert!(roots.iter().any(|root| root.ends_with("web/src/lib.rs")), "{roots:?}");
    let circles: Vec<_> = roots
        .iter()
        .map(|root| (root, checks::circles(root).unwrap()))
        .filter(|(_, circles)| !circles.is_empty())
        .collect();
    assert!(circles.is_empty(), "{circles:#?}");
}
