//! The questions that the page asks the engine, and its answers.

use serde::{Deserialize, Serialize};
use tictactoe_core::rules::{AnyGame, Point, Rules, Variant};
use tictactoe_core::{Game, Mark, Outcome};

use crate::classic;
use crate::strength::Strength;
use crate::verdict::Verdict;

/// A request about one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The game.
    pub variant: Variant,
    /// The position, as [`AnyGame::notation`] writes it.
    pub game: String,
    /// What is wanted.
    pub task: Task,
}

/// What the engine can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// A move at this level.
    Move(Strength),
    /// The best move and how each side stands, which are the same on every device.
    Assess,
    /// The best defence in ultimate against somebody who must win within this many more moves. The
    /// answer is exact, and gives them the win, only if no defence stops that.
    Defend(u8),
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

impl Question {
    /// Asks about the position that a game has reached.
    pub fn about(game: &AnyGame, task: Task) -> Question {
        Question { variant: game.variant(), game: game.notation(), task }
    }

    /// The position that it is about, unless that breaks the rules.
    pub fn position(&self) -> Option<AnyGame> {
        AnyGame::from_notation(self.variant, &self.game)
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
        let x_share = match outcome {
            Outcome::Win(mark) => x_share(Verdict::Wins, mark),
            Outcome::Tie => x_share(Verdict::Ties, Mark::X),
        };
        Answer { x_share, exact: true, ..Answer::default() }
    }

    /// The assessment of a solved position, from the verdict on each move of `mark` and the best.
    pub(crate) fn solved(mark: Mark, verdicts: &[(Point, Verdict)], best: Option<Point>) -> Answer {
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

    /// The assessment of a game of classic that is under way.
    pub(crate) fn classic(game: &Game) -> Answer {
        let verdicts =
            classic::verdicts(game).into_iter().map(|(cell, verdict)| (cell.into(), verdict));
        let best = classic::best_moves(game).first().map(|&cell| cell.into());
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
