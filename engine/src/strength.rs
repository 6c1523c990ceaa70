//! How well the computer plays.

use serde::{Deserialize, Serialize};
use tictactoe_core::Level;
use tictactoe_core::rules::Variant;

/// How well the computer plays, in any game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    /// A child can beat it.
    Easy,
    /// A fair game for a casual adult.
    #[default]
    Medium,
    /// Its best, which is perfect where the game is solved.
    Hard,
}

impl Strength {
    /// Every strength, weakest first.
    pub const ALL: [Strength; 3] = [Strength::Easy, Strength::Medium, Strength::Hard];

    /// Reads a level of a game in any case. `perfect` is `hard`, where the game is solved.
    pub fn parse(text: &str, variant: Variant) -> Option<Strength> {
        let named = |strength: &Strength| text.eq_ignore_ascii_case(strength.name(variant));
        let is_hard = text.eq_ignore_ascii_case("hard");
        Strength::ALL.into_iter().find(named).or(is_hard.then_some(Strength::Hard))
    }

    /// What the level is called in a game, in lower case.
    pub fn name(self, variant: Variant) -> &'static str {
        if self == Strength::Hard && !variant.is_solved() {
            "hard"
        } else {
            self.classic().as_str()
        }
    }

    /// The same level of the classic computer.
    pub fn classic(self) -> Level {
        match self {
            Strength::Easy => Level::Easy,
            Strength::Medium => Level::Medium,
            Strength::Hard => Level::Perfect,
        }
    }
}
