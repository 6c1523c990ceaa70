//! The player at the board of a match: what they choose, and what they are told as it goes on.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Reaction;
use tictactoe_core::rules::{MoveError, Point, Rules, Variant};
use tictactoe_core::series::Change;
use tictactoe_core::{Mark, Outcome, Reason};

use super::cursor::Cursor;
use super::narration;
use super::shown::{Role, ShownMatch};
use crate::model::effect::Tune;
use crate::model::event::BoardInput;
use crate::model::request::Request;
use crate::model::status::{BRIEF_NOTICE_TIME, Notice, Status};
use crate::model::storage::Preferences;
use crate::text::{self, Text};

const TIES_BEFORE_SUGGESTING: u32 = 3;

#[derive(Default)]
pub struct Play {
    pub cursor: Cursor,
    pub notice: Notice,
    /// The cell that a thumb has picked, and must touch again to play.
    pub aimed: Option<Point>,
    /// Who made the latest reaction, what it was, and until when it shows.
    pub reaction: Option<(Mark, Reaction, Millis)>,
    pub suggests_ultimate: bool,
    ties_in_a_row: u32,
    /// Whether the latest tap was on a cell too small for a thumb.
    are_cells_small: bool,
    /// The serial of the notice that warned of this move's clock.
    warning_serial: Option<u32>,
}

impl Play {
    pub fn status(&self, shown: &ShownMatch) -> Status {
        let suggestion = self.suggests_ultimate && shown.choices().rematch.is_some();
        let aside = narration::aside(shown).then(suggestion.then(text::suggest_ultimate));
        Status::new(
            narration::headline(shown),
            narration::forfeit(shown, shown.series.snapshot().current),
        )
        .with_aside(aside)
    }

    /// Takes in something done on the board. Returns the move that it makes, if any.
    pub fn handle(
        &mut self,
        input: BoardInput,
        shown: &ShownMatch,
        preferences: &Preferences,
    ) -> Option<Point> {
        let point = self.cursor.handle(input, shown.series.game())?;
        let was_aimed = self.aimed.take() == Some(point);
        self.are_cells_small = matches!(input, BoardInput::Touched(_));
        match (input, objection(shown, point)) {
            (BoardInput::ChosenAgain(_), Some(_)) => {}
            (_, Some(objection)) => self.notice.alert(objection),
            (_, None) if !was_aimed && self.confirms_moves(shown, preferences) => {
                self.aimed = Some(point);
                self.notice.say(text::tap_again());
            }
            (_, None) => return Some(point),
        }
        None
    }

    /// Whether the first tap only chooses a cell, and a second plays it.
    pub fn confirms_moves(&self, shown: &ShownMatch, preferences: &Preferences) -> bool {
        let is_ultimate = shown.series.game().variant().has_small_boards();
        is_ultimate && preferences.confirms_moves.unwrap_or(self.are_cells_small)
    }

    /// Starts afresh at the first sight of a match.
    pub fn arrive(&mut self, shown: &ShownMatch) {
        let snapshot = shown.series.snapshot();
        let known = [Some(snapshot.current), snapshot.previous]
            .into_iter()
            .flatten()
            .filter_map(|it| it.outcome());
        let known_ties = known.take_while(|&outcome| outcome == Outcome::Tie).count() as u32;
        let ties_in_a_row =
            if snapshot.wins.x == 0 && snapshot.wins.o == 0 { snapshot.ties } else { known_ties };
        *self = Play { ties_in_a_row, notice: std::mem::take(&mut self.notice), ..Play::default() };
        self.start_turn(shown);
        self.notice.say(narration::arrival(shown));
    }

    /// Tells the player what has changed. Returns the sound of the latest change that has one.
    pub fn follow(&mut self, shown: &ShownMatch, changes: &[Change]) -> Option<Tune> {
        let mut tune = None;
        for change in changes {
            tune = match change {
                Change::Began(_) => Some(Tune::Start),
                Change::Moved { point, position, .. } => {
                    let board =
                        position.ultimate().and_then(|game| game.small_outcome(point.board()));
                    Some(if matches!(board, Some(Outcome::Win(_))) {
                        Tune::Capture
                    } else {
                        Tune::Move
                    })
                }
                Change::Finished(played) => {
                    let is_tie = played.outcome() == Some(Outcome::Tie);
                    self.ties_in_a_row = if is_tie { self.ties_in_a_row + 1 } else { 0 };
                    shown.result().map(Tune::Result)
                }
                _ => continue,
            };
        }
        if tune.is_some() {
            self.start_turn(shown);
        }
        if let Some((seen, spoken)) = narration::describe_changes(shown, changes) {
            self.notice.say(seen);
            self.notice.spoken = spoken;
        }
        tune
    }

    /// Suggests ultimate after a run of classic ties. The request stores that it has, so that a
    /// browser sees it only once.
    pub fn consider_suggesting(
        &mut self,
        shown: &ShownMatch,
        preferences: &Preferences,
    ) -> Option<Request> {
        let is_due = self.ties_in_a_row >= TIES_BEFORE_SUGGESTING
            && shown.series.game().variant() == Variant::Classic
            && shown.choices().rematch.is_some()
            && !preferences.has_seen_ultimate_suggested;
        self.suggests_ultimate |= is_due;
        is_due.then(|| Request::choose(|it| it.has_seen_ultimate_suggested = true))
    }

    pub fn show_reaction(
        &mut self,
        shown: &ShownMatch,
        mark: Mark,
        reaction: Reaction,
        now: Millis,
    ) {
        self.reaction = Some((mark, reaction, now + BRIEF_NOTICE_TIME));
        self.notice.say_briefly(text::reacted(shown.name(mark), text::reaction(reaction)), now);
    }

    /// Lets time pass: a reaction fades, and a clock's warning is given once and then counts down.
    pub fn tick(&mut self, shown: &ShownMatch, now: Millis) -> Option<Tune> {
        self.reaction.take_if(|(.., until)| *until <= now);
        let Some(warning) = narration::time_warning(shown, now) else {
            if self.warning_serial.take() == Some(self.notice.serial) {
                self.notice.clear();
            }
            return None;
        };
        match self.warning_serial {
            None => {
                self.notice.say(warning);
                self.notice.is_alert = shown.you() == shown.series.to_move();
                self.warning_serial = Some(self.notice.serial);
                return self.notice.is_alert.then_some(Tune::Warning);
            }
            Some(serial) if serial == self.notice.serial && warning != self.notice.text => {
                self.notice.text = warning;
                self.notice.is_silent = true;
            }
            Some(_) => {}
        }
        None
    }

    pub fn deadline(&self, shown: &ShownMatch, now: Millis) -> Option<Millis> {
        let second = shown.move_ends().and_then(|ends| next_second(ends, now));
        second.into_iter().chain(self.reaction.map(|(.., until)| until)).min()
    }

    /// Forgets what belonged to the turn before.
    pub fn start_turn(&mut self, shown: &ShownMatch) {
        self.aimed = None;
        self.warning_serial = None;
        self.suggests_ultimate = false;
        if shown.mark_to_place().is_some() {
            self.cursor.go_to_playable_board(shown.series.game());
        }
    }
}

/// When a countdown to `ends` next shows another second.
pub fn next_second(ends: Millis, now: Millis) -> Option<Millis> {
    let left = ends.checked_sub(now + 1)?;
    Some(now + left % 1_000 + 1)
}

/// Why this page cannot play at a point now.
fn objection(shown: &ShownMatch, point: Point) -> Option<Text> {
    let illegal = match (shown.role, shown.series.to_move()) {
        (Role::Watcher, _) => return Some(text::refusal(&Reason::NotSeated.into())),
        _ if shown.pending().is_some() => return Some(text::refusal(&Reason::StillSending.into())),
        (_, None) => MoveError::GameOver,
        _ if shown.mark_to_place().is_none() => MoveError::NotYourTurn,
        _ => shown.series.game().check(point).err()?,
    };
    Some(narration::why_illegal(illegal))
}
