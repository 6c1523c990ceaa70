//! How far the player has got with each puzzle, and their days running.

use serde::{Deserialize, Serialize};

use super::writes::Writes;
use crate::model::event::{Moment, Stored};

const PREFIX: &str = "puzzle:";
/// Summer time moves a clock by this many seconds. A journey east moves it further.
const HOUR: i32 = 60 * 60;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PuzzleProgress {
    pub number: u32,
    /// The moves on the board, as a link writes them.
    pub moves: String,
    /// Whether the last two of them are a wrong move and its refutation.
    pub is_refuted: bool,
    /// How many wrong moves came before it was first solved.
    pub wrong_moves: u32,
    pub was_opened_on_its_day: bool,
    pub solved: Option<Solved>,
    /// Whether its solution was shown first, so that it can never count as solved.
    pub was_shown: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Solved {
    /// Whether it counts towards the days running.
    pub is_on_time: bool,
    /// How many seconds the local clock was ahead of UTC.
    pub utc_offset: i32,
}

pub struct Puzzles {
    all: Vec<PuzzleProgress>,
    pub(super) writes: Writes,
}

impl PuzzleProgress {
    /// Whether it has been neither solved nor given up.
    pub fn is_open(&self) -> bool {
        self.solved.is_none() && !self.was_shown
    }

    pub fn is_tried(&self) -> bool {
        !self.is_open() || self.wrong_moves > 0 || !self.moves.is_empty()
    }

    /// One that was solved before its day is to be solved again, so that the day can still be earned.
    pub fn opened_on_its_day(mut self) -> PuzzleProgress {
        if self.solved.take_if(|it| !it.is_on_time).is_some() {
            self.moves.clear();
        }
        PuzzleProgress { was_opened_on_its_day: true, ..self }
    }

    pub fn count_wrong_move(&mut self) {
        self.wrong_moves = self.wrong_moves.saturating_add(self.is_open().into());
    }

    pub fn count_win(&mut self, moment: Moment) {
        // A puzzle that was begun before midnight may be finished after it.
        let last_day = self.number.saturating_add(self.was_opened_on_its_day.into());
        let is_on_time = (self.number..=last_day).contains(&moment.todays_puzzle());
        if self.is_open() {
            self.solved = Some(Solved { is_on_time, utc_offset: moment.utc_offset });
        }
    }
}

impl Puzzles {
    pub(super) fn read(stored: &Stored) -> Puzzles {
        let texts = stored.iter().filter(|(key, _)| key.starts_with(PREFIX));
        let all = texts.filter_map(|(_, text)| tictactoe_core::from_json(text)).collect();
        Puzzles { all, writes: Writes::default() }
    }

    pub fn get(&self, number: u32) -> PuzzleProgress {
        let found = self.all.iter().find(|it| it.number == number).cloned();
        found.unwrap_or(PuzzleProgress { number, ..PuzzleProgress::default() })
    }

    pub(super) fn all(&self) -> &[PuzzleProgress] {
        &self.all
    }

    /// Keeps whichever has got further: this browser's progress, or another's.
    pub(super) fn merge(&mut self, other: PuzzleProgress) {
        let reach = |it: &PuzzleProgress| {
            (it.solved.map(|it| it.is_on_time), it.was_shown, it.wrong_moves, it.moves.len())
        };
        let own = self.get(other.number);
        let are_both_solved = own.solved.is_some() && reach(&own).0 == reach(&other).0;
        if !are_both_solved && reach(&other) > reach(&own) {
            self.save(other);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn save(&mut self, progress: PuzzleProgress) {
        self.writes.set(&format!("{PREFIX}{}", progress.number), &progress);
        self.all.retain(|other| other.number != progress.number);
        self.all.push(progress);
    }

    /// How many days' puzzles in a row have been solved on time, up to today's or yesterday's.
    pub fn days_running(&self, moment: Moment) -> u32 {
        // After a journey west, the latest that was solved can be tomorrow's.
        let today = moment.todays_puzzle();
        let has_gone_west =
            self.on_time(today + 1).is_some_and(|it| it.utc_offset > moment.utc_offset);
        let latest = match self.on_time(today) {
            _ if has_gone_west => today + 1,
            Some(_) => today,
            None => today - 1,
        };
        self.run(latest, moment.utc_offset)
    }

    /// The days running as they were when this puzzle was solved, if it added to them.
    pub fn run_up_to(&self, number: u32) -> u32 {
        self.on_time(number).map_or(0, |solved| self.run(number, solved.utc_offset))
    }

    fn on_time(&self, number: u32) -> Option<Solved> {
        self.get(number).solved.filter(|it| it.is_on_time)
    }

    /// Counts back from `latest`, on a clock with this `offset`. A journey east shortens a day or
    /// skips it, so one day that is missed on the way is forgiven.
    fn run(&self, latest: u32, mut offset: i32) -> u32 {
        let mut days = 0;
        for number in (1..=latest).rev() {
            let has_gone_east = |before: Solved| before.utc_offset < offset.saturating_sub(HOUR);
            match self.on_time(number) {
                Some(solved) => {
                    days += 1;
                    offset = solved.utc_offset;
                }
                None if self.on_time(number - 1).is_some_and(has_gone_east) => {}
                None => break,
            }
        }
        days
    }

    pub(super) fn clear(&mut self) {
        for progress in self.all.drain(..) {
            self.writes.remove(&format!("{PREFIX}{}", progress.number));
        }
    }
}
