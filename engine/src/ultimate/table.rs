//! The transposition table: what the search has found, kept within a move and from one move to the
//! next.

use super::position::Move;
use super::score::Score;

/// How a score relates to the true one.
#[derive(Clone, Copy, Default)]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub score: i16,
    pub depth: u8,
    pub bound: Bound,
    pub best: Move,
}

impl Bound {
    /// What a search between `alpha` and `beta` has shown by returning `score`.
    pub fn of(score: Score, alpha: Score, beta: Score) -> Bound {
        if score >= beta {
            Bound::AtLeast
        } else if score <= alpha {
            Bound::AtMost
        } else {
            Bound::Exact
        }
    }

    /// Whether a stored `score` with this bound makes a search between `alpha` and `beta` needless.
    pub fn settles(self, score: Score, alpha: Score, beta: Score) -> bool {
        match self {
            Bound::Exact => true,
            Bound::AtLeast => score >= beta,
            Bound::AtMost => score <= alpha,
        }
    }
}

/// A hash table of a fixed size, where a new entry replaces the old one in its slot.
pub struct Table {
    /// Each with the key of its position.
    slots: Vec<(u64, Entry)>,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        let count = (bytes / size_of::<(u64, Entry)>()).next_power_of_two();
        Table { slots: vec![Default::default(); count] }
    }

    pub fn clear(&mut self) {
        self.slots.fill(Default::default());
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let (owner, entry) = self.slots[self.index(key)];
        (owner == key).then_some(entry)
    }

    pub fn put(&mut self, key: u64, entry: Entry) {
        let index = self.index(key);
        self.slots[index] = (key, entry);
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 1)
    }
}
