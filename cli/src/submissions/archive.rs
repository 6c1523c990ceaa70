//! Lists and reads the files of a folder or a zip, without changing it.

use std::fs;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::unfit::Unfit;

const MOST_ENTRIES: usize = 200_000;
/// What editors, tools and systems leave behind, besides whatever begins with a dot.
const LITTER: [&str; 7] =
    ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "site-packages", "target"];

/// A file or a folder that has not yet been read.
#[derive(Clone)]
pub struct Entry {
    /// Its folders and then its name.
    pub path: Vec<String>,
    pub size: u64,
    pub is_folder: bool,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    InZip(usize),
}

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

/// A folder, or an open zip. Links are passed over, since one could lead to a classmate's work.
pub struct Archive(Option<ZipArchive<Box<dyn Source>>>);

impl Archive {
    pub fn folder(root: &Path) -> Result<(Archive, Vec<Entry>)> {
        let mut entries = Vec::new();
        let walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        for found in walk.filter_entry(|it| !is_litter(&it.file_name().to_string_lossy())) {
            let found = found?;
            let metadata = found.metadata()?;
            if metadata.is_file() || metadata.is_dir() {
                let names = found.path().strip_prefix(root)?.iter();
                entries.push(Entry {
                    path: names.map(|name| name.to_string_lossy().nfc().collect()).collect(),
                    size: if metadata.is_file() { metadata.len() } else { 0 },
                    is_folder: metadata.is_dir(),
                    place: Place::Disk(found.into_path()),
                });
            }
            ensure!(entries.len() <= MOST_ENTRIES, too_many());
        }
        Ok((Archive(None), entries))
    }

    pub fn zip(source: impl Read + Seek + 'static) -> Result<(Archive, Vec<Entry>)> {
        let mut zip = ZipArchive::new(Box::new(source) as Box<dyn Source>).map_err(damaged)?;
        ensure!(zip.len() <= MOST_ENTRIES, too_many());
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            // macOS writes UTF-8 without saying so.
            let name = match str::from_utf8(file.name_raw()) {
                Ok(name) => name.into(),
                Err(_) => file.name().map_err(damaged)?,
            };
            let path = split(&name)?;
            if !path.is_empty() && !file.is_symlink() && !path.iter().any(|it| is_litter(it)) {
                let place = Place::InZip(index);
                entries.push(Entry { path, size: file.size(), is_folder: file.is_dir(), place });
            }
        }
        Ok((Archive(Some(zip)), entries))
    }

    /// Reads no more than the entry's stated size, whatever a zip really holds.
    pub fn read(&mut self, entry: &Entry) -> Result<Vec<u8>> {
        match &entry.place {
            Place::Disk(path) => {
                fs::read(path).with_context(|| format!("cannot read {}", path.display()))
            }
            Place::InZip(index) => {
                let zip = self.0.as_mut().context("the entry is of another archive")?;
                let mut file = zip.by_index(*index).map_err(damaged)?.take(entry.size + 1);
                let mut bytes = Vec::new();
                file.read_to_end(&mut bytes).map_err(damaged)?;
                ensure!(bytes.len() as u64 == entry.size, damaged("a file's size is misstated"));
                Ok(bytes)
            }
        }
    }
}

/// The parts of a name in a zip, which Windows parts with backslashes.
fn split(name: &str) -> Result<Vec<String>, Unfit> {
    let parts = name.split(['/', '\\']).filter(|&part| !part.is_empty() && part != ".");
    let parts = Vec::from_iter(parts.map(|part| String::from_iter(part.nfc())));
    let is_drive = |part: &String| part.get(1..2) == Some(":");
    if name.starts_with(['/', '\\']) || parts.iter().any(|part| part == ".." || is_drive(part)) {
        return Err(Unfit::because(format!("A zip leads outside its folder, to {name}.")));
    }
    Ok(parts)
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || LITTER.contains(&name)
}

fn damaged(error: impl std::fmt::Display) -> Unfit {
    Unfit::because(format!("A zip cannot be read: {error}."))
}

fn too_many() -> Unfit {
    Unfit::because(format!("It is too large: a download holds at most {MOST_ENTRIES} files."))
}
