//! The page's own files, as text.

use std::fs;
use std::path::{Path, PathBuf};

pub const PAGE: &str = include_str!("../../../../index.html");

/// Everything in a folder of this crate.
pub fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// All the code in and below a folder, but for tests.
pub fn rust_source(folder: impl AsRef<Path>) -> String {
    let read = |path: PathBuf| {
        if path.is_dir() { rust_source(path) } else { fs::read_to_string(path).unwrap() }
    };
    files(folder).into_iter().filter(|path| !path.ends_with("tests")).map(read).collect()
}

/// Each piece of `text` that stands between `opening` and `closing`.
pub fn between<'a>(
    text: &'a str,
    opening: &'a str,
    closing: char,
) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1).filter_map(move |rest| Some(rest.split_once(closing)?.0))
}
