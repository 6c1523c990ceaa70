//! What is stored, as the hub sees it.

use std::ops::Deref;

use tictactoe_core::rules::Rules;
use tictactoe_core::series::{Action, Clock, Room, Series};
use tictactoe_core::tournament::{GameNote, Pair, Progress, Tournament, Update};
use tictactoe_core::{Applied, Mark, PerMark, Refusal, RoomCode};

/// Milliseconds since 1970.
pub type UnixMillis = i64;

/// Until when something that is active now is kept.
#[derive(Clone, Copy)]
pub struct Expiries {
    pub now: UnixMillis,
    pub usual: UnixMillis,
    /// For a tournament with a round that has finished.
    pub club: UnixMillis,
}

/// A room whose clock is running.
pub struct Ticking {
    pub room: RoomCode,
    pub ms_left: u32,
    pub is_game_clock: bool,
}

/// A value that is in the database. Only a commit or a read hands one out, and outside the store
/// it can be neither made nor changed.
pub struct Saved<T>(pub(super) T);

impl<T> Saved<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone)]
pub struct RoomRecord {
    pub room: Room,
    /// The room of the match that both players offered.
    pub next: Option<RoomCode>,
    pub origin: Option<Origin>,
    /// Whether the game's clock waits: for both players to be present, or in a tournament for its
    /// host to end a pause.
    pub is_clock_held: bool,
    /// What each side has for its next move, as of the last change to the room.
    pub ms_left: PerMark<u32>,
    /// When its latest result was saved, in seconds since 1970.
    pub result_date: Option<u32>,
    /// How many results it had when it was last saved.
    pub(super) results_saved: u32,
    pub expires: UnixMillis,
    /// Its row id, which spares a move the search by code. Without one, the whole room is written.
    pub(super) row: Option<i64>,
}

/// The tournament that a room is a game of.
#[derive(Clone, Copy)]
pub struct Origin {
    pub tournament: RoomCode,
    pub round: u32,
    pub pair: Pair,
}

pub struct TournamentRecord {
    pub tournament: Tournament,
    pub expires: UnixMillis,
}

impl RoomRecord {
    /// Makes a record that gets its expiry when it is committed. `present` is who is in the room.
    pub fn new(room: Room, present: PerMark<bool>) -> RoomRecord {
        let is_clock_held = room.series().clock_must_wait(present);
        let ms_left = whole_time(room.series());
        RoomRecord {
            room,
            is_clock_held,
            ms_left,
            next: None,
            origin: None,
            result_date: None,
            results_saved: 0,
            expires: 0,
            row: None,
        }
    }

    /// Applies a player's action, and what that does to their time.
    pub fn act(&mut self, seat: Mark, action: Action) -> Result<Applied, Refusal> {
        let game_before = self.room.series().game_number();
        let applied = self.room.series_mut().act(seat, action)?;
        let series = self.room.series();
        if series.game_number() != game_before {
            self.ms_left = whole_time(series);
        } else if let (Applied::Changed, Action::Move { .. }, Some(clock)) =
            (applied, action, series.settings().clock)
        {
            self.ms_left[seat] = clock.after_move(self.ms_left[seat]);
        }
        Ok(applied)
    }

    /// The turn whose time is running, if any is: its game's number and its own, and whose it is.
    pub fn timed_turn(&self) -> Option<((u32, usize), Mark)> {
        let series = self.room.series();
        let turn = (series.game_number(), series.game().turn());
        (series.has_clock_to_run() && !self.is_clock_held).then_some((turn, series.to_move()?))
    }

    /// Whether its clock is for the whole game, so that the time used is worth keeping.
    pub fn has_game_clock(&self) -> bool {
        self.room.series().settings().clock.and_then(Clock::for_game).is_some()
    }

    /// Whether its clock is held until both players are present.
    pub fn waits_for_players(&self) -> bool {
        self.is_clock_held && self.origin.is_none()
    }

    /// Returns the update that gives its tournament this game's result, if it has both.
    pub fn result(&self) -> Option<Update> {
        let progress = Progress::of(self.room.series());
        let game = GameNote { room: self.room.code(), pair: self.origin?.pair, progress };
        (progress != Progress::UnderWay).then_some(Update::GameEnded(game))
    }

    /// Makes the record of a tournament's game, which expires only with its tournament.
    pub fn tournament_game(room: Room, origin: Origin) -> RoomRecord {
        RoomRecord {
            origin: Some(origin),
            expires: UnixMillis::MAX,
            ..RoomRecord::new(room, PerMark::default())
        }
    }
}

pub(super) fn count_results(series: &Series) -> u32 {
    series.game_number().saturating_sub(series.outcome().is_none().into())
}

/// What each side has as a game begins.
pub(super) fn whole_time(series: &Series) -> PerMark<u32> {
    PerMark::from_fn(|_| series.settings().clock.map_or(0, Clock::first_ms))
}

impl Saved<RoomRecord> {
    pub fn note_renewal(&mut self, expires: &Saved<UnixMillis>) {
        self.0.expires = self.0.expires.max(expires.0);
    }
}
