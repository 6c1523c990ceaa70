//! A tournament in memory, with its clock and whoever is connected to it.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Stage;
use tictactoe_core::tournament::{
    Due, Entrant, EntrantId, GameNote, Intent, Progress, Schedule, Tournament, Update, Waiting,
};
use tictactoe_core::{Fingerprint, Reason};

use super::audience::Audience;
use super::connections::{Connections, Role};
use crate::address::Address;
use crate::store::{RoomRecord, Saved, TournamentRecord, UnixMillis};

/// How often the time used is saved, and so the most of it that a crash can forget.
const SAVE_TIME_EVERY: Millis = 1_000;
/// A limit that lets a game through now and then counts as one hold-up, until it has eased this long.
const HOLD_UP_LASTS: Millis = 5_000;

pub struct LiveTournament {
    tournament: Tournament,
    expires: UnixMillis,
    /// When the schedule was saved or loaded.
    saved_at: Millis,
    waiting: Waiting,
    /// The limit that keeps games from starting, and when it last did.
    held_by: Option<(Reason, Millis)>,
    pub audience: Audience,
}

impl LiveTournament {
    pub fn new(record: Saved<TournamentRecord>, now: Millis) -> LiveTournament {
        let TournamentRecord { tournament, expires } = record.into_inner();
        let (waiting, audience) = Default::default();
        LiveTournament { tournament, expires, saved_at: now, waiting, held_by: None, audience }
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
    pub fn stand_still(&mut self, now: Millis) {
        (self.saved_at, self.waiting) = (now, Waiting::default());
        self.audience.note_standings_change();
    }

    pub fn is_running(&self) -> bool {
        self.tournament.schedule().stage == Stage::Running
    }

    pub fn apply(&mut self, update: Saved<Update>, now: Millis) {
        let is_only_time = *update == Update::Schedule(self.schedule(now));
        match &*update {
            Update::Schedule(_) => self.saved_at = now,
            Update::Entrant(entrant) => self.waiting.forget(entrant.id),
            Update::Heat(_) | Update::GameBegun(_) | Update::GameEnded(_) => {}
        }
        if !is_only_time {
            self.audience.note_standings_change();
        }
        self.tournament.apply(update.into_inner());
    }

    /// Takes note of a change in one of its games.
    pub fn note_game(&mut self, game: &Saved<RoomRecord>) {
        let Some(origin) = game.origin else { return };
        let (room, progress) = (game.room.code(), Progress::of(game.room.series()));
        if progress == Progress::UnderWay {
            self.audience.note_wall_change();
        } else {
            self.tournament.apply(Update::GameEnded(GameNote {
                room,
                pair: origin.pair,
                progress,
            }));
            self.audience.note_standings_change();
        }
    }

    pub fn role_of(&self, token: Fingerprint) -> Option<Role> {
        let host = (self.tournament.schedule().host == token).then_some(Role::Host);
        host.or_else(|| self.tournament.roster().holder_of(token).map(Role::Entrant))
    }

    /// Returns an entrant, unless they have been removed.
    pub fn remaining_entrant(&self, id: EntrantId) -> Result<&Entrant, Reason> {
        let entrant = self.tournament.roster().get(id);
        entrant.filter(|it| it.intent != Intent::Removed).ok_or(Reason::Removed)
    }

    /// Returns where an entrant is connected from, if they are.
    pub fn address_of(&self, id: EntrantId, connections: &Connections) -> Option<Address> {
        address_of(&self.audience, id, connections)
    }

    /// Returns what is due now. An entrant whose address `may_play` refuses counts as absent.
    pub fn due(
        &mut self,
        connections: &Connections,
        may_play: impl Fn(Address) -> bool,
        now: Millis,
    ) -> Due {
        let ms_left = self.schedule(now).ms_left();
        let is_present = |id| address_of(&self.audience, id, connections).is_some_and(&may_play);
        self.tournament.due(&mut self.waiting, is_present, ms_left, now)
    }

    pub fn held_by(&self) -> Option<Reason> {
        self.held_by.map(|(reason, _)| reason).filter(|_| self.is_running())
    }

    /// Notes which limit keeps games from starting now, if any, and reports a change.
    pub fn hold_up(&mut self, limit: Option<Reason>, now: Millis) {
        let before = self.held_by();
        self.held_by.take_if(|(_, at)| now >= *at + HOLD_UP_LASTS);
        self.held_by = limit.map(|reason| (reason, now)).or(self.held_by);
        if self.held_by() != before {
            self.audience.note_standings_change();
            if let Some(reason) = self.held_by() {
                let code = self.tournament.schedule().code;
                tracing::warn!(%code, cause = reason.message(), "a tournament cannot start games");
            }
        }
    }

    /// Whether it has anything to do as time passes. A Swiss that everybody has left has not, and
    /// so can expire.
    pub fn is_busy(&self) -> bool {
        let schedule = self.tournament.schedule();
        let can_advance = schedule.games_each.is_none() || !self.audience.is_empty();
        (schedule.is_in_play() && can_advance) || self.audience.owes_updates()
    }
}

fn address_of(audience: &Audience, id: EntrantId, connections: &Connections) -> Option<Address> {
    let open =
        audience.connections_of(Role::Entrant(id)).iter().filter_map(|&it| connections.get(it));
    open.filter(|connection| !connection.is_stalled).map(|connection| connection.address).next()
}
