//! Takes the result of a commit into memory, and announces it.

use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::Rules;
use tictactoe_core::series::AnySeries;

use super::announcement::Announcement;
use super::messages::Probe;
use super::outgoing::{Outgoing, Recipients};
use super::parts::{Lobby, Rooms, Tournaments};
use crate::metrics::Metrics;
use crate::store::{RoomRecord, Saved, Step, StoreError};

pub struct Publisher<'a> {
    pub rooms: &'a mut Rooms,
    pub tournaments: &'a mut Tournaments,
    pub lobby: &'a mut Lobby,
    pub outgoing: &'a mut Outgoing,
    pub metrics: &'a Metrics,
    pub now: Millis,
}

impl Publisher<'_> {
    /// Applies one step of a transaction that was committed.
    pub fn publish(&mut self, step: Step<Announcement>) {
        match step {
            Step::Room(record) => self.install_room(record),
            Step::Tournament(record) => {
                tracing::debug!(code = %record.tournament.schedule().code, "created a tournament");
                self.tournaments.install(*record, self.now);
            }
            Step::Update(code, update) => {
                if let Some(live) = self.tournaments.get_mut(code) {
                    live.apply(update, self.now);
                }
            }
            Step::Announcement(announcement) => self.announce(announcement),
        }
    }

    /// Tells whoever awaited an announcement that its transaction failed. That must not cost anybody a
    /// game, so the clock of a room that could not change starts again.
    pub fn report_failure(&mut self, announcement: Announcement, error: StoreError) {
        if let Announcement::Changed { asker: Some(asker), .. }
        | Announcement::Unchanged { asker, .. }
        | Announcement::Refused { asker, .. } = announcement
        {
            self.outgoing.refuse(asker, error.into());
        }
        if let Announcement::Changed { room, .. } = announcement
            && self.rooms.restart_clock(room, self.now)
        {
            self.announce(Announcement::Changed { room, asker: None });
        }
    }

    fn install_room(&mut self, record: Box<Saved<RoomRecord>>) {
        let code = record.room.code();
        match self.rooms.get(code) {
            Some(before) => count(self.metrics, before.room().series(), record.room.series()),
            None => tracing::debug!(%code, "created a room"),
        }
        self.tournaments.note_game(&record);
        let was_ticking = self.rooms.clocks.ms_left(code, self.now).is_some();
        let is_in_tournament = record.origin.is_some();
        self.rooms.install(record);
        let has_clock_started = self.rooms.restart_clock(code, self.now) && !was_ticking;
        if !is_in_tournament {
            self.probe_players(code, has_clock_started);
        }
    }

    /// Has a stall noticed soon where it could cost somebody: at the start of a game with a clock,
    /// and in a quick match until the player has moved.
    fn probe_players(&mut self, code: RoomCode, has_clock_started: bool) {
        let Some(live) = self.rooms.get(code) else { return };
        let series = live.room().series();
        let is_early = series.game_number() == 1 && series.game().turn() <= 2;
        for player in live.attendees().iter().filter(|attendee| attendee.seat.is_some()) {
            if has_clock_started {
                self.outgoing.probe(player.id, Probe::Once);
            } else if is_early && !live.awaits_sign_of_life(player.seat) {
                self.outgoing.probe(player.id, Probe::Off);
            }
        }
    }

    fn announce(&mut self, announcement: Announcement) {
        let (room, to) = match announcement {
            Announcement::Changed { room, asker } => (room, Recipients::Everyone { asker }),
            Announcement::Unchanged { room, asker } => (room, Recipients::Asker(asker)),
            Announcement::Refused { asker, refusal } => {
                return self.outgoing.refuse(asker, refusal);
            }
            Announcement::Started(room) => return self.stop_waiting(room),
        };
        self.outgoing.send_state(self.rooms, room, to, self.now);
    }

    fn stop_waiting(&mut self, code: RoomCode) {
        let Some(live) = self.rooms.get(code) else { return };
        live.tokens().for_each(|token| self.lobby.remove(token));
        tracing::debug!(%code, "started a match");
    }
}

fn count(metrics: &Metrics, before: &AnySeries, after: &AnySeries) {
    if after.game().turn() > before.game().turn() {
        metrics.moves.inc();
    }
    if before.outcome().is_none() && after.outcome().is_some() {
        metrics.game_finished(after.game().variant());
    }
}
