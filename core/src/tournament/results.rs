//! What each entrant has played in one round of a tournament, and how that ranks them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::mark::{Mark, PerMark};
use crate::rules::Outcome;

/// An entrant's number, from 1 in the order of joining.
pub type EntrantId = u32;

/// The two entrants of a game. X opens.
pub type Pair = PerMark<EntrantId>;

/// One entrant's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Games won, two points each.
    pub wins: u32,
    /// Games tied, one point each.
    pub ties: u32,
    /// Games lost.
    pub losses: u32,
}

impl Score {
    /// The points that these results are worth.
    pub fn points(self) -> u32 {
        2 * self.wins + self.ties
    }

    /// Lower is better: more points, then more wins, then fewer losses.
    fn order(self) -> impl Ord {
        (Reverse(self.points()), Reverse(self.wins), self.losses)
    }
}

#[derive(Clone, Debug, Default)]
struct Record {
    score: Score,
    /// Games opened, less games not opened.
    openings: i32,
    meetings: BTreeMap<EntrantId, u32>,
    last_opponent: Option<EntrantId>,
}

/// Each entrant's totals for a round. They are rebuilt from the games and never stored, so the two
/// cannot disagree.
#[derive(Clone, Debug, Default)]
pub struct Results {
    records: BTreeMap<EntrantId, Record>,
}

impl Results {
    /// Notes that a game has begun.
    pub fn begin(&mut self, pair: Pair) {
        for mark in Mark::BOTH {
            let (record, opponent) = (self.record(pair[mark]), pair[mark.opponent()]);
            record.openings += if mark == Mark::X { 1 } else { -1 };
            *record.meetings.entry(opponent).or_default() += 1;
            record.last_opponent = Some(opponent);
        }
    }

    /// Counts a game's result.
    pub fn count(&mut self, pair: Pair, outcome: Outcome) {
        for mark in Mark::BOTH {
            let score = &mut self.record(pair[mark]).score;
            match outcome {
                Outcome::Tie => score.ties += 1,
                Outcome::Win(winner) if winner == mark => score.wins += 1,
                Outcome::Win(_) => score.losses += 1,
            }
        }
    }

    /// An entrant's results.
    pub fn score(&self, id: EntrantId) -> Score {
        self.records.get(&id).map(|record| record.score).unwrap_or_default()
    }

    /// How many more games an entrant has opened than not.
    pub fn openings(&self, id: EntrantId) -> i32 {
        self.records.get(&id).map_or(0, |record| record.openings)
    }

    /// How often two entrants have met.
    pub fn meetings(&self, one: EntrantId, other: EntrantId) -> u32 {
        self.records.get(&one).and_then(|record| record.meetings.get(&other)).map_or(0, |&n| n)
    }

    /// Whether either entrant's latest game was against the other.
    pub fn is_rematch(&self, one: EntrantId, other: EntrantId) -> bool {
        let last = |id| self.records.get(&id).and_then(|record| record.last_opponent);
        last(one) == Some(other) || last(other) == Some(one)
    }

    /// Ranks the entrants, as `(rank, id)` from first to last. Those who are level on points, wins
    /// and losses share a rank, and stay in the order given.
    pub fn ranking(&self, ids: impl Iterator<Item = EntrantId>) -> Vec<(u32, EntrantId)> {
        let mut scores: Vec<(Score, EntrantId)> = ids.map(|id| (self.score(id), id)).collect();
        scores.sort_by_key(|(score, _)| score.order());
        let mut ranking = Vec::with_capacity(scores.len());
        for level in scores.chunk_by(|one, other| one.0 == other.0) {
            let rank = ranking.len() as u32 + 1;
            ranking.extend(level.iter().map(|&(_, id)| (rank, id)));
        }
        ranking
    }

    fn record(&mut self, id: EntrantId) -> &mut Record {
        self.records.entry(id).or_default()
    }
}
