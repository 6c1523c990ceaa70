//! A match on this device, as it is stored.

use engine::Strength;
use serde::{Deserialize, Serialize};
use tictactoe_core::rules::Point;
use tictactoe_core::series::{Action, AnySeries, Settings};
use tictactoe_core::{Applied, Mark, PerMark};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedMatch {
    /// Tells it from the others in storage. It is 0 until the match has been started.
    pub id: u32,
    pub settings: Settings,
    /// The computer's level and the person's mark.
    pub computer: Option<(Strength, Mark)>,
    /// Empty for the computer, and for a second player who gave none.
    pub names: PerMark<String>,
    /// Each [`LogEntry`] so far, from which the match is replayed.
    pub log: String,
    /// When it was last played, in seconds since 1970.
    pub seen: u32,
}

/// One thing that happened in the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogEntry {
    Move(Point),
    PlayAgain,
    FunTimes,
    Resign,
}

/// How the log writes what is not a move. A move is in the notation of links.
const SYMBOLS: [(char, LogEntry); 3] =
    [('+', LogEntry::PlayAgain), ('.', LogEntry::FunTimes), ('!', LogEntry::Resign)];

impl SavedMatch {
    pub fn new(settings: Settings, computer: Option<(Strength, Mark)>) -> SavedMatch {
        SavedMatch { settings: settings.with_clock(None), computer, ..SavedMatch::default() }
    }

    pub fn has_ended(&self) -> bool {
        self.entries().last() == Some(&LogEntry::FunTimes)
    }

    /// Reads the log, passing over whatever in it is no entry.
    fn entries(&self) -> Vec<LogEntry> {
        let (mut entries, mut rest) = (Vec::new(), self.log.chars());
        while let Some(next) = rest.clone().next() {
            entries.extend(match SYMBOLS.iter().find(|(symbol, _)| *symbol == next) {
                Some(&(_, entry)) => rest.next().map(|_| entry),
                None => Point::from_notation(self.settings.variant, &mut rest).map(LogEntry::Move),
            });
        }
        entries
    }

    /// The match as its log leaves it. An entry that the rules refuse is passed over.
    pub fn replay(&self) -> AnySeries {
        let mut series = AnySeries::with(self.settings).seating(&self.names.x, &self.names.o);
        for entry in self.entries() {
            self.apply(&mut series, entry);
        }
        series
    }

    /// Plays an entry in this match's `series`. Returns whether the rules allowed it.
    pub fn apply(&self, series: &mut AnySeries, entry: LogEntry) -> bool {
        let (game, mover) = (series.game_number(), series.to_move().unwrap_or(Mark::X));
        let person = self.computer.map_or(mover, |(_, you)| you);
        let (mark, action) = match entry {
            LogEntry::Move(point) => (mover, series.move_to(point)),
            // Where the computer is player 1, it always agrees.
            LogEntry::PlayAgain => (Mark::X, Action::PlayAgain { game }),
            LogEntry::FunTimes => (person, Action::FunTimes),
            LogEntry::Resign => (person, Action::Resign { game }),
        };
        series.act(mark, action) == Ok(Applied::Changed)
    }

    pub fn append(&mut self, entry: LogEntry) {
        match entry {
            LogEntry::Move(point) => self.log += &point.notation(self.settings.variant),
            _ => self.log.extend(SYMBOLS.iter().filter(|it| it.1 == entry).map(|it| it.0)),
        }
    }
}
