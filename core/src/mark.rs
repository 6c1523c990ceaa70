//! The two marks, and a value for each.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, de};

/// What a player puts in a cell. It also names their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Mark {
    /// Player 1.
    X,
    /// Player 2.
    O,
}

impl Mark {
    /// Both marks, player 1's first.
    pub const BOTH: [Mark; 2] = [Mark::X, Mark::O];

    /// The other mark.
    #[must_use]
    pub fn opponent(self) -> Mark {
        match self {
            Mark::X => Mark::O,
            Mark::O => Mark::X,
        }
    }

    /// Reads `X` or `O` in either case.
    pub fn parse(text: &str) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|mark| text.eq_ignore_ascii_case(mark.as_str()))
    }

    /// `"X"` or `"O"`.
    pub fn as_str(self) -> &'static str {
        match self {
            Mark::X => "X",
            Mark::O => "O",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Mark {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Mark, D::Error> {
        Mark::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("a seat is \"X\" or \"O\""))
    }
}

/// One value for each mark, indexed by [`Mark`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct PerMark<T> {
    /// Player 1's value.
    pub x: T,
    /// Player 2's value.
    pub o: T,
}

impl<T> PerMark<T> {
    /// Computes the value of each mark.
    pub fn from_fn(mut value: impl FnMut(Mark) -> T) -> PerMark<T> {
        PerMark { x: value(Mark::X), o: value(Mark::O) }
    }
}

impl<T> Index<Mark> for PerMark<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        match mark {
            Mark::X => &self.x,
            Mark::O => &self.o,
        }
    }
}

impl<T> IndexMut<Mark> for PerMark<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        match mark {
            Mark::X => &mut self.x,
            Mark::O => &mut self.o,
        }
    }
}
