//! A tournament in memory, with its clock and whoever is connected to it.

use std::collections::BTreeMap;

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{EntrantStatus, Stage};
use tictactoe_core::tournament::{
    Candidate, Entrant, EntrantId, GameNote, Intent, Progress, Schedule, Tournament, Update,
};
use tictactoe_core::{Fingerprint, Reason};

use super::audience::Audience;
use super::connections::{Connections, Role};
use crate::store::{RoomRecord, Saved, TournamentRecord, UnixMillis};

/// How often the time used is saved, and so the most of it that a crash can forget.
const SAVE_TIME_EVERY: Millis = 1_000;

pub struct LiveTournament {
    tournament: Tournament,
    expires: UnixMillis,
    /// When the schedule was saved or loaded.
    saved_at: Millis,
    /// When each entrant who could be paired became free.
    free_since: BTreeMap<EntrantId, Millis>,
    pub audience: Audience,
}

impl LiveTournament {
    pub fn new(record: Saved<TournamentRecord>, now: Millis) -> LiveTournament {
        let TournamentRecord { tournament, expires } = record.into_inner();
        let (free_since, audience) = Default::default();
        LiveTournament { tournament, expires, saved_at: now, free_since, audience }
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

    pub fn is_running(&self) -> bool {
        self.tournament.schedule().stage == Stage::Running
    }

    pub fn apply(&mut self, update: Saved<Update>, now: Millis) {
        match &*update {
            Update::Schedule(schedule) => {
                if *schedule != self.schedule(now) {
                    self.audience.note_standings_change();
                }
                self.saved_at = now;
            }
            Update::Entrant(entrant) => {
                self.free_since.remove(&entrant.id);
                self.audience.note_standings_change();
            }
        }
        self.tournament.apply(update.into_inner());
    }

    /// Takes note of a change in one of its games.
    pub fn note_game(&mut self, game: &Saved<RoomRecord>) {
        let round = self.tournament.schedule().round;
        let Some(origin) = game.origin.filter(|origin| origin.round == round) else { return };
        let (room, progress) = (game.room.code(), Progress::of(game.room.series()));
        let began_or_ended =
            self.tournament.note_game(GameNote { room, pair: origin.pair, progress });
        if began_or_ended {
            self.audience.note_standings_change()
        } else {
            self.audience.note_wall_change()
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

    pub fn is_connected(&self, id: EntrantId, connections: &Connections) -> bool {
        self.audience.connections_of(Role::Entrant(id)).iter().any(|&id| connections.is_alive(id))
    }

    /// Returns the entrants who could be paired now.
    pub fn candidates(&mut self, connections: &Connections, now: Millis) -> Vec<Candidate> {
        let is_free = |entrant: &&Entrant| {
            self.tournament.status(entrant) == EntrantStatus::Waiting
                && self.is_connected(entrant.id, connections)
        };
        let since = |id| (id, self.free_since.get(&id).copied().unwrap_or(now));
        let free = self.tournament.roster().remaining().filter(is_free);
        self.free_since = free.map(|entrant| since(entrant.id)).collect();
        self.free_since.iter().map(|(&id, since)| Candidate { id, waited: now - since }).collect()
    }

    /// Whether it has anything to do as time passes.
    pub fn is_busy(&self) -> bool {
        self.is_running() || self.audience.owes_updates()
    }
}
