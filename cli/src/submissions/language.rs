//! The languages that the league knows, and how a file's name tells which it is in.

/// Holds the command for a program in any other language.
pub const COMMAND_FILE: &str = "command.txt";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
    Java,
    C,
    Cpp,
    Rust,
}

impl Language {
    pub fn of(path: &str) -> Option<Language> {
        match extension(path).as_str() {
            "py" => Some(Language::Python),
            "js" | "mjs" | "cjs" => Some(Language::JavaScript),
            "java" => Some(Language::Java),
            "c" => Some(Language::C),
            "cpp" | "cc" | "cxx" => Some(Language::Cpp),
            "rs" => Some(Language::Rust),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Language::Python => "Python",
            Language::JavaScript => "JavaScript",
            Language::Java => "Java",
            Language::C => "C",
            Language::Cpp => "C++",
            Language::Rust => "Rust",
        }
    }

    /// The name and the text of a program that builds wherever the language's tools work.
    pub fn smallest_program(self) -> (&'static str, &'static str) {
        match self {
            Language::Python => ("bot.py", ""),
            Language::JavaScript => ("bot.js", ""),
            Language::Java => ("Bot.java", "class Bot { public static void main(String[] a) {} }"),
            Language::C => ("bot.c", "#include <stdio.h>\nint main(void) { return 0; }"),
            Language::Cpp => ("bot.cpp", "#include <cstdio>\nint main() {}"),
            Language::Rust => ("bot.rs", "fn main() {}"),
        }
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folders of a path, with the `/` after each.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// In lower case.
pub fn extension(path: &str) -> String {
    file_name(path)
        .rsplit_once('.')
        .map(|(_, extension)| extension.to_lowercase())
        .unwrap_or_default()
}
