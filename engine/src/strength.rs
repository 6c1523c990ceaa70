//! How well the computer plays: a step of a ladder.

use serde::{Deserialize, Serialize};
use tictactoe_core::rules::Variant;

/// What each step is called, and stored as.
const NAMES: [&str; 10] = ["easy", "2", "3", "medium", "5", "6", "7", "8", "9", "hard"];

/// How well the computer plays, from 1 to 10. Classic has only the three steps with a name, and
/// vanishing none between easy and medium.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Strength(u8);

impl Strength {
    /// Level 1. A child can beat it.
    pub const EASY: Strength = Strength(1);
    /// Level 4. A fair game for a casual adult.
    pub const MEDIUM: Strength = Strength(4);
    /// Level 10. Its best, which is perfect where the game is solved.
    pub const HARD: Strength = Strength(10);

    /// The levels of a game, weakest first.
    pub fn ladder(variant: Variant) -> impl Iterator<Item = Strength> {
        (1..=10).map(Strength).filter(move |&it| it.within(variant) == it)
    }

    /// Reads a level's number or name in any case. `perfect` is `hard`, where the game is solved.
    pub fn parse(text: &str, variant: Variant) -> Option<Strength> {
        (1..=10).map(Strength).find(|&it| {
            text.parse() == Ok(it.0)
                || [it.into(), it.name(variant)].iter().any(|name| text.eq_ignore_ascii_case(name))
        })
    }

    /// Its place on the ladder, from 1.
    pub fn number(self) -> u8 {
        self.0
    }

    /// What the level is called in a game: a word in lower case, or its number.
    pub fn name(self, variant: Variant) -> &'static str {
        if self == Strength::HARD && variant.is_solved() { "perfect" } else { self.into() }
    }

    /// The highest level of a game that is no stronger than this one.
    pub fn within(self, variant: Variant) -> Strength {
        match variant {
            Variant::Classic | Variant::Vanishing if self < Strength::MEDIUM => Strength::EASY,
            Variant::Classic if self < Strength::HARD => Strength::MEDIUM,
            _ => self,
        }
    }

    /// The level above this one in a game, unless this is the top.
    pub fn next(self, variant: Variant) -> Option<Strength> {
        Strength::ladder(variant).find(|&it| it > self)
    }

    /// This level's entry in a table of all ten.
    pub(crate) fn pick<T: Copy>(self, table: &[T; 10]) -> T {
        table[usize::from(self.0 - 1)]
    }
}

impl Default for Strength {
    fn default() -> Strength {
        Strength::MEDIUM
    }
}

impl From<Strength> for &str {
    fn from(strength: Strength) -> &'static str {
        strength.pick(&NAMES)
    }
}

impl TryFrom<String> for Strength {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Strength, &'static str> {
        Strength::parse(&text, Variant::Ultimate).ok_or("expected a level")
    }
}
