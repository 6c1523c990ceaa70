//! A tournament in memory, with its clock and whoever is connected to it.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Stage;
use tictactoe_core::tournament::{Due, EntrantId, Schedule, Tournament, Update, Waiting};
use tictactoe_core::{Fingerprint, Reason};

use super::audience::Audience;
use super::connections::{Connections, Role};
use crate::address::Address;
use crate::store::{RoomRecord, Saved, TournamentRecord, UnixMillis};

/// How often the time used is saved, and so the most of it that a crash can forget.
const SAVE_TIME_EVERY: Millis = 1_000;
/// How long a hold-up outlasts its limit, so that a limit which lets a game through now and then
/// is reported only once.
const HOLD_UP_LASTS: Millis = 5_000;

/// A limit that keeps games from starting.
#[derive(Clone, Copy)]
struct HoldUp {
    limit: Reason,
    last_hit: Millis,
}

pub struct LiveTournament {
    tournament: Tournament,
    expires: UnixMillis,
    /// When the schedule was saved or loaded.
    saved_at: Millis,
    waiting: Waiting,
    hold_up: Option<HoldUp>,
    pub audience: Audience,
}

impl LiveTournament {
    pub fn new(record: Saved<TournamentRecord>, now: Millis) -> LiveTournament {
        let TournamentRecord { tournament, expires } = record.into_inner();
        LiveTournament {
            tournament,
            expires,
            saved_at: now,
            waiting: Waiting::default(),
            hold_up: None,
            audience: Audience::default(),
        }
    }

    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    pub fn expires(&self) -> UnixMillis {
        self.expires
    }

    pub fn note_renewal(&mut self, expires: &Saved<UnixMillis>) {
        self.expires = self.expires.max(**expires);
    }

    /// Returns the schedule, with the time that has passed since it was stored.
    pub fn schedule(&self, now: Millis) -> Schedule {
        self.tournament.schedule().after(now.saturating_sub(self.saved_at))
    }

    pub fn should_save_time(&self, now: Millis) -> bool {
        now >= self.saved_at + SAVE_TIME_EVERY && self.schedule(now) != self.tournament.schedule()
    }

    /// Gives back the time since the last save, and starts every wait afresh. While nothing can be
    /// saved, nobody can move or say that they are ready.
    pub fn give_back_time(&mut self, now: Millis) {
        self.saved_at = now;
        self.waiting = Waiting::default();
        self.audience.note_standings_change();
    }

    pub fn is_running(&self) -> bool {
        self.tournament.schedule().stage == Stage::Running
    }

    pub fn apply(&mut self, update: Saved<Update>, now: Millis) {
        let is_only_time_passing = *update == Update::Schedule(self.schedule(now));
        match &*update {
            Update::Schedule(_) => self.saved_at = now,
            Update::Entrant(entrant) => self.waiting.forget(entrant.id),
            Update::Keep(_) | Update::Heat(_) | Update::GameBegun(_) | Update::GameEnded(_) => {}
        }
        if !is_only_time_passing {
            self.audience.note_standings_change();
        }
        self.tournament.apply(update.into_inner());
    }

    /// Takes note of a change in one of its games.
    pub fn note_game(&mut self, game: &Saved<RoomRecord>) {
        if let Some(result) = game.result() {
            self.tournament.apply(result);
            self.audience.note_standings_change();
        } else {
            self.audience.note_wall_change();
        }
    }

    pub fn role_of(&self, token: Fingerprint) -> Option<Role> {
        let host = (self.tournament.schedule().host == token).then_some(Role::Host);
        host.or_else(|| self.tournament.roster().holder_of(token).map(Role::Entrant))
    }

    /// Returns where an entrant is connected from, if they are.
    pub fn address_of(&self, id: EntrantId, connections: &Connections) -> Option<Address> {
        address_of(&self.audience, id, connections)
    }

    /// Returns what is due now, and who is waiting once that is done. An entrant whose address
    /// `may_play` refuses counts as absent.
    pub fn due(
        &self,
        connections: &Connections,
        may_play: impl Fn(Address) -> bool,
        now: Millis,
    ) -> (Due, Waiting) {
        let ms_left = self.schedule(now).ms_left();
        let is_present = |id| address_of(&self.audience, id, connections).is_some_and(&may_play);
        let mut waiting = self.waiting.clone();
        (self.tournament.due(&mut waiting, is_present, ms_left, now), waiting)
    }

    pub fn held_by(&self) -> Option<Reason> {
        if self.is_running() { self.hold_up.map(|hold_up| hold_up.limit) } else { None }
    }

    /// Notes what a tick found: who is waiting, and which limit keeps games from starting, if any.
    pub fn note_tick(&mut self, waiting: Waiting, limit: Option<Reason>, now: Millis) {
        self.waiting = waiting;
        let before = self.held_by();
        if let Some(limit) = limit {
            self.hold_up = Some(HoldUp { limit, last_hit: now });
        } else if self.hold_up.is_some_and(|hold_up| now >= hold_up.last_hit + HOLD_UP_LASTS) {
            self.hold_up = None;
        }
        if self.held_by() != before {
            self.audience.note_standings_change();
            if let Some(reason) = self.held_by() {
                let code = self.tournament.schedule().code;
                tracing::warn!(%code, cause = %reason, "a tournament cannot start games");
            }
        }
    }

    /// Whether it has anything to do as time passes. A Swiss that everybody has left is not busy,
    /// so that it can expire.
    pub fn is_busy(&self) -> bool {
        let schedule = self.tournament.schedule();
        let can_advance = !schedule.format.is_swiss() || !self.audience.is_empty();
        (schedule.is_in_play() && can_advance) || self.audience.owes_updates()
    }
}

fn address_of(audience: &Audience, id: EntrantId, connections: &Connections) -> Option<Address> {
    let ids = audience.connections_of(Role::Entrant(id));
    let mut open = ids.iter().filter_map(|&id| connections.get(id));
    open.find(|connection| !connection.is_stalled).map(|connection| connection.address)
}
