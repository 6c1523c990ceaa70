//! What each player may do now. It is found by trying each action on a copy of the match, so that
//! no screen has rules of its own.

use super::action::{Action, Applied};
use super::state::{Phase, Series};
use crate::mark::Mark;
use crate::rules::Variant;

/// What "Play Again" means from one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rematch {
    /// It starts the next game.
    Start,
    /// It asks the opponent to.
    Ask,
    /// It has been asked already.
    Asked,
}

/// What the player of one seat can do at the moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// Whether it is their turn.
    pub may_move: bool,
    /// Whether they can give up the game.
    pub may_resign: bool,
    /// Whether they can say "Fun Times".
    pub may_end: bool,
    /// Whether they can offer a new match.
    pub may_offer: bool,
    /// What their "Play Again" would mean, between games.
    pub rematch: Option<Rematch>,
    /// The opponent's offer, which they can accept.
    pub offered: Option<Variant>,
    /// Their own offer, which they can withdraw.
    pub own_offer: Option<Variant>,
}

impl Choices {
    /// The choices of the player of `mark`.
    pub fn of(series: &Series, mark: Mark) -> Choices {
        let game = series.game_number();
        let changes = |action| series.clone().act(mark, action) == Ok(Applied::Changed);
        let may_offer =
            Variant::ALL.iter().any(|&variant| changes(Action::Offer { game, variant }));
        let rematch = match (changes(Action::PlayAgain { game }), mark) {
            (true, Mark::X) => Some(Rematch::Start),
            (true, Mark::O) => Some(Rematch::Ask),
            (false, _) => {
                let waits = series.phase() == Phase::Finished && series.rematch_wish();
                waits.then_some(Rematch::Asked)
            }
        };
        Choices {
            may_move: series.to_move() == Some(mark),
            may_resign: changes(Action::Resign { game }),
            may_end: changes(Action::FunTimes),
            may_offer,
            rematch,
            offered: if may_offer { series.offer(mark.opponent()) } else { None },
            own_offer: if may_offer { series.offer(mark) } else { None },
        }
    }
}

impl Series {
    /// The seat that the match is waiting for: to be taken, to move, or to start the next game.
    pub fn awaited(&self) -> Option<Mark> {
        let starts = |&mark: &Mark| Choices::of(self, mark).rematch == Some(Rematch::Start);
        self.free_seat().or(self.to_move()).or_else(|| Mark::BOTH.into_iter().find(starts))
    }
}
