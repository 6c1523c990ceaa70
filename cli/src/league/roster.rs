//! Everybody in a league, ready to play.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::entrant::{Kind, LeagueEntrant};
use super::named_files::NamedFiles;
use super::options::{LeagueOptions, Submissions};
use crate::bot::{self, Bot};
use crate::digest::Digest;
use crate::process;
use crate::submissions::{Built, Submission, Unfit, Workshop};

#[derive(Default)]
pub struct Roster {
    /// The levels of `--against` are last.
    pub members: Vec<Member>,
    /// The students whose work cannot play.
    pub left_out: Vec<(String, Unfit)>,
    /// The files of the download that are nobody's program.
    pub passed_over: Vec<String>,
    /// How many of the members are ranked, which the levels of `--against` are not.
    pub ranked: usize,
    /// Holds the students' programs.
    workshop: Option<Workshop>,
}

pub struct Member {
    pub entrant: LeagueEntrant,
    /// Changes whenever the entrant does.
    pub version: String,
    pub named_files: NamedFiles,
    /// The file of a submission that is run.
    pub entry: Option<String>,
}

impl Roster {
    /// Builds the submissions, and checks that each command starts. `out` is the league's folder.
    pub async fn gather(options: &LeagueOptions, out: &Path, jobs: usize) -> Result<Roster> {
        let mut roster = Roster::default();
        if let Some(submissions) = &options.submissions {
            roster.admit_class(submissions, options, out, jobs).await?;
        }
        let has_commands = options.entrants.iter().any(|it| it.command().is_some());
        let is_confined = has_commands && bot::will_confine(options.trust);
        for entrant in options.entrants.iter().chain(&options.against) {
            let member = Member::typed(entrant.clone(), is_confined, out).await;
            roster.members.push(member.with_context(|| entrant.name.clone())?);
        }
        roster.ranked = roster.members.len() - options.against.len();
        Ok(roster)
    }

    pub fn name(&self, member: usize) -> &str {
        &self.members[member].entrant.name
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|it| it.entrant.name == name)
    }

    /// Whether the ranked members play only the others, and not each other.
    pub fn has_fixed_opponents(&self) -> bool {
        self.ranked < self.members.len()
    }

    /// Those whom the ranked members play.
    pub fn opponents(&self) -> std::ops::Range<usize> {
        let first = if self.has_fixed_opponents() { self.ranked } else { 0 };
        first..self.members.len()
    }

    async fn admit_class(
        &mut self,
        Submissions { dialect, path }: &Submissions,
        options: &LeagueOptions,
        out: &Path,
        jobs: usize,
    ) -> Result<()> {
        if !options.trust {
            process::can_confine().map_err(|reason| {
                anyhow!("submissions cannot be confined: {reason}. With --trust, they run with your own rights")
            })?;
        }
        let workshop = Workshop::new(*dialect, !options.trust, &[path, out])?;
        let class = workshop.build_all(path, jobs).await?;
        let typed = options.entrants.iter().chain(&options.against);
        let mut taken = Vec::from_iter(typed.map(|it| it.name.to_lowercase()));
        for Submission { name, built } in class.submissions {
            let name = unused_name(&name, &taken);
            taken.push(name.to_lowercase());
            match built {
                Ok(Built { command, entry, digest }) => {
                    let named_files = NamedFiles::of(&command, out);
                    let entrant = LeagueEntrant { name, kind: Kind::Program(command.into()) };
                    let member = Member::new(entrant, digest, named_files);
                    self.members.push(Member { entry: Some(entry), ..member });
                }
                Err(unfit) => self.left_out.push((name, unfit)),
            }
        }
        self.passed_over = class.passed_over;
        self.workshop = Some(workshop);
        Ok(())
    }
}

impl Member {
    fn new(entrant: LeagueEntrant, mut digest: Digest, named_files: NamedFiles) -> Member {
        let is_confined = entrant.command().is_some_and(|it| it.launch.confinement.is_some());
        digest.add([entrant.is_for_codingame(), is_confined].map(u8::from));
        Member { entrant, version: digest.text(), named_files, entry: None }
    }

    async fn typed(mut entrant: LeagueEntrant, is_confined: bool, out: &Path) -> Result<Member> {
        let mut digest = entrant.digest();
        let mut named_files = NamedFiles::default();
        if let Kind::Program(command) = &mut entrant.kind {
            if is_confined {
                command.confine();
            }
            Bot::check(command).await?;
            named_files = NamedFiles::of(command, out);
            named_files.add_to(&mut digest)?;
        }
        Ok(Member::new(entrant, digest, named_files))
    }

    /// Fails if one of its files has been disturbed, since a fault may then be no fault of its own.
    pub fn check_files(&self) -> Result<()> {
        let Some(path) = self.named_files.disturbed() else { return Ok(()) };
        Err(anyhow!("{}'s {} was moved or changed meanwhile", self.entrant.name, path.display()))
    }
}

/// Fails if the league would write into the download.
pub fn check_out_is_outside(options: &LeagueOptions) -> Result<()> {
    let (Some(submissions), Some(out)) = (&options.submissions, &options.out) else {
        return Ok(());
    };
    let download = submissions.path.canonicalize();
    let download =
        download.with_context(|| format!("cannot use {}", submissions.path.display()))?;
    let nearest = std::path::absolute(out)?.ancestors().find_map(|it| it.canonicalize().ok());
    let is_inside = nearest.is_some_and(|it| it.starts_with(&download));
    ensure!(
        !is_inside,
        "--out is inside the submissions, which the league never changes; choose another"
    );
    Ok(())
}

/// `taken` is in lower case, since some disks do not tell folders apart by case.
fn unused_name(name: &str, taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    names.find(|it| !taken.contains(&it.to_lowercase())).unwrap_or_default()
}
