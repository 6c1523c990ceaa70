//! The sums of the games so far. It holds a few bytes for each, and not the games themselves.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use tictactoe_core::{Mark, PerMark};

use super::played_game::{PlayedGame, TimeUsed};
use super::rating::Observation;
use super::schedule::Slot;
use crate::bot::{Ending, FaultReport};

pub struct Tally {
    /// By the place in the roster.
    pub totals: Vec<Totals>,
    numbers: BTreeSet<u64>,
    /// For each pair, by the round.
    meetings: BTreeMap<(usize, usize), BTreeMap<u32, Meeting>>,
}

/// An opening's two games.
#[derive(Default)]
struct Meeting {
    /// The points of the pair's first member, by the mark that they played.
    points: PerMark<Option<u8>>,
    hash_of_moves: u64,
}

/// One entrant's sums.
#[derive(Clone, Default)]
pub struct Totals {
    pub results: Results,
    /// By the opponent's place in the roster.
    pub against: BTreeMap<usize, Results>,
    pub time: TimeUsed,
    /// By the ending, and the reason without its numbers.
    causes: BTreeMap<(Ending, String), Cause>,
}

/// The faults that have one cause.
#[derive(Clone)]
pub struct Cause {
    pub ending: Ending,
    pub games: u64,
    /// The first of those games, and what went wrong in it.
    pub example: u64,
    pub report: FaultReport,
}

#[derive(Clone, Copy, Default)]
pub struct Results {
    pub wins: u64,
    pub ties: u64,
    pub losses: u64,
}

impl Tally {
    pub fn new(members: usize) -> Tally {
        Tally {
            totals: vec![Totals::default(); members],
            numbers: BTreeSet::new(),
            meetings: BTreeMap::new(),
        }
    }

    pub fn games(&self) -> u64 {
        self.numbers.len() as u64
    }

    pub fn has_number(&self, number: u64) -> bool {
        self.numbers.contains(&number)
    }

    pub fn has(&self, slot: Slot) -> bool {
        let meeting = self.meetings.get(&slot.pair()).and_then(|it| it.get(&slot.round));
        meeting.is_some_and(|it| it.points[mark_of_first(slot)].is_some())
    }

    pub fn add(&mut self, slot: Slot, game: &PlayedGame) {
        self.numbers.insert(game.game);
        for mark in Mark::BOTH {
            self.totals[slot.seats[mark]].add(game, mark, slot.seats[mark.opponent()]);
        }
        let mark = mark_of_first(slot);
        let mut hasher = DefaultHasher::new();
        (mark, &game.moves).hash(&mut hasher);
        let meeting = self.meetings.entry(slot.pair()).or_default().entry(slot.round).or_default();
        meeting.points[mark] = Some(game.points(mark));
        meeting.hash_of_moves ^= hasher.finish();
    }

    /// How a pair's first member did in each round, up to the first that is not whole. So the list
    /// only ever grows at its end, in whatever order the games finish.
    pub fn observations(&self, pair: (usize, usize)) -> Vec<Observation> {
        let Some(meetings) = self.meetings.get(&pair) else { return Vec::new() };
        let mut seen = HashSet::new();
        let observe = |round| {
            let Meeting { points, hash_of_moves } = meetings.get(&round)?;
            let share = f64::from(points.x? + points.o?) / 4.0;
            Some(Observation { share, is_repeat: !seen.insert(*hash_of_moves) })
        };
        (1..).map_while(observe).collect()
    }

    /// How many games only repeated an opening's two games, move for move.
    pub fn repeats(&self) -> usize {
        let all = self.meetings.keys().flat_map(|&pair| self.observations(pair));
        2 * all.filter(|it| it.is_repeat).count()
    }
}

fn mark_of_first(slot: Slot) -> Mark {
    if slot.seats.x < slot.seats.o { Mark::X } else { Mark::O }
}

impl Totals {
    pub fn faults(&self) -> u64 {
        self.causes.values().map(|it| it.games).sum()
    }

    /// The commonest first.
    pub fn causes(&self) -> Vec<&Cause> {
        let mut causes = Vec::from_iter(self.causes.values());
        causes.sort_by_key(|it| (std::cmp::Reverse(it.games), it.example));
        causes
    }

    fn add(&mut self, game: &PlayedGame, mark: Mark, opponent: usize) {
        self.results.add(game.points(mark));
        self.against.entry(opponent).or_default().add(game.points(mark));
        self.time.add(game.time[mark]);
        let Some((ending, report)) = game.fault_of(mark) else { return };
        let new = Cause { ending, games: 0, example: game.game, report: report.clone() };
        let reason = report.reason.replace(|c: char| c.is_ascii_digit(), "");
        let cause = self.causes.entry((ending, reason)).or_insert_with(|| new.clone());
        if new.example < cause.example {
            *cause = Cause { games: cause.games, ..new };
        }
        cause.games += 1;
    }
}

impl Results {
    pub fn points(self) -> u64 {
        2 * self.wins + self.ties
    }

    pub fn games(self) -> u64 {
        self.wins + self.ties + self.losses
    }

    /// Of the points that were to be had.
    pub fn percent(self) -> f64 {
        50.0 * self.points() as f64 / self.games().max(1) as f64
    }

    fn add(&mut self, points: u8) {
        match points {
            2 => self.wins += 1,
            1 => self.ties += 1,
            _ => self.losses += 1,
        }
    }
}
