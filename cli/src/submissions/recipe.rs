//! The commands that build and run a student's program.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::entry_point::{self, depth, has_main, is_a_test};
use super::java;
use super::language::{COMMAND_FILE, Language, extension, file_name, folder_of, stem};
use super::tools::Tool;
use super::unfit::Unfit;
use super::work::Work;

/// The folder in a student's copy for what is built. No file of theirs begins with a dot.
pub const BUILT: &str = ".built";

pub struct Recipe {
    /// It runs at the top of the student's copy. For a script, it only checks the syntax.
    pub build: Option<Step>,
    pub run: Step,
    /// Where the program runs.
    pub folder: PathBuf,
}

pub struct Step {
    pub tool: Tool,
    pub arguments: Vec<String>,
}

/// Gives each language's tool, having looked for it once.
#[derive(Default)]
pub struct Toolbox(Vec<(Language, Tool)>);

impl Toolbox {
    fn get(&mut self, language: Language) -> Result<Tool> {
        if let Some((_, tool)) = self.0.iter().find(|(known, _)| *known == language) {
            return Ok(tool.clone());
        }
        let lack = || format!("it is in {}, which this machine lacks", language.name());
        let tool = Tool::of(language).with_context(lack)?;
        self.0.push((language, tool.clone()));
        Ok(tool)
    }
}

impl Recipe {
    /// For the program that starts at `entry`, in a copy at `root`. It may add files to `work`.
    pub fn new(work: &mut Work, entry: &str, root: &Path, tools: &mut Toolbox) -> Result<Recipe> {
        let Some(language) = Language::of(entry) else {
            let folder = root.join(folder_of(entry));
            let run = own_command(&work.text(entry), &folder, tools)?;
            return Ok(Recipe { build: None, run, folder });
        };
        let folder = root.join(entry_point::own_folder(work, entry));
        let tool = tools.get(language)?;
        let source = format!("./{entry}");
        let script = || Step::new(&tool, [root.join(entry).to_string_lossy()]);
        let program = root.join(BUILT).join(format!("bot{EXE_SUFFIX}"));
        let output = format!("-o{}", program.display());
        let binary = || Step::of_own(program.clone(), Vec::new());
        let (build, run) = match language {
            Language::Python => {
                let check =
                    "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
                (Step::new(&tool, ["-I", "-c", check, &source]), script())
            }
            Language::JavaScript => (Step::new(&tool, ["--check", &source]), script()),
            Language::Java => java_steps(work, entry, root, &tool),
            Language::C | Language::Cpp => {
                let standard = if language == Language::C { "-std=gnu17" } else { "-std=gnu++20" };
                let mut build = Step::new(&tool, ["-O2", "-w", standard, &output]);
                build.arguments.extend(c_inputs(work, entry));
                build.arguments.extend(["-lm", "-pthread"].map(String::from));
                // The program needs the compiler's own libraries.
                (build, Step { tool: binary().tool.with(&tool), arguments: Vec::new() })
            }
            Language::Rust => {
                let linker = tools.get(Language::C)?;
                let linked_by = format!("-Clinker={}", linker.program.display());
                let options = ["--edition=2021", "--crate-name=bot", "-O", "-Awarnings"];
                let arguments = options.into_iter().chain([&*linked_by, &output, &source]);
                (Step::new(&tool.clone().with(&linker), arguments), binary())
            }
        };
        Ok(Recipe { build: Some(build), run, folder })
    }
}

impl Step {
    fn new(tool: &Tool, arguments: impl IntoIterator<Item = impl Into<String>>) -> Step {
        Step { tool: tool.clone(), arguments: arguments.into_iter().map(Into::into).collect() }
    }

    /// A program of the student's, which opens no other folder to them.
    fn of_own(program: PathBuf, arguments: Vec<String>) -> Step {
        Step { tool: Tool { program, ..Tool::default() }, arguments }
    }
}

fn own_command(text: &str, folder: &Path, tools: &mut Toolbox) -> Result<Step> {
    let unfit = |cause: &str| Unfit::because(format!("Its {COMMAND_FILE} {cause}."));
    let words = shell_words::split(&text.replace('\r', ""))
        .map_err(|_| unfit("has a quote that is not closed"))?;
    let (program, arguments) = words.split_first().ok_or_else(|| unfit("is empty"))?;
    let tool = match program.as_str() {
        "python" | "python3" => tools.get(Language::Python)?,
        "node" => tools.get(Language::JavaScript)?,
        path if path.contains(['/', '\\']) => {
            return Ok(Step::of_own(folder.join(path), arguments.to_vec()));
        }
        name => Tool::named(name)
            .ok_or_else(|| unfit(&format!("names {name}, which is not on the PATH")))?,
    };
    Ok(Step::new(&tool, arguments))
}

/// The entry point, every other source that is neither a program nor included in one, and the
/// folders of the headers.
fn c_inputs(work: &Work, entry: &str) -> Vec<String> {
    let is_c = |path: &str| Language::of(path) == Some(Language::C);
    let sources = entry_point::sources(work)
        .filter(|path| is_c(path) || Language::of(path) == Language::of(entry));
    let sources = Vec::from_iter(sources.map(|path| (path, work.text(path))));
    let is_included = |path: &str| {
        let quoted = format!("{}\"", file_name(path));
        let mut lines = sources.iter().flat_map(|(_, text)| text.lines());
        lines.any(|line| line.contains("#include") && line.contains(&quoted))
    };
    let parts = sources.iter().filter(|(path, text)| {
        !has_main(text) && !is_a_test(path) && !is_included(path) && !is_an_old_copy(work, path)
    });
    let paths = [entry].into_iter().chain(parts.map(|(path, _)| *path).filter(|&it| it != entry));
    let headers = work.paths().filter(|path| ["h", "hpp"].contains(&extension(path).as_str()));
    let mut inputs = Vec::from_iter(headers.map(|path| format!("-I./{}", folder_of(path))));
    inputs.dedup();
    let language = |path| if is_c(path) { "-xc" } else { "-xc++" };
    inputs.extend(paths.flat_map(|path| [language(path).to_owned(), format!("./{path}")]));
    inputs
}

/// Like `backup/board.c` beside `board.c`.
fn is_an_old_copy(work: &Work, path: &str) -> bool {
    work.paths().any(|it| file_name(it) == file_name(path) && depth(it) < depth(path))
}

/// `javac` wants each file named after its class and in plain UTF-8, so it is given copies.
fn java_steps(work: &mut Work, entry: &str, root: &Path, javac: &Tool) -> (Step, Step) {
    let main = work.text(entry);
    let is_needed = |path: &&str| {
        let is_another_program = has_main(&work.text(path)) && !main.contains(stem(path));
        Language::of(path) == Some(Language::Java)
            && !is_a_test(path)
            && !is_another_program
            && !is_an_old_copy(work, path)
    };
    let others = entry_point::sources(work).filter(|&path| path != entry).filter(is_needed);
    let copy = |path: &str| {
        let text = work.text(path);
        let name = java::public_class(&text).unwrap_or(stem(path));
        (format!("{BUILT}/{}{name}.java", folder_of(path)), text.into_bytes())
    };
    // Of two with one name, the entry point is put in last.
    let copies = Vec::from_iter(others.chain([entry]).map(copy));
    let mut build = Step::new(javac, ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", BUILT]);
    build.arguments.extend(copies.iter().map(|(path, _)| path.clone()));
    work.files.extend(copies);
    let java = Tool { program: javac.program.with_file_name("java"), ..javac.clone() };
    let class = java::main_class(&main).unwrap_or_else(|| stem(entry).to_owned());
    // The last two are for its resources.
    let classes = [root.join(BUILT), root.join(folder_of(entry)), root.to_owned()];
    let classes = std::env::join_paths(classes).unwrap_or_default();
    (build, Step::new(&java, ["-XX:+UseSerialGC", "-cp", &classes.to_string_lossy(), &class]))
}
