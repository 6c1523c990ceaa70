//! Every result that counts, as one score for each match.
//!
//! A match's score only grows, so two copies of it merge into the greater. That is why a state that is
//! seen twice, or a file that is loaded twice, counts nothing twice.

use std::ops::{Add, Sub};

use engine::Strength;
use serde::{Deserialize, Serialize};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::Statistics;

use super::released;
use super::writes::Writes;
use crate::model::event::Stored;

const PREFIX: &str = "score:";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Friend(String),
    Computer(Variant, Strength),
    /// A stranger from quick match, or anybody whom an earlier release did not record.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchScore {
    /// The same on every device, and no secret.
    pub id: String,
    pub opponent: Opponent,
    pub score: Score,
    /// The part of the score from before this browser took over the seat.
    pub uncounted: Score,
    /// Whether some of its games were played on another device.
    pub is_partly_elsewhere: bool,
}

/// The sum of the matches against one friend.
pub struct Friend {
    pub name: String,
    pub score: Score,
    pub is_partly_elsewhere: bool,
}

pub struct Scores {
    matches: Vec<MatchScore>,
    pub(super) writes: Writes,
}

impl Scores {
    /// `device` tells this browser from the player's others.
    pub(super) fn read(stored: &Stored, device: u32) -> Scores {
        let texts = stored.iter().filter(|(key, _)| key.starts_with(PREFIX));
        let mut matches = released::scores(stored, device);
        matches.extend(texts.filter_map(|(_, text)| tictactoe_core::from_json(text)));
        Scores { matches, writes: Writes::default() }
    }

    pub(super) fn all(&self) -> &[MatchScore] {
        &self.matches
    }

    /// The all-time score, over online matches and games against the computer.
    pub fn totals(&self) -> Score {
        self.matches.iter().fold(Score::default(), |sum, it| sum + it.counted())
    }

    /// Names that differ only in case are one friend's.
    pub fn friends(&self) -> Vec<Friend> {
        let mut friends: Vec<Friend> = Vec::new();
        for it in self.matches.iter().filter(|it| it.counted().games() > 0) {
            let Opponent::Friend(name) = &it.opponent else { continue };
            let lower_case = name.to_lowercase();
            match friends.iter_mut().find(|friend| friend.name.to_lowercase() == lower_case) {
                Some(friend) => {
                    friend.score = friend.score + it.counted();
                    friend.is_partly_elsewhere |= it.is_partly_elsewhere;
                }
                None => friends.push(Friend {
                    name: name.clone(),
                    score: it.counted(),
                    is_partly_elsewhere: it.is_partly_elsewhere,
                }),
            }
        }
        friends
    }

    pub fn against_computer(&self, variant: Variant, level: Strength) -> Score {
        let matches =
            self.matches.iter().filter(|it| it.opponent == Opponent::Computer(variant, level));
        matches.fold(Score::default(), |sum, it| sum + it.counted())
    }

    /// The highest level of a game that the player has beaten.
    pub fn highest_beaten(&self, variant: Variant) -> Option<Strength> {
        Strength::ladder(variant)
            .filter(|&level| self.against_computer(variant, level).wins > 0)
            .max()
    }

    /// Adds a game to a match on this device.
    pub(super) fn add(&mut self, id: String, opponent: Opponent, gained: Score) {
        let before = self.matches.iter().find(|it| it.id == id).map(|it| it.score);
        self.merge(MatchScore::new(id, opponent, before.unwrap_or_default() + gained));
    }

    /// Takes in a copy of a match's score.
    pub(super) fn merge(&mut self, mut copy: MatchScore) {
        let place = self.matches.iter().position(|it| it.id == copy.id);
        if let Some(known) = place.map(|place| &self.matches[place]) {
            copy.score = copy.score.combine(known.score, u32::max);
            copy.uncounted = copy.uncounted.combine(known.uncounted, u32::min);
            copy.is_partly_elsewhere |= known.is_partly_elsewhere;
            if known.opponent == Opponent::Other {
                copy.opponent = Opponent::Other;
            }
            if copy == *known {
                return;
            }
        }
        self.writes.set(&format!("{PREFIX}{}", copy.id), &copy);
        match place {
            Some(place) => self.matches[place] = copy,
            None => self.matches.push(copy),
        }
    }

    pub(super) fn clear(&mut self) {
        for it in self.matches.drain(..) {
            self.writes.remove(&format!("{PREFIX}{}", it.id));
        }
        released::SCORE_KEYS.into_iter().for_each(|key| self.writes.remove(key));
    }
}

impl MatchScore {
    pub fn new(id: String, opponent: Opponent, score: Score) -> MatchScore {
        MatchScore { id, opponent, score, uncounted: Score::default(), is_partly_elsewhere: false }
    }

    fn counted(&self) -> Score {
        self.score - self.uncounted
    }
}

impl Score {
    pub fn of(Statistics { wins, losses, ties, .. }: Statistics) -> Score {
        Score { wins, losses, ties }
    }

    pub fn games(self) -> u32 {
        self.wins.saturating_add(self.losses).saturating_add(self.ties)
    }

    fn combine(self, other: Score, operation: fn(u32, u32) -> u32) -> Score {
        Score {
            wins: operation(self.wins, other.wins),
            losses: operation(self.losses, other.losses),
            ties: operation(self.ties, other.ties),
        }
    }
}

impl Add for Score {
    type Output = Score;

    fn add(self, other: Score) -> Score {
        self.combine(other, u32::saturating_add)
    }
}

impl Sub for Score {
    type Output = Score;

    fn sub(self, other: Score) -> Score {
        self.combine(other, u32::saturating_sub)
    }
}
