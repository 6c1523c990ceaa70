//! The league's command line.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::{Args, value_parser};
use tictactoe_core::rules::{AnyGame, NoLine, Variant};
use url::Url;

use super::entrant::{Kind, LeagueEntrant};
use crate::bot::Dialect;
use crate::values::{milliseconds, variant};

const USUAL_GAMES: u32 = 20;
const MOST_GAMES_TO_DECIDE: u32 = 2_000;

#[derive(Args)]
pub struct LeagueOptions {
    /// Each 'NAME=COMMAND', 'NAME=codingame:COMMAND' or a level of the computer
    #[arg(required_unless_present = "submissions")]
    pub entrants: Vec<LeagueEntrant>,
    /// A folder or a zip with each student's work, as Moodle, Canvas or a shared folder gives it. Put
    /// codingame: before it if the bots speak that protocol
    #[arg(long, value_name = "PATH", value_parser = submissions)]
    pub submissions: Option<Submissions>,
    /// Each entrant plays only these levels, such as easy,medium,7
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', value_parser = LeagueEntrant::level)]
    pub against: Vec<LeagueEntrant>,
    /// Two entrants play until it is clear whether the first is better
    #[arg(long, conflicts_with_all = ["submissions", "against"])]
    pub until_decided: bool,
    /// The game: classic, vanishing or ultimate
    #[arg(long, value_parser = variant, default_value = "classic")]
    pub variant: Variant,
    /// Who gets a game of ultimate with no line: nobody, or whoever won more boards [default: tie, or
    /// boards if every program is CodinGame's]
    #[arg(long, value_name = "tie|boards", value_parser = no_line)]
    pub no_line: Option<NoLine>,
    /// Games for each pair, half from each side [default: 20, or at most 2000 with --until-decided]
    #[arg(long, value_name = "N", value_parser = games)]
    games: Option<u32>,
    /// The time for a move. A first move gets a second more, for starting up
    #[arg(long, value_name = "MS", default_value_t = 1_000, value_parser = milliseconds)]
    pub move_ms: u64,
    /// How far past that time a move still counts
    #[arg(long, value_name = "MS", default_value_t = 50)]
    pub margin_ms: u32,
    /// Chooses the openings, and the seed that each bot is given
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How many games run at once [default: half the cores]
    #[arg(long, value_name = "J", value_parser = value_parser!(u16).range(1..=128))]
    pub jobs: Option<u16>,
    /// Keeps the marks, the games and each entrant's report here. Games that it has are not played
    /// again, unless an entrant has changed
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The relay's page, which the links to reviews lead to
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:3000/", value_parser = page)]
    pub page: Url,
    /// Runs the bots unconfined, with all your rights
    #[arg(long)]
    pub trust: bool,
}

#[derive(Clone)]
pub struct Submissions {
    pub dialect: Dialect,
    pub path: PathBuf,
}

impl LeagueOptions {
    pub fn games_a_pair(&self) -> u32 {
        self.games.unwrap_or(if self.until_decided { MOST_GAMES_TO_DECIDE } else { USUAL_GAMES })
    }

    /// The rule that the programs were written for.
    pub fn usual_no_line(&self) -> NoLine {
        let is_codingame = |dialect| dialect == Dialect::CodinGame;
        let are_all_codingame =
            self.dialects().any(is_codingame) && self.dialects().all(is_codingame);
        if are_all_codingame { NoLine::Boards } else { NoLine::Tie }
    }

    pub fn review_link(&self, game: &AnyGame) -> String {
        let mut link = self.page.clone();
        link.set_fragment(Some(&game.review_fragment()));
        link.into()
    }

    /// Says why these entrants cannot play this league, if they cannot.
    pub fn check(&self) -> Result<(), String> {
        let mut names = HashSet::new();
        for LeagueEntrant { name, kind } in self.entrants.iter().chain(&self.against) {
            if !names.insert(name) {
                return Err(format!("two entrants are called {name}"));
            } else if let Kind::Level(level) = kind {
                level.check(self.variant)?;
            }
        }
        let is_ultimate = self.variant == Variant::Ultimate;
        let problem = if !is_ultimate && self.dialects().any(|it| it == Dialect::CodinGame) {
            "a CodinGame bot needs --variant ultimate"
        } else if !is_ultimate && self.no_line == Some(NoLine::Boards) {
            "--no-line boards needs --variant ultimate"
        } else if self.until_decided && names.len() != 2 {
            "--until-decided compares exactly two entrants"
        } else if self.submissions.is_none() && names.len() < 2 {
            "a league needs two entrants; add a level, such as easy"
        } else {
            return Ok(());
        };
        Err(problem.into())
    }

    fn dialects(&self) -> impl Iterator<Item = Dialect> {
        let typed = self.entrants.iter().filter_map(|it| Some(it.command()?.dialect));
        typed.chain(self.submissions.iter().map(|it| it.dialect))
    }
}

fn submissions(text: &str) -> Result<Submissions, &'static str> {
    match Dialect::split_off(text) {
        (_, "") => Err("expected a folder or a zip"),
        (dialect, path) => Ok(Submissions { dialect, path: path.into() }),
    }
}

fn no_line(text: &str) -> Result<NoLine, &'static str> {
    serde_json::from_value(text.trim().to_lowercase().into()).map_err(|_| "expected tie or boards")
}

fn games(text: &str) -> Result<u32, &'static str> {
    let games = text.parse().ok().filter(|&games: &u32| games > 0 && games.is_multiple_of(2));
    games.ok_or("expected an even number from 2 up, since half are played from each side")
}

fn page(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("expected an address that begins with http:// or https://")
}
