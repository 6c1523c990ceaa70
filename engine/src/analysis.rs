//! The questions that the page asks the engine, its answers, and the review of a game from them.

use serde::{Deserialize, Serialize};
use tictactoe_core::rules::{AnyGame, Point, Rules, Variant};
use tictactoe_core::solver::{self, Verdict};
use tictactoe_core::{Game, Mark, Outcome};

use crate::strength::Strength;

/// The least that an estimate must fall, in hundredths, for a move to count as a mistake.
const NOTABLE_FALL: u8 = 8;

/// A request for a move or for an assessment of one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The game.
    pub variant: Variant,
    /// The position, as [`AnyGame::notation`] writes it.
    pub game: String,
    /// The strength at which to choose a move, or `None` to assess the position.
    pub strength: Option<Strength>,
}

/// The computer's opinion of one position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// The row and column of its move, unless the game is over.
    pub best: Option<(u8, u8)>,
    /// What X can expect, in hundredths: 100 for a win, 50 for a tie and 0 for a loss.
    pub x_share: u8,
    /// Whether `x_share` is proved, and no estimate.
    pub exact: bool,
    /// In a solved game, each legal move's row and column, and X's exact share after it.
    pub moves: Vec<(u8, u8, u8)>,
}

/// The move where a game turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurningPoint {
    /// How many moves came before it.
    pub turn: usize,
    /// Who made it.
    pub mark: Mark,
    /// Where they played.
    pub played: Point,
    /// Where the computer would have.
    pub better: Point,
    /// Where each of those leads for them, if both are proved.
    pub verdicts: Option<(Verdict, Verdict)>,
}

impl Question {
    /// Asks for a move at a strength, or with `None` for an assessment.
    pub fn about(game: &AnyGame, strength: Option<Strength>) -> Question {
        Question { variant: game.variant(), game: game.notation(), strength }
    }
}

impl Answer {
    /// The assessment of a game that has a result.
    pub fn over(outcome: Outcome) -> Answer {
        let x_share = match outcome {
            Outcome::Win(mark) => x_share(Verdict::Wins, mark),
            Outcome::Tie => x_share(Verdict::Ties, Mark::X),
        };
        Answer { x_share, exact: true, ..Answer::default() }
    }

    /// The assessment of a solved position, from the verdict on each move of `mark` and the best.
    pub fn solved(mark: Mark, verdicts: &[(Point, Verdict)], best: Option<Point>) -> Answer {
        let verdict = verdicts.iter().map(|&(_, verdict)| verdict).max().unwrap_or(Verdict::Ties);
        let judged = |&(point, verdict): &(Point, Verdict)| {
            (point.row(), point.col(), x_share(verdict, mark))
        };
        Answer {
            best: best.map(|point| (point.row(), point.col())),
            x_share: x_share(verdict, mark),
            exact: true,
            moves: verdicts.iter().map(judged).collect(),
        }
    }

    /// The assessment of a classic position, which takes no time.
    pub fn classic(game: &Game) -> Answer {
        if let Some(outcome) = game.outcome() {
            return Answer::over(outcome);
        }
        let verdicts =
            solver::verdicts(game).into_iter().map(|(cell, verdict)| (cell.into(), verdict));
        let best = solver::best_moves(game).first().map(|&cell| cell.into());
        Answer::solved(game.mover(game.turn()), &verdicts.collect::<Vec<_>>(), best)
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

    /// Where a move leads for `mark`, if the game is solved.
    pub fn verdict_at(&self, point: Point, mark: Mark) -> Option<Verdict> {
        let found =
            self.moves.iter().find(|&&(row, col, _)| (row, col) == (point.row(), point.col()));
        found.map(|&(_, _, x_share)| verdict_of(share_of(x_share, mark)))
    }
}

/// Finds where a game turned, given the assessment after each number of moves from none on.
///
/// In a solved game that is the last mistake. In ultimate it is the move that cost the most, among
/// the loser's if there is one.
pub fn turning_point(game: &AnyGame, answers: &[Answer]) -> Option<TurningPoint> {
    let mistakes =
        game.moves().zip(answers.windows(2)).enumerate().filter_map(|(turn, (played, pair))| {
            let (mark, [before, after]) = (game.mover(turn), pair) else { return None };
            let fall = before.share(mark).saturating_sub(after.share(mark));
            let better = before.best_move(game.variant()).filter(|&better| better != played)?;
            let verdicts = after.verdict(mark).zip(before.verdict(mark));
            (fall >= NOTABLE_FALL)
                .then_some((fall, TurningPoint { turn, mark, played, better, verdicts }))
        });
    let chosen = if game.variant().is_solved() {
        mistakes.last()
    } else {
        mistakes
            .filter(|(_, mistake)| game.outcome() != Some(Outcome::Win(mistake.mark)))
            .max_by_key(|(fall, _)| *fall)
    };
    chosen.map(|(_, mistake)| mistake)
}

fn x_share(verdict: Verdict, mark: Mark) -> u8 {
    let share = match verdict {
        Verdict::Wins => 100,
        Verdict::Ties => 50,
        Verdict::Loses => 0,
    };
    share_of(share, mark)
}

fn share_of(x_share: u8, mark: Mark) -> u8 {
    match mark {
        Mark::X => x_share,
        Mark::O => 100_u8.saturating_sub(x_share),
    }
}

fn verdict_of(share: u8) -> Verdict {
    match share {
        ..50 => Verdict::Loses,
        50 => Verdict::Ties,
        51.. => Verdict::Wins,
    }
}
