//! Each bot's games, as they are shown on the page. They are sorted on disk, and not in memory.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use maud::{Markup, html};
use tempfile::TempDir;
use tictactoe_core::Mark;
use tictactoe_core::rules::{AnyGame, Rules};

use super::board_picture::picture;
use super::folder::{Folder, appending, as_text};
use super::options::LeagueOptions;
use super::played_game::PlayedGame;
use super::schedule::Schedule;

/// By the points that the bot got.
const RESULTS: [&str; 3] = ["Lost", "Tied", "Won"];

/// A file for each entrant and each of: faults, other losses, ties and wins.
pub struct Piles(TempDir);

impl Piles {
    pub fn sort(folder: &Folder, options: &LeagueOptions, schedule: &Schedule) -> Result<Piles> {
        let piles = Piles(TempDir::new_in(&folder.path)?);
        folder.read(|mut record| {
            let (seats, game) = schedule.check(&record)?;
            // It may have been played with another `--page`.
            record.review = options.review_link(&game);
            let board = picture(&game);
            for mark in Mark::BOTH {
                let pile =
                    if record.fault_of(mark).is_some() { 0 } else { 1 + record.points(mark) };
                let card = card(&record, &game, &board, mark).into_string();
                appending(&piles.path(seats[mark], pile))?.write_all(card.as_bytes())?;
            }
            Ok(())
        })?;
        Ok(piles)
    }

    /// Writes an entrant's games, losses first.
    pub fn copy(&self, entrant: usize, page: &mut impl Write) -> io::Result<()> {
        let paths = (0..=RESULTS.len()).map(|pile| self.path(entrant, pile));
        for path in paths.filter(|path| path.exists()) {
            io::copy(&mut File::open(path)?, page)?;
        }
        Ok(())
    }

    fn path(&self, entrant: usize, pile: usize) -> PathBuf {
        self.0.path().join(format!("{entrant}-{pile}"))
    }
}

fn card(record: &PlayedGame, game: &AnyGame, board: &Markup, mark: Mark) -> Markup {
    let result = RESULTS[record.points(mark)];
    let fault = record.fault_of(mark);
    html! {
        li.fault[fault.is_some()] {
            (board)
            div {
                p { b class=(result) { (result) } " as " (mark) " against " bdi { (record.name(mark.opponent())) } }
                p.quiet {
                    "Game " (record.game) ", " (game.turn()) " moves"
                    @if let (Some(ending), None) = (record.ending, fault) { ", their fault: " (ending.as_str()) }
                }
                p { a href=(record.review) { "Review" } }
                @if let Some((ending, report)) = fault {
                    p { b { "Fault: " (ending.as_str()) ". " } (report.reason) }
                    (quoted("It wrote", &report.wrote))
                    (quoted("The end of its standard error", &report.stderr))
                }
            }
        }
    }
}

fn quoted(heading: &str, text: &str) -> Markup {
    html! {
        @if !text.is_empty() {
            p.quiet { (heading) ":" }
            pre { (as_text(text)) }
        }
    }
}
