//! The folder or zip that holds a whole class's work.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};

use super::archive::{Archive, Entry};
use super::entry_point;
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
        let (mut archive, mut entries) =
            if path.is_dir() { Archive::folder(path)? } else { Archive::zip(File::open(path)?)? };
        let size = entries.iter().fold(0, |sum: u64, entry| sum.saturating_add(entry.size));
        ensure!(size <= MOST_GB << 30, "it is too large: unpacked, the limit is {MOST_GB} GB");
        for _ in 0..MOST_WRAPPERS {
            if !is_wrapped(&mut archive, &entries) {
                break;
            }
            entries.retain(|entry| entry.path.len() > 1);
            entries.iter_mut().for_each(|entry| drop(entry.path.remove(0)));
        }
        let (students, passed_over) = students::sort_out(entries);
        ensure!(!students.is_empty(), "it holds no folder, zip or source file of a student's");
        Ok(Download { archive, students, passed_over })
    }
}

/// Whether all is in one folder that is not a student's, as when a shared folder has been zipped.
fn is_wrapped(archive: &mut Archive, entries: &[Entry]) -> bool {
    let Some(folder) = entries.first().map(|entry| &entry.path[0]) else { return false };
    let is_inside =
        |entry: &Entry| entry.path[0] == *folder && (entry.is_folder || entry.path.len() > 1);
    if !entries.iter().all(is_inside) || students::is_from_a_site(folder) {
        return false;
    }
    let work = Work::read(archive, entries);
    let starts = work.map(|work| entry_point::candidates(&work)).unwrap_or_default();
    let is_one_students = match &starts[..] {
        [path] => match Vec::from_iter(path.split('/'))[1..] {
            [file] => !students::is_from_a_site(file),
            ["src", ..] => true,
            _ => false,
        },
        _ => false,
    };
    !is_one_students
}
