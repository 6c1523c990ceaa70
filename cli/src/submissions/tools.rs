//! Finds this machine's compilers and interpreters, and the folders that they are installed in.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use super::language::Language;

/// What any program may need to read. Of `/usr`, that leaves out `src`, where containers put one's work.
const SYSTEM: &str = "/bin /sbin /lib /lib32 /lib64 /etc /proc /sys /dev/zero /dev/random /dev/urandom \
    /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/include /usr/local/share /nix/store /home/linuxbrew/.linuxbrew";
/// Only these are opened of the folder that a tool is installed in, which may be a home or a course's.
const PARTS: [&str; 7] = ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];

#[derive(Clone, Default)]
pub struct Tool {
    pub program: PathBuf,
    /// What it reads, besides the system's folders.
    pub installation: Vec<PathBuf>,
    /// The names of all that a Python can import. A bot may have failed for want of one.
    pub modules: String,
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
                let script = "import sys, pkgutil; print(sys.executable); print(sys._base_executable); \
                    print(sorted(module.name for module in pkgutil.iter_modules()))";
                let [own, base, modules] =
                    ask(&on_path(&["python3", "python"])?, &["-I", "-c", script])?;
                Ok(Tool { modules, ..Tool::at(own.as_ref()).with(&Tool::at(base.as_ref())) })
            }
            Language::JavaScript => {
                let [path] = ask(&on_path(&["node"])?, &["-p", "process.execPath"])?;
                Ok(Tool::at(path.as_ref()))
            }
            Language::Rust => {
                let [root] = ask(&on_path(&["rustc"])?, &["--print", "sysroot"])?;
                Ok(Tool::at(&Path::new(&root).join("bin").join("rustc")))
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
        Tool {
            program: program.to_owned(),
            installation: places.flat_map(parts).collect(),
            modules: String::new(),
        }
    }
}

fn on_path(names: &[&str]) -> Result<PathBuf> {
    let found = names.iter().find_map(|name| which::which(name).ok());
    found.with_context(|| format!("{} is not on the PATH", names.join(" or ")))
}

/// The lines that a program prints.
fn ask<const LINES: usize>(program: &Path, arguments: &[&str]) -> Result<[String; LINES]> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output()?;
    let lines = Vec::from_iter(String::from_utf8_lossy(&output.stdout).lines().map(String::from));
    match lines.try_into() {
        Ok(lines) if output.status.success() => Ok(lines),
        _ => bail!(
            "{} failed: {}",
            program.display(),
            String::from_utf8_lossy(&output.stderr).trim()
        ),
    }
}
