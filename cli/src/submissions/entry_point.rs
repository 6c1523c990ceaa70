//! Finds the file that a student's program starts from.

use super::language::{COMMAND_FILE, Language, extension, file_name, folder_of, stem};
use super::unfit::Unfit;
use super::work::Work;

const USUAL_NAMES: [&str; 3] = ["main", "bot", "player"];
/// How the languages read standard input.
const READS_INPUT: [&str; 7] =
    ["stdin", "input(", "readline", "System.in", "scanf", "cin", "getchar"];

/// The one file that is clearly the start. A wrong guess would be a wrong mark, so it makes none.
pub fn find(work: &Work) -> Result<String, Unfit> {
    let mut paths = candidates(work);
    let has_usual_name = |path: &str| USUAL_NAMES.contains(&stem(path).to_lowercase().as_str());
    let reads_input = |path: &str| READS_INPUT.iter().any(|sign| work.text(path).contains(sign));
    prefer(&mut paths, |path| has_usual_name(path) || reads_input(path));
    let least_depth = paths.iter().map(|path| depth(path)).min();
    prefer(&mut paths, |path| Some(depth(path)) == least_depth);
    prefer(&mut paths, has_usual_name);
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
    let programs = Vec::from_iter(sources(work).filter(|path| !is_a_test(path)));
    let imports =
        Vec::from_iter(programs.iter().map(|&path| (path, imported_names(&work.text(path)))));
    let is_imported = |path: &str| {
        imports
            .iter()
            .any(|(importer, names)| *importer != path && names.iter().any(|it| it == stem(path)))
    };
    let can_start = |path: &&str| match Language::of(path) {
        Some(Language::Python | Language::JavaScript) => {
            !is_imported(path) && stem(path) != "__init__"
        }
        _ => has_main(&work.text(path)),
    };
    let mut paths = Vec::from_iter(programs.iter().copied().filter(can_start).map(String::from));
    // A student whose only file is called like a test has still handed it in.
    if let (true, [only]) = (paths.is_empty(), &Vec::from_iter(sources(work))[..]) {
        paths.push((*only).to_owned());
    }
    paths
}

/// The student's own source files.
pub fn sources(work: &Work) -> impl Iterator<Item = &str> {
    let is_a_library =
        |path: &str| path.split('/').any(|it| it == "node_modules" || it == "site-packages");
    work.paths().filter(move |path| Language::of(path).is_some() && !is_a_library(path))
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

/// The folder that the program runs in: the nearest to its start that has data in or under it.
pub fn own_folder<'a>(work: &Work, entry: &'a str) -> &'a str {
    let is_data = |path: &&str| {
        Language::of(path).is_none()
            && !["h", "hpp", "class", "o"].contains(&extension(path).as_str())
    };
    let mut folders = entry.rmatch_indices('/').map(|(at, _)| &entry[..=at]).chain([""]);
    let has_data =
        |folder: &&str| work.paths().filter(is_data).any(|path| path.starts_with(folder));
    folders.find(has_data).unwrap_or(folder_of(entry))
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

fn depth(path: &str) -> usize {
    path.matches('/').count()
}
