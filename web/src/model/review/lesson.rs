//! What the position on the board can teach: a mistake to mend, or how a try went.

use engine::{Mistake, Unassessed};
use tictactoe_core::rules::{AnyGame, Rules};

use super::findings::Findings;
use super::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    /// The game went on from here with this mistake, and the player has not asked for the answer.
    Unanswered(Mistake),
    /// The same, but they have.
    Answered(Mistake),
    /// The last move was tried in place of an unanswered mistake, and is none.
    Mended,
    /// It was, and is this one.
    NotMended(Mistake),
    /// The last move of any other line that was tried is this mistake.
    Tried(Mistake),
    /// The last move was this mistake of the game's, and the next is none.
    Made(Mistake),
}

impl Lesson {
    /// `answered` has the turns of the mistakes whose answer the player has asked for.
    pub fn at(
        path: &Path,
        game: &AnyGame,
        findings: &Findings,
        answered: &[usize],
    ) -> Result<Option<Lesson>, Unassessed> {
        let fork = path.turns_in_common();
        let played = findings.judge_move(game, fork);
        let is_answered = answered.contains(&fork);
        let position = path.position();
        let last = findings.judge_last_move(&position)?;
        if !path.has_left_the_game() {
            let ahead =
                played?.map(if is_answered { Lesson::Answered } else { Lesson::Unanswered });
            return Ok(ahead.or(last.map(Lesson::Made)));
        }
        let is_retry = position.turn() == fork + 1 && !is_answered && played?.is_some();
        Ok(if is_retry {
            Some(last.map_or(Lesson::Mended, Lesson::NotMended))
        } else {
            last.map(Lesson::Tried)
        })
    }

    /// Whether the computer's opinion of each move would spoil it or muddle it.
    pub fn hides_the_answer(self) -> bool {
        matches!(self, Lesson::Unanswered(_) | Lesson::NotMended(_))
    }

    /// The mistake that was made next in the game.
    pub fn mistake_ahead(self) -> Option<Mistake> {
        match self {
            Lesson::Unanswered(mistake) | Lesson::Answered(mistake) => Some(mistake),
            Lesson::Mended | Lesson::NotMended(_) | Lesson::Tried(_) | Lesson::Made(_) => None,
        }
    }
}
