//! The sums of the games so far. Its size depends on the entrants, and not on the games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use tictactoe_core::{Mark, PerMark};

use super::played_game::{PlayedGame, TimeUsed};
use super::rating::{Sample, Score};
use crate::bot::Ending;

/// More than any game has openings, so that every repeat by two repeatable bots is noticed.
const MEETINGS_REMEMBERED: usize = 1_000;

pub struct Tally {
    pub games: u64,
    /// How many of them only repeated an opening's two games, move for move.
    pub repeats: u64,
    pub done: Done,
    pub totals: Vec<Totals>,
    /// X's points and a hash of each game whose return game has yet to come, by their shared number.
    unreturned: BTreeMap<u64, (usize, u64)>,
    /// For each pair of entrants, a hash of each opening's two games.
    seen: BTreeMap<(usize, usize), BTreeSet<u64>>,
}

/// A set of game numbers, which is small while they come nearly in order.
#[derive(Clone, Default)]
pub struct Done {
    all_up_to: u64,
    later: BTreeSet<u64>,
}

/// One entrant's sums.
#[derive(Clone, Default)]
pub struct Totals {
    pub results: Results,
    /// By the opponent's place in the list of entrants.
    pub against: Vec<Results>,
    pub faults: BTreeMap<&'static str, u64>,
    pub first_fault: Option<(u64, String)>,
    pub time: TimeUsed,
    samples: Vec<Sample>,
}

#[derive(Clone, Copy, Default)]
pub struct Results {
    pub wins: u64,
    pub ties: u64,
    pub losses: u64,
}

/// A line of the table.
pub struct Standing<'a> {
    pub rank: usize,
    pub entrant: usize,
    pub name: &'a str,
    pub totals: &'a Totals,
    pub score: Score,
}

impl Tally {
    pub fn new(entrants: usize) -> Tally {
        let totals = Totals {
            against: vec![Results::default(); entrants],
            samples: vec![Sample::default(); entrants],
            ..Totals::default()
        };
        let totals = vec![totals; entrants];
        Tally {
            games: 0,
            repeats: 0,
            seen: BTreeMap::new(),
            done: Done::default(),
            totals,
            unreturned: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, seats: PerMark<usize>, record: &PlayedGame) {
        self.games += 1;
        self.done.insert(record.game);
        for mark in Mark::BOTH {
            self.totals[seats[mark]].add(record, mark, seats[mark.opponent()]);
        }
        let meeting = record.game.div_ceil(2);
        let mut hasher = DefaultHasher::new();
        (seats, &record.moves).hash(&mut hasher);
        match self.unreturned.remove(&meeting) {
            None => _ = self.unreturned.insert(meeting, (record.points(Mark::X), hasher.finish())),
            Some((points, hash)) => {
                let share = (points + record.points(Mark::O)) as f64 / 4.0;
                let is_repeat = self.is_repeat(seats, hash ^ hasher.finish());
                self.repeats += 2 * u64::from(is_repeat);
                self.totals[seats.o].samples[seats.x].add(share, is_repeat);
                self.totals[seats.x].samples[seats.o].add(1.0 - share, is_repeat);
            }
        }
    }

    fn is_repeat(&mut self, PerMark { x, o }: PerMark<usize>, hash: u64) -> bool {
        let seen = self.seen.entry((x.min(o), x.max(o))).or_default();
        if seen.len() < MEETINGS_REMEMBERED { !seen.insert(hash) } else { seen.contains(&hash) }
    }

    /// The entrants from first to last. Those with equal points share a rank.
    pub fn standings<'a>(&'a self, names: &[&'a str]) -> Vec<Standing<'a>> {
        let standing = |(entrant, totals): (usize, &'a Totals)| {
            let is_ahead = |other: &&Totals| other.results.points() > totals.results.points();
            let rank = 1 + self.totals.iter().filter(is_ahead).count();
            Standing {
                rank,
                entrant,
                name: names[entrant],
                totals,
                score: Score::of(&totals.samples),
            }
        };
        let mut standings = Vec::from_iter(self.totals.iter().enumerate().map(standing));
        standings.sort_by_key(|it| (it.rank, Reverse(it.totals.results.wins)));
        standings
    }
}

impl Done {
    pub fn contains(&self, game: u64) -> bool {
        game <= self.all_up_to || self.later.contains(&game)
    }

    fn insert(&mut self, game: u64) {
        self.later.insert(game);
        while self.later.remove(&(self.all_up_to + 1)) {
            self.all_up_to += 1;
        }
    }
}

impl Totals {
    fn add(&mut self, record: &PlayedGame, mark: Mark, opponent: usize) {
        self.results.add(record.points(mark));
        self.against[opponent].add(record.points(mark));
        self.time.add(record.time[mark]);
        if let Some((ending, report)) = record.fault_of(mark) {
            *self.faults.entry(ending.as_str()).or_default() += 1;
            // A crash is best explained by its own last words.
            let last_words =
                if ending == Ending::Crash { report.stderr.lines().last() } else { None };
            let wrote = last_words.or(Some(&report.wrote)).filter(|it| !it.is_empty());
            let wrote = wrote.map(|it| format!(" It wrote: {it}")).unwrap_or_default();
            self.first_fault.get_or_insert((record.game, format!("{}{wrote}", report.reason)));
        }
    }
}

impl Results {
    pub fn points(self) -> u64 {
        2 * self.wins + self.ties
    }

    pub fn games(self) -> u64 {
        self.wins + self.ties + self.losses
    }

    fn add(&mut self, points: usize) {
        match points {
            2 => self.wins += 1,
            1 => self.ties += 1,
            _ => self.losses += 1,
        }
    }
}
