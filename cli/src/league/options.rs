//! The league's command line.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::{Args, value_parser};
use tictactoe_core::rules::{AnyGame, Variant};
use url::Url;

use super::entrant::{Kind, LeagueEntrant};
use crate::values::{milliseconds, variant};

#[derive(Args)]
#[command(after_help = "Bots run with your own rights. docs/bots.md shows how to confine one.")]
pub struct LeagueOptions {
    /// Two or more, each 'NAME=COMMAND', 'NAME=codingame:COMMAND' or a level of the computer
    #[arg(required = true, num_args = 1..)]
    pub entrants: Vec<LeagueEntrant>,
    /// The game: classic, vanishing or ultimate
    #[arg(long, value_parser = variant, default_value = "classic")]
    pub variant: Variant,
    /// Games for each pair, half from each side
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = games)]
    pub games: u32,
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
    /// Keeps the table, the games and each bot's standard error here. A league that was stopped goes
    /// on from them
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The relay's page, which the links to reviews lead to
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:3000/", value_parser = page)]
    pub page: Url,
}

impl LeagueOptions {
    pub fn review_link(&self, game: &AnyGame) -> String {
        let mut link = self.page.clone();
        link.set_fragment(Some(&game.review_fragment()));
        link.into()
    }

    /// Says why these entrants cannot play this league, if they cannot.
    pub fn check(&self) -> Result<(), String> {
        let mut names = HashSet::new();
        for entrant @ LeagueEntrant { name, kind } in &self.entrants {
            if !names.insert(name) {
                return Err(format!("two entrants are called {name}"));
            } else if let Kind::Level(level) = kind {
                level.check(self.variant)?;
            } else if entrant.is_for_codingame() && self.variant != Variant::Ultimate {
                return Err(format!("{name} is a CodinGame bot, which needs --variant ultimate"));
            }
        }
        if names.len() < 2 {
            return Err("a league needs two entrants; add a level, such as easy".into());
        }
        Ok(())
    }
}

fn games(text: &str) -> Result<u32, &'static str> {
    let games = text.parse().ok().filter(|&games: &u32| games > 0 && games.is_multiple_of(2));
    games.ok_or("expected an even number from 2 up, since half are played from each side")
}

fn page(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("expected an address that begins with http:// or https://")
}
