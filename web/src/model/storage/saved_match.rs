//! A match on this device, as it is stored.

use engine::Strength;
use serde::{Deserialize, Serialize};
use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::series::{Action, Series, Settings};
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
    /// Who opens the first game, if not as usual.
    pub opener: Option<Mark>,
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
    /// Undoes a person's latest move or resignation, and the computer's answer.
    TakeBack,
    /// A hint, or any other help that leaves the board as it is.
    Help,
}

/// A match as its log leaves it.
pub struct Replay {
    pub series: Series,
    /// The match before each of a person's moves in the current game.
    earlier: Vec<Series>,
    /// Whether the current game has had help.
    pub is_helped: bool,
}

impl Replay {
    pub fn may_take_back(&self) -> bool {
        !self.earlier.is_empty()
    }
}

/// How the log writes what is not a move. A move is in the notation of links.
const SYMBOLS: [(char, LogEntry); 5] = [
    ('+', LogEntry::PlayAgain),
    ('.', LogEntry::FunTimes),
    ('!', LogEntry::Resign),
    ('<', LogEntry::TakeBack),
    ('?', LogEntry::Help),
];

impl SavedMatch {
    pub fn new(settings: Settings, computer: Option<(Strength, Mark)>) -> SavedMatch {
        SavedMatch { settings: settings.with_clock(None), computer, ..SavedMatch::default() }
    }

    /// A match against the computer whose first game has got this far, which counts as help.
    pub fn from_position(game: &AnyGame, computer: (Strength, Mark)) -> SavedMatch {
        let mut saved = SavedMatch::new(Settings::usual(game.variant()), Some(computer));
        saved.opener = Some(game.mover(0));
        let help = (game.turn() > 0).then_some(LogEntry::Help);
        game.moves().map(LogEntry::Move).chain(help).for_each(|entry| saved.append(entry));
        saved
    }

    /// The moves that it was begun from, while its first game is one from a review.
    pub(super) fn borrowed_moves(&self) -> Option<&str> {
        let is_first_game = self.opener.is_some() && !self.entries().contains(&LogEntry::PlayAgain);
        if is_first_game { self.log.split_once('?').map(|(moves, _)| moves) } else { None }
    }

    pub fn has_ended(&self) -> bool {
        self.entries().last() == Some(&LogEntry::FunTimes)
    }

    /// Reads the log, passing over whatever in it is no entry.
    fn entries(&self) -> Vec<LogEntry> {
        let mut entries = Vec::new();
        let mut rest = self.log.chars();
        while let Some(next) = rest.clone().next() {
            entries.extend(match SYMBOLS.iter().find(|(symbol, _)| *symbol == next) {
                Some(&(_, entry)) => rest.next().map(|_| entry),
                None => Point::from_notation(self.settings.variant, &mut rest).map(LogEntry::Move),
            });
        }
        entries
    }

    /// Plays the log. An entry that the rules refuse is passed over.
    pub fn replay(&self) -> Replay {
        let usual = Series::new(self.settings).seating(&self.names.x, &self.names.o);
        let mut snapshot = usual.snapshot().clone();
        snapshot.current.game = snapshot.current.game.restarted(self.opener.unwrap_or(Mark::X));
        let series = Series::restore(snapshot).unwrap_or(usual);
        let mut replay = Replay { series, earlier: Vec::new(), is_helped: false };
        for entry in self.entries() {
            self.apply(&mut replay, entry);
        }
        replay
    }

    /// Plays an entry in this match's `replay`. Returns whether the rules allowed it.
    pub fn apply(&self, replay: &mut Replay, entry: LogEntry) -> bool {
        let before = replay.series.clone();
        let game = before.game_number();
        let mover = before.to_move().unwrap_or(Mark::X);
        let person = self.computer.map_or(mover, |(_, you)| you);
        let (mark, action) = match entry {
            LogEntry::Move(point) => (mover, before.move_to(point)),
            // Where the computer is player 1, it always agrees.
            LogEntry::PlayAgain => (Mark::X, Action::PlayAgain { game }),
            LogEntry::FunTimes => (person, Action::FunTimes),
            LogEntry::Resign => (person, Action::Resign { game }),
            LogEntry::TakeBack => {
                let Some(earlier) = replay.earlier.pop() else { return false };
                replay.series = earlier;
                replay.is_helped = true;
                return true;
            }
            LogEntry::Help => {
                replay.is_helped = true;
                return true;
            }
        };
        let is_allowed = replay.series.act(mark, action) == Ok(Applied::Changed);
        match entry {
            _ if !is_allowed => {}
            LogEntry::PlayAgain => {
                replay.earlier.clear();
                replay.is_helped = false;
            }
            LogEntry::FunTimes => replay.earlier.clear(),
            _ if mark == person => replay.earlier.push(before),
            _ => {}
        }
        is_allowed
    }

    pub fn append(&mut self, entry: LogEntry) {
        match entry {
            LogEntry::Move(point) => self.log += &point.notation(self.settings.variant),
            _ => {
                let found = SYMBOLS.iter().find(|(_, other)| *other == entry);
                self.log.extend(found.map(|&(symbol, _)| symbol));
            }
        }
    }
}
