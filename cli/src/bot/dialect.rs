//! What a bot is told, and how its answer is read.

use tictactoe_core::protocol::Turn;
use tictactoe_core::rules::{AnyGame, Point, Rules};

use super::fault::{Ending, Fault};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Json,
    CodinGame,
}

impl Dialect {
    /// Everything that the bot reads for one turn.
    pub fn question(self, game: &AnyGame, ms_left: u32, seed: u32) -> String {
        match self {
            // Strings and numbers cannot fail to serialise.
            Dialect::Json => {
                serde_json::to_string(&Turn::new(game, ms_left, seed)).unwrap_or_default() + "\n"
            }
            Dialect::CodinGame => {
                let line = |point: Point| format!("{} {}\n", point.row() - 1, point.col() - 1);
                let last = game.last_move().map_or("-1 -1\n".into(), |(_, point)| line(point));
                let legal: Vec<_> = game.legal().map(line).collect();
                format!("{last}{}\n{}", legal.len(), legal.concat())
            }
        }
    }

    /// The legal move that `line` names.
    pub fn read(self, game: &AnyGame, line: &str) -> Result<Point, Fault> {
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
