//! The files that a typed command names. When they change, so has the entrant.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use crate::bot::BotCommand;
use crate::digest::Digest;

/// Of a folder that is named, such as Java's class path.
const MOST_FILES: usize = 2_000;
/// A larger file is known by its size and its date. So is an interpreter, without being read.
const LARGEST_READ: u64 = 4 << 20;

/// Each file, and how it stood when the league began.
#[derive(Default)]
pub struct NamedFiles(Vec<(PathBuf, Metadata)>);

impl NamedFiles {
    /// Passes over the league's own folder, `out`.
    pub fn of(command: &BotCommand, out: &Path) -> NamedFiles {
        let words = command.words();
        // A path may also stand inside a word, as in `--book=a.txt` or `sh -c 'python3 ada.py'`.
        let parts =
            words.iter().flat_map(|word| word.split([' ', '=', ':']).chain([word.as_str()]));
        let mut paths = Vec::from_iter(parts.map(PathBuf::from));
        paths.extend(which::which(&command.launch.program));
        paths.sort();
        paths.dedup();
        let out = out.canonicalize().ok();
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_hidden = entry.depth() > 0 && (name.starts_with('.') || name == "__pycache__");
            let is_out = entry.file_type().is_dir() && entry.path().canonicalize().ok() == out;
            !is_hidden && !is_out
        };
        let files_in =
            |path| WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted);
        let found = paths.iter().flat_map(|path| files_in(path).flatten().take(MOST_FILES));
        let files =
            found.filter_map(|entry| Some((entry.path().metadata().ok()?, entry.into_path())));
        NamedFiles(files.filter(|(it, _)| it.is_file()).map(|(it, path)| (path, it)).collect())
    }

    pub fn add_to(&self, digest: &mut Digest) -> Result<()> {
        for (path, metadata) in &self.0 {
            if metadata.len() > LARGEST_READ {
                let date =
                    metadata.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
                digest.add(metadata.len().to_le_bytes()).add(date.as_nanos().to_le_bytes());
            } else {
                digest.add(
                    fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
                );
            }
        }
        Ok(())
    }

    /// A file that has been changed or moved since, even if it is back.
    pub fn disturbed(&self) -> Option<&Path> {
        let is_as_it_was =
            |path: &Path, then| path.metadata().is_ok_and(|now| stamp(&now) == stamp(then));
        self.0.iter().find(|(path, then)| !is_as_it_was(path, then)).map(|(path, _)| path.as_path())
    }
}

/// When the file was last changed in any way, which includes being moved.
#[cfg(unix)]
fn stamp(metadata: &Metadata) -> impl PartialEq + use<> {
    use std::os::unix::fs::MetadataExt;
    (metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(windows)]
fn stamp(metadata: &Metadata) -> impl PartialEq + use<> {
    metadata.modified().ok()
}
