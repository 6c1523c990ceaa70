//! Builds each student's program once, in a copy of their files.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use tempfile::TempDir;

use super::download::Download;
use super::entry_point;
use super::language::Language;
use super::recipe::{BUILT, Recipe, Step, Toolbox};
use super::tools;
use super::unfit::Unfit;
use super::work::{Work, allow_to_run};
use crate::bot::{Bot, BotCommand, Dialect};
use crate::digest::Digest;
use crate::process::{Access, Launch, Process};

const LONGEST_BUILD: Duration = Duration::from_secs(120);

/// The copies of a class's work, which go when this is dropped.
pub struct Workshop {
    folder: TempDir,
    dialect: Dialect,
    is_confined: bool,
    /// What no student may be able to read.
    private: Vec<PathBuf>,
}

pub struct Class {
    pub submissions: Vec<Submission>,
    /// The files of the download that are nobody's program.
    pub passed_over: Vec<String>,
}

pub struct Submission {
    pub name: String,
    pub built: Result<Built, Unfit>,
}

pub struct Built {
    pub command: BotCommand,
    /// The file that it starts from.
    pub entry: String,
    /// Of the student's files, and of the modules that they can import.
    pub digest: Digest,
}

/// A student's files on the disk, ready to build.
struct LaidOut {
    root: PathBuf,
    entry: String,
    recipe: Recipe,
    digest: Digest,
}

impl Workshop {
    pub fn new(dialect: Dialect, is_confined: bool, private: &[&Path]) -> Result<Workshop> {
        let folder = TempDir::new().context("cannot make a temporary folder")?;
        let private = private.iter().copied().chain([folder.path()]);
        let private = private.filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Workshop { folder, dialect, is_confined, private })
    }

    pub async fn build_all(&self, download: &Path, jobs: usize) -> Result<Class> {
        let Download { mut archive, students, passed_over } = Download::open(download)
            .with_context(|| format!("cannot use {}", download.display()))?;
        // All are laid out first, so that a missing compiler is found before any time is spent.
        let mut copies = Vec::new();
        let mut tools = Toolbox::default();
        for (number, student) in students.into_iter().enumerate() {
            let work = Work::read(&mut archive, &student.entries);
            let copy = work
                .and_then(|work| self.lay_out(work.unwrapped(), &number.to_string(), &mut tools));
            copies.push((blame(copy, &student.name)?, student.name));
        }
        let build = async |(copy, name): (Result<LaidOut, Unfit>, String)| {
            let built = match copy {
                Ok(copy) => blame(self.build(copy).await, &name)?,
                Err(unfit) => Err(unfit),
            };
            anyhow::Ok(Submission { name, built })
        };
        let submissions = stream::iter(copies).map(build).buffered(jobs).try_collect().await?;
        Ok(Class { submissions, passed_over })
    }

    fn lay_out(&self, mut work: Work, folder_name: &str, tools: &mut Toolbox) -> Result<LaidOut> {
        let mut digest = Digest::default();
        for (path, bytes) in &work.files {
            digest.add(path).add(bytes);
        }
        let entry = entry_point::find(&work)?;
        let root = self.folder.path().join(folder_name);
        let recipe = Recipe::new(&mut work, &entry, &root, tools)?;
        digest.add(&recipe.run.tool.modules);
        fs::create_dir_all(root.join(BUILT))?;
        work.write_into(&root)?;
        Ok(LaidOut { root, entry, recipe, digest })
    }

    async fn build(&self, copy: LaidOut) -> Result<Built> {
        if let Err(error) = self.compile(&copy).await {
            if let Some(language) = Language::of(&copy.entry)
                && error.is::<Unfit>()
            {
                self.check_tools(language, &copy.root).await?;
            }
            return Err(error);
        }
        let launch = self.launch(&copy.recipe.run, &copy.root, &copy.recipe.folder)?;
        let command = BotCommand { dialect: self.dialect, launch };
        match Bot::check(&command).await {
            Err(error) if Language::of(&copy.entry).is_none() => {
                bail!(Unfit::because(format!(
                    "Its command does not start: {}.",
                    error.root_cause()
                )))
            }
            checked => checked.map(|()| Built { command, entry: copy.entry, digest: copy.digest }),
        }
    }

    async fn compile(&self, copy: &LaidOut) -> Result<()> {
        let Some(step) = &copy.recipe.build else { return Ok(()) };
        let mut launch = self.launch(step, &copy.root, &copy.root)?;
        if let Some(access) = &mut launch.confinement {
            access.writable.push(copy.root.join(BUILT));
        }
        let compiler = Process::start(&launch, TempDir::new()?).await;
        let compiler =
            compiler.with_context(|| format!("cannot start {}", launch.program.display()))?;
        let ended = compiler.end(LONGEST_BUILD).await;
        let details = ended.errors.concat().replace(&format!("{BUILT}/"), "");
        let why = match (ended.excess, ended.status) {
            (Some(excess), _) => format!("that takes more than {excess}"),
            (None, None) => format!("that takes more than {} s", LONGEST_BUILD.as_secs()),
            (None, Some(status)) if !status.success() => {
                first_error(&details).unwrap_or(status.to_string())
            }
            (None, Some(_)) => {
                let program = &copy.recipe.run.tool.program;
                // A confined linker cannot mark what it has made as a program.
                if program.starts_with(&copy.root) {
                    allow_to_run(program)?;
                }
                return Ok(());
            }
        };
        bail!(Unfit { cause: format!("It does not build: {why}"), details })
    }

    /// Fails if not even the smallest program builds, since then no student is to blame.
    async fn check_tools(&self, language: Language, beside: &Path) -> Result<()> {
        let (name, text) = language.smallest_program();
        let work = Work { files: [(name.to_owned(), text.into())].into() };
        let folder_name = format!("{}-check", beside.file_name().unwrap_or_default().display());
        let built = self.compile(&self.lay_out(work, &folder_name, &mut Toolbox::default())?).await;
        built.map_err(|error| {
            anyhow!("this machine cannot build any {}. {error:#}", language.name())
        })
    }

    fn launch(&self, step: &Step, root: &Path, folder: &Path) -> Result<Launch> {
        let mut launch = Launch {
            program: step.tool.program.clone(),
            arguments: step.arguments.clone(),
            folder: Some(folder.to_owned()),
            // For a package that names itself in its imports.
            variables: vec![("PYTHONPATH", root.into())],
            ..Launch::default()
        };
        if self.is_confined {
            let mut readable =
                Vec::from_iter(tools::system_folders().chain(step.tool.installation.clone()));
            readable = readable.iter().filter_map(|path| path.canonicalize().ok()).collect();
            readable.sort();
            readable.dedup_by(|inner, outer| inner.starts_with(outer));
            self.check_privacy(&readable)?;
            readable.push(root.to_owned());
            launch.confinement = Some(Access { readable, writable: Vec::new() });
            launch.variables.push(("HOME", root.into()));
        }
        Ok(launch)
    }

    fn check_privacy(&self, readable: &[PathBuf]) -> Result<()> {
        for private in &self.private {
            let is_open = readable.iter().any(|folder| private.starts_with(folder));
            let shown = private.display();
            ensure!(
                !is_open,
                "{shown} is among the files that every bot may read; move it elsewhere"
            );
        }
        Ok(())
    }
}

/// Parts a student's own fault from this machine's trouble.
fn blame<T>(result: Result<T>, student: &str) -> Result<Result<T, Unfit>> {
    match result.map_err(anyhow::Error::downcast) {
        Ok(done) => Ok(Ok(done)),
        Err(Ok(unfit)) => Ok(Err(unfit)),
        Err(Err(trouble)) => Err(trouble.context(format!("cannot enter {student}'s work"))),
    }
}

fn first_error(output: &str) -> Option<String> {
    let signs = ["error:", "error[", "Error:", "undefined reference", "multiple definition"];
    let line = output.lines().find(|line| signs.iter().any(|sign| line.contains(sign)));
    Some(
        line.or(output.lines().next())?.trim().trim_start_matches("./").chars().take(300).collect(),
    )
}
