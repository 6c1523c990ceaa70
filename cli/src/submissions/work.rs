//! One student's files, with every zip among them unpacked.

use std::collections::BTreeMap;
use std::io::{Cursor, ErrorKind};
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};

use super::archive::{Archive, Entry};
use super::language::{COMMAND_FILE, Language, extension, file_name, stem};
use super::unfit::Unfit;

const MOST_MB: u64 = 100;
const MOST_FILES: usize = 5_000;
const MOST_ZIPS_DEEP: usize = 3;
const MOST_FOLDERS_DEEP: usize = 20;

#[derive(Default)]
pub struct Work {
    /// By their paths, which are parted by `/`.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// What has been read for one student, counting a zip and also what it holds.
#[derive(Default)]
struct Spent {
    bytes: u64,
    files: usize,
}

impl Work {
    pub fn read(archive: &mut Archive, entries: &[Entry]) -> Result<Work> {
        Work::unpack(archive, entries, 0, &mut Spent::default())
    }

    fn unpack(
        archive: &mut Archive,
        entries: &[Entry],
        zips_deep: usize,
        spent: &mut Spent,
    ) -> Result<Work> {
        let files = Vec::from_iter(entries.iter().filter(|entry| !entry.is_folder));
        spent.add(&files)?;
        let mut work = Work::default();
        for entry in files {
            let path = entry.path.join("/");
            let bytes = archive.read(entry)?;
            if extension(&path) == "zip" {
                ensure!(zips_deep < MOST_ZIPS_DEEP, too_deep(MOST_ZIPS_DEEP, "zips"));
                let (mut zip, entries) = Archive::zip(Cursor::new(bytes.clone()))?;
                let inner = Work::unpack(&mut zip, &entries, zips_deep + 1, spent)?;
                // A zip with no program in it is data, which the bot opens itself.
                if inner.has_a_program() {
                    let folder = &path[..path.len() - file_name(&path).len() + stem(&path).len()];
                    let moved = |(inside, bytes)| (format!("{folder}/{inside}"), bytes);
                    work.files.extend(inner.files.into_iter().map(moved));
                    continue;
                }
            }
            work.files.insert(path, bytes);
        }
        Ok(work)
    }

    fn has_a_program(&self) -> bool {
        self.paths().any(|path| Language::of(path).is_some() || file_name(path) == COMMAND_FILE)
    }

    /// The same files, without the folders that hold them all. So how they were packed makes no difference.
    pub fn unwrapped(mut self) -> Work {
        while let Some(folder) = self.common_folder() {
            let moved = |(path, bytes): (String, _)| (path[folder.len()..].to_owned(), bytes);
            self.files = self.files.into_iter().map(moved).collect();
        }
        self
    }

    fn common_folder(&self) -> Option<String> {
        let folder = format!("{}/", self.paths().next()?.split_once('/')?.0);
        self.paths().all(|path| path.starts_with(&folder)).then_some(folder)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> + Clone + use<'_> {
        self.files.keys().map(String::as_str)
    }

    /// A file as text, whichever byte-order mark its editor gave it.
    pub fn text(&self, path: &str) -> String {
        self.files
            .get(path)
            .map(|bytes| encoding_rs::UTF_8.decode(bytes).0.into())
            .unwrap_or_default()
    }

    pub fn write_into(&self, folder: &Path) -> Result<()> {
        for (path, bytes) in &self.files {
            match write_runnable(&folder.join(path), bytes) {
                Err(error) if is_about_the_name(&error) => {
                    bail!(Unfit::because(format!(
                        "It has a file that cannot be made, {path}: {error}."
                    )))
                }
                written => {
                    written.with_context(|| format!("cannot write in {}", folder.display()))?
                }
            }
        }
        Ok(())
    }
}

impl Spent {
    /// Goes by what the entries say of themselves, and so refuses before anything is unpacked.
    fn add(&mut self, files: &[&Entry]) -> Result<(), Unfit> {
        self.files += files.len();
        self.bytes = files.iter().fold(self.bytes, |sum, file| sum.saturating_add(file.size));
        if self.bytes > MOST_MB << 20 || self.files > MOST_FILES {
            let limit = format!("{MOST_MB} MB and {MOST_FILES} files");
            Err(Unfit::because(format!("It is too large: unpacked, the limit is {limit}.")))
        } else if files.iter().any(|file| file.path.len() > MOST_FOLDERS_DEEP + 1) {
            Err(too_deep(MOST_FOLDERS_DEEP, "folders"))
        } else {
            Ok(())
        }
    }
}

fn too_deep(most: usize, what: &str) -> Unfit {
    Unfit::because(format!("It is too deep: the limit is {most} {what} inside each other."))
}

/// Every file may be run, since a zip from Windows does not say which are programs.
fn write_runnable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, bytes)?;
    allow_to_run(path)
}

#[cfg(unix)]
pub fn allow_to_run(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

#[cfg(windows)]
pub fn allow_to_run(_: &Path) -> io::Result<()> {
    Ok(())
}

fn is_about_the_name(error: &io::Error) -> bool {
    use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    matches!(
        error.kind(),
        AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory
    )
}
