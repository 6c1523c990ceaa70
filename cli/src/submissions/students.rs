//! Tells whose each file of a download is, by the way that it is named.

use std::collections::BTreeMap;

use super::archive::Entry;
use super::language::{Language, extension, stem};
use crate::console::printable;

/// What is surely somebody's work, though only a zip of these can be opened.
const HANDED_IN: [&str; 7] = ["zip", "rar", "7z", "tar", "gz", "tgz", "ipynb"];

pub struct Student {
    pub name: String,
    pub is_from_a_site: bool,
    /// With paths inside the student's own folder. Of two with one path, the later counts.
    pub entries: Vec<Entry>,
}

/// What a name at the top of a download says.
struct Label<'a> {
    student: &'a str,
    /// The number that a course's site gives them.
    number: Option<&'a str>,
    /// The names that the student may have given the file. Their folder has none.
    names: Vec<String>,
}

/// The students in the order of their names. The files that are nobody's are added to `passed_over`.
pub fn sort_out(entries: Vec<Entry>, passed_over: &mut Vec<String>) -> Vec<Student> {
    let mut by_student: BTreeMap<(String, Option<String>), Vec<Entry>> = BTreeMap::new();
    for mut entry in entries {
        let top = entry.path.remove(0);
        let Some(label) = label(&top, entry.is_folder || !entry.path.is_empty()) else {
            passed_over.push(top);
            continue;
        };
        let name = printable(label.student.trim());
        let theirs = by_student.entry((name, label.number.map(String::from))).or_default();
        for name in &label.names {
            let mut named = entry.clone();
            named.path.insert(0, name.clone());
            theirs.push(named);
        }
        if label.names.is_empty() {
            theirs.push(entry);
        }
    }
    let names = Vec::from_iter(by_student.keys().map(|(name, _)| name.to_lowercase()));
    let student = |((name, number), entries): ((String, Option<String>), _)| {
        let has_namesake = names.iter().filter(|&it| *it == name.to_lowercase()).count() > 1;
        let name = match &number {
            Some(number) if has_namesake => format!("{name} {number}"),
            _ => name,
        };
        Student { name, is_from_a_site: number.is_some(), entries }
    };
    by_student.into_iter().map(student).collect()
}

/// Whether Moodle or Canvas made this name.
pub fn is_from_a_site(name: &str) -> bool {
    moodle(name).or(canvas(name)).is_some()
}

fn label(name: &str, is_folder: bool) -> Option<Label<'_>> {
    if let Some(label) = moodle(name) {
        Some(label)
    } else if is_folder {
        Some(Label { student: name, number: None, names: Vec::new() })
    } else if let Some(label) = canvas(name) {
        Some(label)
    } else if HANDED_IN.contains(&extension(name).as_str()) || Language::of(name).is_some() {
        Some(Label {
            student: stem(name).trim_end_matches(".tar"),
            number: None,
            names: vec![name.to_owned()],
        })
    } else {
        None
    }
}

/// `Ada Lovelace_4711_assignsubmission_file`, perhaps followed by `_` or `_bot.py`.
fn moodle(name: &str) -> Option<Label<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, number) = owner.rsplit_once('_')?;
    let file = rest.split_once('_').map(|(_, file)| file).filter(|file| !file.is_empty());
    Some(Label { student, number: Some(number), names: Vec::from_iter(file.map(String::from)) })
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
        names: names_before_canvas(parts[first_number + 2..].join("_")),
    })
}

/// Canvas adds a number to the name of a file that is handed in again, which breaks whatever names it.
/// Data keeps that name too, since the number may be the student's own.
fn names_before_canvas(file: String) -> Vec<String> {
    let numbered = stem(&file).rsplit_once('-').filter(|(_, attempt)| is_number(attempt));
    let Some((name, _)) = numbered else { return vec![file] };
    let plain = format!("{name}{}", &file[stem(&file).len()..]);
    let is_data = Language::of(&file).is_none() && extension(&file) != "zip";
    if is_data { vec![plain, file] } else { vec![plain] }
}

fn is_number(text: &str) -> bool {
    text.starts_with(|first| first != '0') && text.bytes().all(|byte| byte.is_ascii_digit())
}
