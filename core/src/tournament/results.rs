//! What each entrant has played in one round of a tournament, and how that ranks them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::mark::{Mark, PerMark};
use crate::protocol::Format;
use crate::rules::Outcome;

/// An entrant's number, from 1 in the order of joining.
pub type EntrantId = u32;

/// The two entrants of a game. X opens.
pub type Pair = PerMark<EntrantId>;

/// One entrant's totals.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub wins: u32,
    /// With byes.
    pub ties: u32,
    pub losses: u32,
    pub byes: u32,
    /// The heats in which they had a game or the bye.
    pub heats: u32,
    /// The number of the latest of those.
    pub latest_heat: u32,
    /// Kept only in a Swiss.
    pub opponents_points: u32,
    /// Games opened, less games not opened.
    pub openings: i32,
    pub meetings: BTreeMap<EntrantId, u32>,
    pub last_opponent: Option<EntrantId>,
    /// Those against whom they opened when they last met.
    opened_against: BTreeSet<EntrantId>,
    /// The opponent in each game that has counted. Kept only in a Swiss.
    opponents: Vec<EntrantId>,
}

impl Totals {
    pub fn points(&self) -> u32 {
        2 * self.wins + self.ties
    }

    pub fn meetings_with(&self, other: EntrantId) -> u32 {
        self.meetings.get(&other).copied().unwrap_or_default()
    }
}

/// Each entrant's totals for a round. They are rebuilt from the games and never stored, so the two
/// cannot disagree.
#[derive(Clone, Debug)]
pub struct Results {
    format: Format,
    by_entrant: BTreeMap<EntrantId, Totals>,
    /// The totals of anybody who has not played.
    blank: Totals,
}

impl Results {
    pub fn new(format: Format) -> Results {
        Results { format, by_entrant: BTreeMap::new(), blank: Totals::default() }
    }

    pub fn of(&self, id: EntrantId) -> &Totals {
        self.by_entrant.get(&id).unwrap_or(&self.blank)
    }

    /// Notes that an entrant has a game or the bye in a heat.
    pub fn enter_heat(&mut self, id: EntrantId, heat: u32) {
        let totals = self.totals_mut(id);
        totals.heats += 1;
        totals.latest_heat = heat;
    }

    /// Notes that a game has begun.
    pub fn begin(&mut self, pair: Pair) {
        for mark in Mark::BOTH {
            let totals = self.totals_mut(pair[mark]);
            totals.openings += if mark == Mark::X { 1 } else { -1 };
            totals.last_opponent = Some(pair[mark.opponent()]);
            *totals.meetings.entry(pair[mark.opponent()]).or_default() += 1;
        }
        self.totals_mut(pair.x).opened_against.insert(pair.o);
        self.totals_mut(pair.o).opened_against.remove(&pair.x);
    }

    /// Counts a game's result.
    pub fn count(&mut self, pair: Pair, outcome: Outcome) {
        if self.format.is_swiss() {
            self.link_opponents(pair);
        }
        for mark in Mark::BOTH {
            self.score(pair[mark], |totals| match outcome {
                Outcome::Tie => totals.ties += 1,
                Outcome::Win(winner) if winner == mark => totals.wins += 1,
                Outcome::Win(_) => totals.losses += 1,
            });
        }
    }

    /// Counts a bye as a tie. Good players mostly tie, so a win would decide the tournament.
    pub fn count_bye(&mut self, id: EntrantId) {
        self.score(id, |totals| (totals.ties, totals.byes) = (totals.ties + 1, totals.byes + 1));
    }

    /// Seats two entrants. Whoever has opened less plays X, or else whoever did not when they last
    /// met, or else `one`.
    pub fn seat(&self, one: EntrantId, other: EntrantId) -> Pair {
        let claim =
            |id, against| (self.of(id).openings, self.of(id).opened_against.contains(&against));
        if claim(one, other) <= claim(other, one) {
            Pair { x: one, o: other }
        } else {
            Pair { x: other, o: one }
        }
    }

    /// Ranks the entrants, as `(rank, id)` from first to last. Those who are level share a rank,
    /// and stay in the order given.
    pub fn ranking(&self, ids: impl Iterator<Item = EntrantId>) -> Vec<(u32, EntrantId)> {
        let mut merits = Vec::from_iter(ids.map(|id| (self.merit(id), id)));
        merits.sort_by_key(|&(merit, _)| Reverse(merit));
        let mut ranking = Vec::with_capacity(merits.len());
        for level in merits.chunk_by(|one, other| one.0 == other.0) {
            let rank = ranking.len() as u32 + 1;
            ranking.extend(level.iter().map(|&(_, id)| (rank, id)));
        }
        ranking
    }

    /// The points, and then what breaks a tie. Higher is better.
    fn merit(&self, id: EntrantId) -> (u32, u32, Reverse<u32>) {
        let totals = self.of(id);
        match self.format {
            Format::Swiss { .. } => (totals.points(), totals.opponents_points, Reverse(0)),
            Format::Arena { .. } => (totals.points(), totals.wins, Reverse(totals.losses)),
        }
    }

    fn link_opponents(&mut self, pair: Pair) {
        for mark in Mark::BOTH {
            let opponent = pair[mark.opponent()];
            let points = self.of(opponent).points();
            let totals = self.totals_mut(pair[mark]);
            totals.opponents_points += points;
            totals.opponents.push(opponent);
        }
    }

    /// Changes an entrant's score, and credits what they gain to each of their opponents.
    fn score(&mut self, id: EntrantId, change: impl FnOnce(&mut Totals)) {
        let totals = self.totals_mut(id);
        let before = totals.points();
        change(totals);
        let gain = totals.points() - before;
        for opponent in totals.opponents.clone() {
            self.totals_mut(opponent).opponents_points += gain;
        }
    }

    fn totals_mut(&mut self, id: EntrantId) -> &mut Totals {
        self.by_entrant.entry(id).or_default()
    }
}
