//! The files that a command names. When they change, so has the entrant.

use std::collections::BTreeMap;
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

/// All that counts in the user's own folder, as in `java -cp .`, since logs and notes are there too.
const CODE: [&str; 6] = ["class", "jar", "py", "js", "mjs", "cjs"];

/// How they stood when the league began.
#[derive(Default)]
pub struct NamedFiles {
    files: Vec<(PathBuf, Metadata)>,
    /// Those that lead to the files.
    folders: BTreeMap<PathBuf, Metadata>,
}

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
        let with_state = |path: PathBuf| Some((path.clone(), path.metadata().ok()?));
        let files =
            Vec::from_iter(paths.iter().flat_map(|it| files_in(it, out)).filter_map(with_state));
        let folders =
            files.iter().flat_map(|(path, _)| path.ancestors().skip(1).map(PathBuf::from));
        NamedFiles { folders: folders.filter_map(with_state).collect(), files }
    }

    pub fn add_to(&self, digest: &mut Digest) -> Result<()> {
        for (path, metadata) in &self.files {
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
        let differs = |(path, then): &(&PathBuf, &Metadata)| match path.metadata() {
            // A folder's stamp also follows what is put in it, and only then does its date.
            Ok(now) if now.is_dir() && now.modified().ok() != then.modified().ok() => false,
            Ok(now) => stamp(&now) != stamp(then),
            Err(_) => true,
        };
        let files = self.files.iter().map(|(path, then)| (path, then));
        files.chain(&self.folders).find(differs).map(|(path, _)| path.as_path())
    }
}

/// The file itself, or those of a folder.
fn files_in(path: &Path, out: &Path) -> Vec<PathBuf> {
    let is_same = |one: &Path, other: &Path| one.canonicalize().ok() == other.canonicalize().ok();
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_hidden = entry.depth() > 0 && (name.starts_with('.') || name == "__pycache__");
        let is_out = entry.file_type().is_dir() && is_same(entry.path(), out);
        !is_hidden && !is_out
    };
    let walk = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let mut files = Vec::from_iter(walk.flatten().take(MOST_FILES).map(DirEntry::into_path));
    files.retain(|file| file.is_file());
    if is_same(path, Path::new(".")) {
        files.retain(|file| CODE.iter().any(|it| file.extension() == Some(it.as_ref())));
    }
    files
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
