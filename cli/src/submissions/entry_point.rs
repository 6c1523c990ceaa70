//! Finds the file that a student's program starts from.

use std::collections::HashSet;

use super::language::{COMMAND_FILE, Language, extension, file_name, folder_of, stem};
use super::unfit::Unfit;
use super::work::Work;

const USUAL_NAMES: [&str; 3] = ["main", "bot", "player"];
/// How the languages read standard input.
const READS_INPUT: [&str; 7] =
    ["stdin", "input(", "readline", "System.in", "scanf", "cin", "getchar"];
/// How a script says that it is a program, though another file imports it.
const MAIN_GUARDS: [&str; 2] = ["__main__", "require.main"];

/// The one file that is clearly the start. A wrong guess would be a wrong mark, so it makes none.
pub fn find(work: &Work) -> Result<String, Unfit> {
    let mut paths = candidates(work);
    prefer(&mut paths, |path| has_usual_name(path) || has_any(work, path, &READS_INPUT));
    let rivals = paths.clone();
    paths.retain(|path| !rivals.iter().any(|rival| is_likelier(rival, path)));
    let imported = imported(work);
    prefer(&mut paths, |path| !imported.contains(path));
    match &paths[..] {
        [path] => Ok(path.clone()),
        [] => Err(Unfit::because(format!(
            "It has no entry point: no program in Python, JavaScript, Java, C, C++ or Rust, and no {COMMAND_FILE}."
        ))),
        _ => Err(Unfit::because(format!(
            "It has no clear entry point: {} could each be it. Call one bot or main, or add a {COMMAND_FILE}.",
            paths[..paths.len().min(5)].join(", ")
        ))),
    }
}

/// The files that could be the start of a program.
pub fn candidates(work: &Work) -> Vec<String> {
    let commands = work.paths().filter(|path| file_name(path).eq_ignore_ascii_case(COMMAND_FILE));
    let commands = Vec::from_iter(commands.map(String::from));
    if !commands.is_empty() {
        return commands;
    }
    let imported = imported(work);
    let can_start = |path: &&str| match Language::of(path) {
        Some(Language::Python | Language::JavaScript) => {
            let is_a_bot = has_any(work, path, &MAIN_GUARDS) && has_any(work, path, &READS_INPUT);
            is_a_bot || (stem(path) != "__init__" && !imported.contains(path))
        }
        _ => has_main(&work.text(path)),
    };
    let mut paths = Vec::from_iter(programs(work).filter(can_start).map(String::from));
    // A student whose only file is called like a test has still handed it in.
    if let (true, [only]) = (paths.is_empty(), &Vec::from_iter(sources(work))[..]) {
        paths.push((*only).to_owned());
    }
    paths
}

/// The student's own source files.
pub fn sources(work: &Work) -> impl Iterator<Item = &str> {
    let is_a_library = |path: &str| path.split('/').any(|it| it == "node_modules");
    work.paths().filter(move |path| Language::of(path).is_some() && !is_a_library(path))
}

fn programs(work: &Work) -> impl Iterator<Item = &str> {
    sources(work).filter(|path| !is_a_test(path))
}

/// Whether a path has a better name or place than another, and is worse in neither.
fn is_likelier(path: &str, other: &str) -> bool {
    let by_name = has_usual_name(path).cmp(&has_usual_name(other));
    let by_place = depth(other).cmp(&depth(path));
    by_name.is_ge() && by_place.is_ge() && by_name.then(by_place).is_gt()
}

fn has_usual_name(path: &str) -> bool {
    USUAL_NAMES.contains(&stem(path).to_lowercase().as_str())
}

fn has_any(work: &Work, path: &str, signs: &[&str]) -> bool {
    let text = work.text(path);
    signs.iter().any(|sign| text.contains(sign))
}

/// The source files that another one imports.
fn imported(work: &Work) -> HashSet<&str> {
    let imports =
        Vec::from_iter(programs(work).map(|path| (path, imported_names(&work.text(path)))));
    let is_imported = |path: &&str| {
        let name = stem(path);
        imports
            .iter()
            .any(|(importer, names)| importer != path && names.iter().any(|it| it == name))
    };
    sources(work).filter(is_imported).collect()
}

pub fn is_a_test(path: &str) -> bool {
    let name = stem(path);
    let mut words = name.split(['_', '-', '.']).chain(folder_of(path).split('/'));
    words.any(|word| word.eq_ignore_ascii_case("test") || word.eq_ignore_ascii_case("tests"))
        || name.ends_with("Test")
}

/// Whether it defines `main`, as C, C++, Java and Rust write that.
pub fn has_main(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim_start).filter(|line| !line.starts_with(['/', '*']));
    lines.any(|line| {
        let line = line.replace(" (", "(");
        line.starts_with("main(") || line.contains(" main(")
    })
}

/// The folder that the program runs in: the nearest to its start that has data in or under it, unless
/// the program names that folder from outside.
pub fn own_folder<'a>(work: &Work, entry: &'a str) -> &'a str {
    let is_data = |path: &&str| {
        Language::of(path).is_none()
            && !["h", "hpp", "class", "o"].contains(&extension(path).as_str())
    };
    let text = work.text(entry);
    let is_its_own = |folder: &&str| {
        let data = Vec::from_iter(work.paths().filter(is_data).filter(|it| it.starts_with(folder)));
        let is_named_from_outside = !folder.is_empty() && data.iter().any(|it| text.contains(it));
        !data.is_empty() && !is_named_from_outside
    };
    let mut folders = entry.rmatch_indices('/').map(|(at, _)| &entry[..=at]).chain([""]);
    folders.find(is_its_own).unwrap_or(folder_of(entry))
}

/// The words of each module that a script imports. What it takes from a module is left out.
fn imported_names(text: &str) -> Vec<String> {
    let module = |line: &str| -> Option<String> {
        let line = line.trim_start();
        let named = if let Some((_, rest)) = line.split_once("require(") {
            rest.split(')').next()?
        } else if line.starts_with("import ") || line.starts_with("} from ") {
            line.rsplit(" from ").next()?.split(" as ").next()?
        } else {
            line.strip_prefix("from ")?.split(" import ").next()?
        };
        Some(named.to_owned())
    };
    let modules = Vec::from_iter(text.lines().filter_map(module)).join(" ");
    modules
        .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
        .map(String::from)
        .collect()
}

/// Keeps only the paths that pass a test, if any does.
fn prefer(paths: &mut Vec<String>, test: impl Fn(&str) -> bool) {
    if paths.iter().any(|path| test(path)) {
        paths.retain(|path| test(path));
    }
}

pub fn depth(path: &str) -> usize {
    path.matches('/').count()
}
