//! Takes the result of a commit into memory, and announces it.

use tictactoe_core::connection::Millis;
use tictactoe_core::rules::Rules;
use tictactoe_core::series::Series;
use tictactoe_core::{ErrorCode, Refusal, RoomCode};

use super::announcement::{Announcement, Transaction};
use super::handlers::{Presence, play};
use super::messages::{CloseReason, ConnectionId, Probe};
use super::outgoing::{Outgoing, Recipients};
use super::parts::{Connections, Lobby, Location, Rooms, Tournaments};
use crate::metrics::Metrics;
use crate::store::{RoomRecord, Saved, Step, Store, StoreError, UnixMillis};

pub struct Publisher<'a> {
    pub store: &'a Store,
    pub connections: &'a mut Connections,
    pub rooms: &'a mut Rooms,
    pub tournaments: &'a mut Tournaments,
    pub lobby: &'a mut Lobby,
    pub outgoing: &'a mut Outgoing,
    pub metrics: &'a Metrics,
    pub next_transaction: &'a mut Transaction,
    /// The time before the flush, which is what a tournament's saved clock shows.
    pub decided_at: Millis,
    /// The time after it, from which a player's clock runs.
    pub now: Millis,
}

impl Publisher<'_> {
    /// Applies one step of a transaction that was committed.
    pub fn publish(&mut self, step: Step<Announcement>) {
        match step {
            Step::Room(record) => self.install_room(record),
            Step::Tournament(record) => {
                tracing::debug!(code = %record.tournament.schedule().code, "created a tournament");
                self.tournaments.install(*record, self.decided_at);
            }
            Step::Update(code, update) => {
                if let Some(live) = self.tournaments.get_mut(code) {
                    live.apply(update, self.decided_at);
                }
            }
            Step::Renewal(code, expires) => self.note_renewal(code, &expires),
            Step::TimeLeft(..) => {}
            Step::Deletion(code) => self.presence().close_tournament(*code),
            Step::Announcement(announcement) => self.announce(announcement),
        }
    }

    /// Tells the asker, if any, that their transaction failed. A room that could not change has its
    /// clock restarted, so that the failure costs nobody a game.
    pub fn report_failure(&mut self, announcement: &Announcement, error: StoreError) {
        if let Some(asker) = announcement.asker() {
            self.outgoing.refuse(asker, error.into());
        }
        if let Announcement::Changed { room, .. } = *announcement
            && self.rooms.restart_clock(room, self.now)
        {
            self.send_state(room, Recipients::Everyone { asker: None });
        }
    }

    fn install_room(&mut self, record: Box<Saved<RoomRecord>>) {
        let code = record.room.code();
        match self.rooms.get(code) {
            Some(before) => {
                count_move_and_result(self.metrics, before.room().series(), record.room.series())
            }
            None => tracing::debug!(%code, "created a room"),
        }
        self.tournaments.note_game(&record);
        let was_clock_running = self.rooms.clocks.ms_left(code, self.now).is_some();
        let is_in_tournament = record.origin.is_some();
        // A change that leaves the turn as it was, such as a new name, leaves its clock alone too.
        let turn_before = self.rooms.get(code).and_then(|live| live.record()?.timed_turn());
        let goes_on = was_clock_running && turn_before == record.timed_turn();
        self.rooms.install(record);
        let is_clock_running = goes_on || self.rooms.restart_clock(code, self.now);
        let has_clock_started = is_clock_running && !was_clock_running;
        if !is_in_tournament {
            self.probe_players(code, has_clock_started);
        }
    }

    /// Probes the players when a clock starts, so that a dead link does not lose on time. Otherwise
    /// ends the probing that a quick match begins with, for each player who has moved.
    fn probe_players(&mut self, code: RoomCode, has_clock_started: bool) {
        let Some(live) = self.rooms.get(code) else { return };
        let series = live.room().series();
        let is_start_of_match = series.game_number() == 1 && series.game().turn() <= 2;
        for player in live.attendees().iter().filter(|attendee| attendee.seat.is_some()) {
            if has_clock_started {
                self.outgoing.probe(player.id, Probe::Once);
            } else if is_start_of_match && !live.awaits_first_move(player.seat) {
                self.outgoing.probe(player.id, Probe::Off);
            }
        }
    }

    fn note_renewal(&mut self, code: RoomCode, expires: &Saved<UnixMillis>) {
        if let Some(live) = self.rooms.get_mut(code) {
            live.note_renewal(expires);
        } else if let Some(live) = self.tournaments.get_mut(code) {
            live.note_renewal(expires);
        }
    }

    fn announce(&mut self, announcement: Announcement) {
        match announcement {
            Announcement::Changed { room, asker } => {
                self.send_state(room, Recipients::Everyone { asker });
            }
            Announcement::Unchanged { room, asker } => {
                self.send_state(room, Recipients::Asker(asker))
            }
            Announcement::Refused { asker, refusal } => self.refuse(asker, refusal),
            Announcement::Started(room) => self.stop_waiting(room),
            Announcement::Entered { asker, location } => self.enter(asker, location),
            Announcement::OrderDone { asker, tournament, role } => {
                self.presence().tournament_messages().answer(tournament, asker, role);
            }
            Announcement::Ticked { tournament, waiting, limit } => {
                if let Some(live) = self.tournaments.get_mut(tournament) {
                    live.note_tick(*waiting, limit, self.decided_at);
                }
            }
        }
    }

    /// Sends a refusal. A full relay also closes the connection, unless that is playing already.
    fn refuse(&mut self, id: ConnectionId, refusal: Refusal) {
        let is_in_room =
            self.connections.get(id).is_some_and(|connection| connection.room.is_some());
        let must_close = refusal.code == ErrorCode::RelayFull && !is_in_room;
        self.outgoing.refuse(id, refusal);
        if must_close {
            self.outgoing.close(id, CloseReason::RelayFull);
        }
    }

    /// Puts a connection at a location, unless it has closed since it asked.
    fn enter(&mut self, id: ConnectionId, location: Location) {
        if self.connections.get(id).is_some() {
            self.presence().enter(id, location);
        }
        if let Some(connection) = self.connections.get(id) {
            play::start_or_hold_clock(
                self.store,
                self.rooms,
                self.next_transaction,
                connection,
                self.now,
            );
        }
    }

    fn send_state(&mut self, code: RoomCode, to: Recipients) {
        self.outgoing.send_state(self.rooms, code, to, self.now);
    }

    fn presence(&mut self) -> Presence<'_> {
        let Publisher { store, connections, rooms, tournaments, lobby, outgoing, .. } = self;
        Presence { store, connections, rooms, tournaments, lobby, outgoing, now: self.now }
    }

    fn stop_waiting(&mut self, code: RoomCode) {
        let Some(live) = self.rooms.get(code) else { return };
        for token in live.tokens() {
            self.lobby.remove(token);
        }
        tracing::debug!(%code, "started a match");
    }
}

fn count_move_and_result(metrics: &Metrics, before: &Series, after: &Series) {
    if after.game().turn() > before.game().turn() {
        metrics.moves.inc();
    }
    if before.outcome().is_none() && after.outcome().is_some() {
        metrics.game_finished(after.game().variant());
    }
}
