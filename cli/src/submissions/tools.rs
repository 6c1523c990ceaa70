//! Finds this machine's compilers and interpreters, and the folders that they are installed in.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::language::Language;

/// What any program may need to read. Of `/usr`, that leaves out `src`, where containers put one's work.
const SYSTEM: &str = "/bin /sbin /lib /lib32 /lib64 /etc /proc /sys /dev/zero /dev/random /dev/urandom \
    /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/include /usr/local/share /nix/store /home/linuxbrew/.linuxbrew";
/// Only these are opened of the folder that a tool is installed in, which may be a home or a course's.
const PARTS: [&str; 7] = ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];

#[derive(Clone)]
pub struct Tool {
    pub program: PathBuf,
    /// What it reads, besides the system's folders.
    pub installation: Vec<PathBuf>,
}

pub fn system_folders() -> impl Iterator<Item = PathBuf> {
    SYSTEM.split_whitespace().map(PathBuf::from)
}

impl Tool {
    /// A language's compiler or interpreter. What is on the PATH may be only a version manager's
    /// script, which is slow and needs the user's home. So it is asked for the real one.
    pub fn of(language: Language) -> Result<Tool> {
        match language {
            Language::Python => {
                let script = "import sys; print(sys.executable); print(sys._base_executable)";
                let paths = ask(&on_path(&["python3", "python"])?, &["-I", "-c", script])?;
                Ok(Tool::at(&paths[0]).with(&Tool::at(&paths[paths.len() - 1])))
            }
            Language::JavaScript => {
                Ok(Tool::at(&ask(&on_path(&["node"])?, &["-p", "process.execPath"])?[0]))
            }
            Language::Rust => {
                let root = &ask(&on_path(&["rustc"])?, &["--print", "sysroot"])?[0];
                Ok(Tool::at(&root.join("bin").join("rustc")))
            }
            Language::Java => Ok(Tool::at(&on_path(&["javac"])?.canonicalize()?)),
            Language::C => Ok(Tool::at(&on_path(&["cc", "gcc", "clang"])?)),
            Language::Cpp => Ok(Tool::at(&on_path(&["c++", "g++", "clang++"])?)),
        }
    }

    /// The program that a student's command names, which is looked for only on the PATH.
    pub fn named(name: &str) -> Option<Tool> {
        Some(Tool::at(&which::which(name).ok()?))
    }

    /// The same program, which may also run another.
    pub fn with(mut self, other: &Tool) -> Tool {
        self.installation.extend(other.installation.iter().cloned());
        self
    }

    /// A link, such as a venv's Python, needs both its own installation and that of what it leads to.
    fn at(program: &Path) -> Tool {
        let places = [Some(program.to_owned()), program.canonicalize().ok()].into_iter().flatten();
        let parts = |place: PathBuf| {
            let root = place.ancestors().nth(2).unwrap_or(&place);
            Vec::from_iter(PARTS.iter().map(|part| root.join(part)).chain([place.clone()]))
        };
        Tool { program: program.to_owned(), installation: places.flat_map(parts).collect() }
    }
}

fn on_path(names: &[&str]) -> Result<PathBuf> {
    let found = names.iter().find_map(|name| which::which(name).ok());
    found.with_context(|| format!("{} is not on the PATH", names.join(" or ")))
}

/// The paths that a program prints, of which there is at least one.
fn ask(program: &Path, arguments: &[&str]) -> Result<Vec<PathBuf>> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output()?;
    let paths = Vec::from_iter(String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from));
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success() && !paths.is_empty(),
        "{} failed: {}",
        program.display(),
        said.trim()
    );
    Ok(paths)
}
