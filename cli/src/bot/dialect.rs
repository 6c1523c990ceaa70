//! What a bot is told, and how its answer is read.

use std::path::Path;
use std::{fs, io};

use fastrand::Rng;
use tictactoe_core::protocol::Turn;
use tictactoe_core::rules::{AnyGame, NoLine, Point, Rules};

use super::fault::{Ending, Fault};
use crate::process::Launch;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Json,
    CodinGame,
}

/// What a bot is told that stays the same for a whole game.
#[derive(Clone, Copy)]
pub struct Terms {
    pub seed: u32,
    pub no_line: NoLine,
}

impl Dialect {
    /// Parts a command or a path from the `codingame:` that may stand before it.
    pub fn split_off(text: &str) -> (Dialect, &str) {
        match text.trim_start().strip_prefix("codingame:") {
            Some(rest) => (Dialect::CodinGame, rest),
            None => (Dialect::Json, text),
        }
    }

    /// Gives a program the surroundings that it was written for.
    pub(super) fn prepare(self, launch: &mut Launch, scratch: &Path) -> io::Result<()> {
        if self == Dialect::CodinGame {
            let globals = scratch.join("codingame.cjs");
            fs::write(&globals, include_str!("codingame.cjs"))?;
            let option = format!("--require {}", serde_json::to_string(&globals)?);
            launch.variables.push(("NODE_OPTIONS", option.into()));
            launch.writes_to_terminal = true;
            // Node would colour the numbers that it writes to a terminal.
            launch.variables.push(("NO_COLOR", "1".into()));
        }
        Ok(())
    }

    /// Everything that the bot reads for one turn.
    pub(super) fn question(self, game: &AnyGame, ms_left: u32, terms: Terms) -> String {
        match self {
            Dialect::Json => {
                let turn = Turn::new(game, terms.no_line, ms_left, terms.seed);
                // Strings and numbers cannot fail to serialise.
                serde_json::to_string(&turn).unwrap_or_default() + "\n"
            }
            Dialect::CodinGame => {
                let line = |point: Point| format!("{} {}\n", point.row() - 1, point.col() - 1);
                let last = game.last_move().map_or("-1 -1\n".into(), |(_, point)| line(point));
                let mut legal: Vec<_> = game.legal().map(line).collect();
                // As CodinGame's referee does. Its bots rely on that for variety.
                Rng::with_seed(u64::from(terms.seed) << 8 | game.turn() as u64).shuffle(&mut legal);
                format!("{last}{}\n{}", legal.len(), legal.concat())
            }
        }
    }

    /// The legal move that `line` names.
    pub(super) fn read(self, game: &AnyGame, line: &str) -> Result<Point, Fault> {
        let (row, col) = self.row_and_col(line).ok_or_else(|| {
            let reason = "Its line is not a row and a column. Debugging belongs on standard error.";
            Fault::new(Ending::Unreadable, reason, line)
        })?;
        game.clone().play(game.mover(game.turn()), row, col).map_err(|illegal| {
            let reason =
                format!("Row {row}, column {col}, counted from 1, is not legal. {illegal}");
            Fault::new(Ending::Illegal, reason, line)
        })
    }

    /// Counted from 1.
    fn row_and_col(self, line: &str) -> Option<(i64, i64)> {
        let mut words = line.split_whitespace();
        let (row, col): (i64, i64) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
        match self {
            Dialect::Json => words.next().is_none().then_some((row, col)),
            Dialect::CodinGame => Some((row.saturating_add(1), col.saturating_add(1))),
        }
    }
}
