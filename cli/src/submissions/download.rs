//! The folder or zip that holds a whole class's work.

use std::fs::File;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, ensure};

use super::archive::{Archive, Entry};
use super::entry_point;
use super::language::extension;
use super::students::{self, Student};
use super::work::Work;

const MOST_GB: u64 = 4;
const MOST_WRAPPERS: usize = 3;

pub struct Download {
    pub archive: Archive,
    pub students: Vec<Student>,
    /// The files that are nobody's program, such as a list of marks.
    pub passed_over: Vec<String>,
}

impl Download {
    pub fn open(path: &Path) -> Result<Download> {
        let (archive, entries) =
            if path.is_dir() { Archive::folder(path)? } else { Archive::zip(File::open(path)?)? };
        let mut download = Download::sorted(archive, entries, Vec::new())?;
        for _ in 0..MOST_WRAPPERS {
            if download.is_wrapped() {
                download = download.unwrapped()?;
            }
        }
        ensure!(
            !download.students.is_empty(),
            "it holds no folder, zip or source file of a student's"
        );
        Ok(download)
    }

    fn sorted(
        archive: Archive,
        entries: Vec<Entry>,
        mut passed_over: Vec<String>,
    ) -> Result<Download> {
        let size = entries.iter().fold(0, |sum: u64, entry| sum.saturating_add(entry.size));
        ensure!(size <= MOST_GB << 30, "it is too large: unpacked, the limit is {MOST_GB} GB");
        let students = students::sort_out(entries, &mut passed_over);
        Ok(Download { archive, students, passed_over })
    }

    /// Whether what looks like the only student is a folder or a zip that holds the class.
    fn is_wrapped(&mut self) -> bool {
        let [only] = &self.students[..] else { return false };
        if only.is_from_a_site {
            return false;
        }
        let work = Work::read(&mut self.archive, &only.entries);
        let starts = work.map(|work| entry_point::candidates(&work)).unwrap_or_default();
        let [start] = &starts[..] else { return true };
        // One student has one program, which is in no folder with a name of its own.
        let is_in_a_folder = start.contains('/') && !start.starts_with("src/");
        students::is_from_a_site(start) || (is_in_a_folder && only_zip(&only.entries).is_none())
    }

    fn unwrapped(self) -> Result<Download> {
        let Download { mut archive, students, passed_over } = self;
        let mut entries = Vec::from_iter(students.into_iter().flat_map(|it| it.entries));
        entries.retain(|entry| !entry.path.is_empty());
        if let Some(zip) = only_zip(&entries) {
            (archive, entries) = Archive::zip(Cursor::new(archive.read(zip)?))?;
        }
        Download::sorted(archive, entries, passed_over)
    }
}

fn only_zip(entries: &[Entry]) -> Option<&Entry> {
    let [only] = entries else { return None };
    (extension(&only.path.join("/")) == "zip").then_some(only)
}
