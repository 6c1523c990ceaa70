//! A separate score against each opponent.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::seat::Score;
use super::writes::{self, Writes};
use crate::model::event::Stored;

/// A score for each opponent of one kind, all under one key.
pub struct Tallies<Opponent> {
    key: &'static str,
    scores: Vec<(Opponent, Score)>,
}

impl<Opponent: PartialEq + Serialize + DeserializeOwned> Tallies<Opponent> {
    pub(super) fn read(stored: &Stored, key: &'static str) -> Tallies<Opponent> {
        Tallies { key, scores: writes::read(stored, key).unwrap_or_default() }
    }

    pub fn all(&self) -> &[(Opponent, Score)] {
        &self.scores
    }

    pub(super) fn add(&mut self, opponent: Opponent, gained: Score, writes: &mut Writes) {
        add_to(&mut self.scores, opponent, gained);
        writes.set(self.key, &self.scores);
    }

    pub(super) fn clear(&mut self, writes: &mut Writes) {
        self.scores.clear();
        writes.remove(self.key);
    }
}

pub fn add_to<Opponent: PartialEq>(
    scores: &mut Vec<(Opponent, Score)>,
    opponent: Opponent,
    gained: Score,
) {
    match scores.iter_mut().find(|(other, _)| *other == opponent) {
        Some((_, score)) => *score = *score + gained,
        None if gained.games() > 0 => scores.push((opponent, gained)),
        None => {}
    }
}
