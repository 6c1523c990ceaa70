//! Reads what went wrong out of a bot's standard error.

use crate::process::MOST_MEMORY_MB;

/// How the languages word a refusal by the system. A name cannot be looked up without a socket.
const DENIED: [&str; 8] = [
    "Permission denied",
    "Operation not permitted",
    "EACCES",
    "EPERM",
    "AccessDeniedException",
    "failure in name resolution",
    "EAI_AGAIN",
    "UnknownHostException",
];
const OUT_OF_MEMORY: [&str; 6] = [
    "MemoryError",
    "bad_alloc",
    "out of memory",
    "allocation failed",
    "memory allocation of",
    "Cannot allocate memory",
];
const HEADINGS: [&str; 2] = ["Traceback (most recent call last)", " panicked at "];
/// How the lines begin that Node and Rust add after an error.
const AFTERWORDS: [&str; 3] = ["Node.js v", "(Use `node", "note: run with"];

/// The line that names the error with which a program ended, or else the last that it wrote itself.
pub fn error_line(errors: &str) -> Option<&str> {
    // Python and Rust have a heading, and the error is the next line that is not indented.
    let heading = HEADINGS.iter().filter_map(|it| errors.rfind(it)).max();
    let mut below = heading.into_iter().flat_map(|at| errors[at..].lines().skip(1));
    if let Some(line) = below.find(|line| !line.starts_with(' ')) {
        return Some(line);
    }
    let is_its_own = |line: &&str| {
        !line.trim().is_empty() && !AFTERWORDS.iter().any(|start| line.starts_with(start))
    };
    let mut lines = errors.lines().rev().filter(is_its_own);
    lines.clone().find(|line| names_an_error(line)).or(lines.next()).map(str::trim)
}

/// Like `KeyError: 3` or `Exception in thread "main" java.lang.Error`, and unlike a frame below it.
fn names_an_error(line: &str) -> bool {
    let first_word = line.split([' ', ':']).next().unwrap_or_default();
    first_word.ends_with("Error") || first_word.ends_with("Exception") || line.starts_with("FATAL")
}

/// What to say if a confined bot's errors, or the reason for its fault, show that it was refused something.
pub fn denial(errors: &str, reason: &str) -> Option<String> {
    let shows = |signs: &[&str]| signs.iter().any(|sign| errors.contains(sign));
    if shows(&OUT_OF_MEMORY) {
        Some(format!(
            "It is confined, and was denied more memory: the limit is {MOST_MEMORY_MB} MB, of which Java's heap is half."
        ))
    } else if shows(&DENIED) {
        Some(
            "It is confined, and an action was denied. Without --trust, a bot writes only in \
             $TMPDIR, and cannot reach the network, other programs or others' work."
                .into(),
        )
    } else if reason.contains("SIGSEGV") {
        Some(format!(
            "It is confined, so it may have used a file that it was denied, or memory past {MOST_MEMORY_MB} MB."
        ))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_found_wherever_its_language_puts_it() {
        for (before, error, after) in [
            ("Error: debugging\nTraceback:\n  File \"a.py\"\n", "KeyError: 3", ""),
            ("a.js:1\n  x.y\n  ^\n\n", "TypeError: no y", "\n    at a.js\n\nNode.js v20.20.2"),
            ("", "Error: Cannot find module 'x'", "\nRequire stack:\n- a.js\n}\n\nNode.js v20"),
            ("a.js:1\n^\n", "oops", "\n(Use `node --trace-uncaught ...`)\n\nNode.js v20"),
            ("", "Exception in thread \"main\" java.lang.StackOverflowError", "\n\tat A.f(A.java)"),
            ("thread 'main' panicked at a.rs:1:1:\n", "no move", "\nnote: run with `RUST_BA"),
            ("thread 'main' panicked at a.rs:1:1:\n", "assertion failed", "\n  left: 0\n right: 1"),
            (
                "KeyError: 1\n\nTraceback (most recent call last):\n  File \"a.py\"\n",
                "Bad: no move",
                "",
            ),
            ("terminate called after throwing\n  ", "what():  stoi", "\n"),
        ] {
            assert_eq!(error_line(&[before, error, after].concat()), Some(error));
        }
        assert_eq!(error_line("\n"), None);
    }
}
