//! The engine's opinion of a position and of its moves.

use serde::{Deserialize, Serialize};
use tictactoe_core::rules::{AnyGame, Point, Rules, Variant};
use tictactoe_core::{Game, Mark, Outcome};

use crate::classic;
use crate::verdict::{Forecast, Verdict};

/// How many of the best moves an assessment is sure to have, if there are so many.
pub const BEST_MOVES: usize = 3;

/// The computer's opinion of one position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// The row and column of its move, unless the game is over.
    pub best: Option<(u8, u8)>,
    /// What X can expect, in hundredths: 100 for a win, 50 for a tie and 0 for a loss.
    pub x_share: u8,
    /// Whether `x_share` is proved, and no estimate.
    pub exact: bool,
    /// In an assessment, the best moves, from the very best down. A solved game has them all.
    pub moves: Vec<Candidate>,
}

/// A move, and where it leads for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    /// Its row and column.
    pub at: (u8, u8),
    /// What that side can then expect, in hundredths.
    pub share: u8,
    /// If it is proved to win, within how many of that side's moves, this one included.
    pub wins_in: Option<u8>,
}

impl Candidate {
    pub(crate) fn proved(point: Point, forecast: Forecast) -> Candidate {
        let (share, wins_in) = match forecast {
            Forecast::LosesIn(_) => (0, None),
            Forecast::Ties => (50, None),
            Forecast::WinsIn(moves) => (100, Some(moves.div_ceil(2) as u8)),
        };
        Candidate { at: (point.row(), point.col()), share, wins_in }
    }

    /// An estimate never looks like a certainty.
    pub(crate) fn estimated(point: Point, expectation: f32) -> Candidate {
        let share = ((expectation * 100.0).round() as u8).clamp(1, 99);
        Candidate { at: (point.row(), point.col()), share, wins_in: None }
    }

    /// The move, if it is on the board of `variant`.
    pub fn point(&self, variant: Variant) -> Option<Point> {
        Point::on(variant, self.at.0.into(), self.at.1.into())
    }
}

impl Answer {
    /// The assessment of a position that needs no engine: one of classic, or a finished game.
    pub fn on_the_spot(game: &AnyGame) -> Option<Answer> {
        game.outcome().map(Answer::over).or_else(|| game.classic().as_ref().map(Answer::classic))
    }

    /// The same opinion, with this move.
    pub(crate) fn playing(self, best: Option<Point>) -> Answer {
        Answer { best: best.map(|point| (point.row(), point.col())), ..self }
    }

    /// The assessment of a game that has a result.
    pub(crate) fn over(outcome: Outcome) -> Answer {
        let x_share = outcome.winner().map_or(50, |winner| share_of(100, winner));
        Answer { x_share, exact: true, ..Answer::default() }
    }

    /// The assessment of a position from the moves of `mark`, the best first.
    pub(crate) fn ranked(mark: Mark, moves: Vec<Candidate>, exact: bool) -> Answer {
        let x_share = moves.first().map_or(50, |best| share_of(best.share, mark));
        Answer { best: moves.first().map(|best| best.at), x_share, exact, moves }
    }

    /// The assessment of a solved position, from the forecast for each move of `mark`. Equal moves
    /// keep their order, so that a review reads the same each time.
    pub(crate) fn solved(mark: Mark, forecasts: Vec<(Point, Forecast)>) -> Answer {
        // The standard sort would add kilobytes to the page.
        let mut ranked: Vec<(Point, Forecast)> = Vec::new();
        for (point, forecast) in forecasts {
            let place = ranked.partition_point(|(_, other)| other.merit() >= forecast.merit());
            ranked.insert(place, (point, forecast));
        }
        let moves = ranked.into_iter().map(|(point, forecast)| Candidate::proved(point, forecast));
        Answer::ranked(mark, moves.collect(), true)
    }

    /// The assessment of a game of classic that is under way.
    pub(crate) fn classic(game: &Game) -> Answer {
        let forecasts = classic::forecasts(game).into_iter().map(|(cell, it)| (cell.into(), it));
        Answer::solved(game.mover(game.turn()), forecasts.collect())
    }

    /// The computer's move, if it is on the board of `variant`.
    pub fn best_move(&self, variant: Variant) -> Option<Point> {
        self.best.and_then(|(row, col)| Point::on(variant, row.into(), col.into()))
    }

    /// What `mark` can expect, in hundredths.
    pub fn share(&self, mark: Mark) -> u8 {
        share_of(self.x_share, mark)
    }

    /// Where the position leads for `mark`, if that is proved.
    pub fn verdict(&self, mark: Mark) -> Option<Verdict> {
        self.exact.then(|| verdict_of(self.share(mark)))
    }

    /// Where a move of a solved game leads for the side that makes it.
    pub fn verdict_at(&self, point: Point) -> Option<Verdict> {
        let found = self.moves.iter().find(|it| it.at == (point.row(), point.col()));
        found.map(|it| verdict_of(it.share))
    }
}

/// Turns X's share into that of `mark`, or back.
fn share_of(share: u8, mark: Mark) -> u8 {
    match mark {
        Mark::X => share,
        Mark::O => 100_u8.saturating_sub(share),
    }
}

fn verdict_of(share: u8) -> Verdict {
    match share {
        ..50 => Verdict::Loses,
        50 => Verdict::Ties,
        51.. => Verdict::Wins,
    }
}
