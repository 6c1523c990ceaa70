//! Tells whose each file of a download is, by the way that it is named.

use std::collections::BTreeMap;

use super::archive::Entry;
use super::language::{Language, extension, stem};
use crate::console::printable;

pub struct Student {
    pub name: String,
    /// With paths inside the student's own folder. Of two with one path, the later counts.
    pub entries: Vec<Entry>,
}

/// What a name at the top of a download says.
struct Label<'a> {
    student: &'a str,
    /// The number that a course's site gives them.
    number: Option<&'a str>,
    /// The name that the student gave the file, unless this is their folder.
    file: Option<String>,
}

/// The students in the order of their names, and the files that are nobody's.
pub fn sort_out(entries: Vec<Entry>) -> (Vec<Student>, Vec<String>) {
    let mut by_student: BTreeMap<(String, Option<String>), Vec<Entry>> = BTreeMap::new();
    let mut passed_over = Vec::new();
    for mut entry in entries {
        let top = entry.path.remove(0);
        let Some(label) = label(&top, entry.is_folder || !entry.path.is_empty()) else {
            passed_over.push(top);
            continue;
        };
        entry.path.splice(..0, label.file);
        let name = printable(label.student.trim());
        by_student.entry((name, label.number.map(String::from))).or_default().push(entry);
    }
    let names = Vec::from_iter(by_student.keys().map(|(name, _)| name.to_lowercase()));
    let student = |((name, number), entries): ((String, Option<String>), _)| {
        let has_namesake = names.iter().filter(|&it| *it == name.to_lowercase()).count() > 1;
        match number {
            Some(number) if has_namesake => Student { name: format!("{name} {number}"), entries },
            _ => Student { name, entries },
        }
    };
    (by_student.into_iter().map(student).collect(), passed_over)
}

/// Whether Moodle or Canvas made this name.
pub fn is_from_a_site(name: &str) -> bool {
    moodle(name).or(canvas(name)).is_some()
}

fn label(name: &str, is_folder: bool) -> Option<Label<'_>> {
    if let Some(label) = moodle(name) {
        Some(label)
    } else if is_folder {
        Some(Label { student: name, number: None, file: None })
    } else if let Some(label) = canvas(name) {
        Some(label)
    } else if extension(name) == "zip" || Language::of(name).is_some() {
        Some(Label { student: stem(name), number: None, file: Some(name.to_owned()) })
    } else {
        None
    }
}

/// `Ada Lovelace_4711_assignsubmission_file`, perhaps followed by `_` or `_bot.py`.
fn moodle(name: &str) -> Option<Label<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, number) = owner.rsplit_once('_')?;
    let file = rest.split_once('_').map(|(_, file)| file).filter(|file| !file.is_empty());
    Some(Label { student, number: Some(number), file: file.map(String::from) })
}

/// `lovelaceada_4711_90210_bot.py` or `lovelaceada_LATE_4711_90210_bot-1.py`.
fn canvas(name: &str) -> Option<Label<'_>> {
    let parts = Vec::from_iter(name.split('_'));
    let first_number = (1..parts.len().saturating_sub(2))
        .find(|&at| is_number(parts[at]) && is_number(parts[at + 1]))?;
    let student = &name[..parts[..first_number].join("_").len()];
    Some(Label {
        student: student.strip_suffix("_LATE").or(student.strip_suffix("_late")).unwrap_or(student),
        number: Some(parts[first_number]),
        file: Some(without_attempt(&parts[first_number + 2..].join("_"))),
    })
}

/// Canvas adds a number to the name of a file that is handed in again, which breaks whatever names it.
fn without_attempt(file: &str) -> String {
    match stem(file).rsplit_once('-') {
        Some((name, attempt)) if is_number(attempt) => {
            format!("{name}{}", &file[stem(file).len()..])
        }
        _ => file.to_owned(),
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
