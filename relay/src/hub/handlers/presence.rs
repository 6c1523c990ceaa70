//! Connections entering and leaving rooms, tournaments and the lobby.

use tictactoe_core::connection::Millis;
use tictactoe_core::tournament::GameNote;
use tictactoe_core::{Mark, Reason, RoomCode};

use crate::hub::messages::{CloseReason, ConnectionId, Probe};
use crate::hub::outgoing::{Outgoing, Recipients, TournamentMessages};
use crate::hub::parts::{
    Attendee, Connection, Connections, LiveRoom, Lobby, Location, Role, Rooms, Tournaments,
};
use crate::store::Store;

pub struct Presence<'a> {
    pub store: &'a Store,
    pub connections: &'a mut Connections,
    pub rooms: &'a mut Rooms,
    pub tournaments: &'a mut Tournaments,
    pub lobby: &'a mut Lobby,
    pub outgoing: &'a mut Outgoing,
    pub now: Millis,
}

impl Presence<'_> {
    /// Puts a connection at a location, and answers its opening.
    pub fn enter(&mut self, id: ConnectionId, location: Location) {
        if location != Location::Lobby {
            self.lobby.unfollow(id);
        }
        match location {
            Location::Room(code, seat) => self.enter_room(id, code, seat, Some(id)),
            Location::Tournament(code, role) => self.enter_tournament(id, code, role),
            Location::Lobby => self.outgoing.send_lobby(self.lobby, id),
            Location::Held(_) => {}
        }
    }

    /// Moves two entrants' connections to their new game, and sends them its state.
    pub fn begin_game(&mut self, tournament: RoomCode, game: GameNote) {
        let Some(live) = self.tournaments.get(tournament) else { return };
        for seat in Mark::BOTH {
            for &id in live.audience.connections_of(Role::Entrant(game.pair[seat])) {
                // The earlier room is not told: its game is over, and the player is still online.
                let earlier = self.connections.get(id).and_then(|connection| connection.room);
                if let Some(earlier) = earlier.and_then(|code| self.rooms.get_mut(code)) {
                    earlier.exit(id);
                }
                if let Some(room) = self.rooms.get_mut(game.room) {
                    add_attendee(self.connections, room, id, Some(seat));
                }
            }
        }
        self.send_state(game.room, Recipients::Everyone { asker: None });
    }

    pub fn tournament_messages(&mut self) -> TournamentMessages<'_> {
        let Presence { store, connections, rooms, tournaments, outgoing, .. } = self;
        TournamentMessages { store, connections, rooms, tournaments, outgoing, now: self.now }
    }

    /// Changes whether a connection is stalled or hidden, and tells whoever that concerns.
    pub fn update(&mut self, id: ConnectionId, change: impl FnOnce(&mut Connection)) {
        self.connections.update(id, change);
        let Some(connection) = self.connections.get(id) else { return };
        if let Some((code, role)) = connection.tournament
            && let Some(live) = self.tournaments.get_mut(code)
        {
            live.audience.note_presence(role);
        }
        let Some(live) = connection.room.and_then(|code| self.rooms.get_mut(code)) else { return };
        let code = live.room().code();
        let online_before = live.online();
        live.update(connection);
        if live.online() != online_before {
            self.announce_presence(code, None);
        }
    }

    pub fn disconnect(&mut self, id: ConnectionId) {
        self.lobby.unfollow(id);
        self.exit_tournament(id);
        let Some(code) = self.connections.remove(id).and_then(|connection| connection.room) else {
            return;
        };
        let Some(live) = self.rooms.get_mut(code) else { return };
        let online_before = live.online();
        live.exit(id);
        let has_no_player = live.attendees().iter().all(|attendee| attendee.seat.is_none());
        if live.is_waiting() && has_no_player {
            self.vacate_waiters_room(code);
        } else if live.online() != online_before {
            self.announce_presence(code, None);
        }
    }

    /// Forgets a tournament that has been deleted, and tells everybody in it.
    pub fn close_tournament(&mut self, code: RoomCode) {
        let Some(live) = self.tournaments.remove(code) else { return };
        for id in live.audience.everybody() {
            self.outgoing.send_gone(id, Reason::Deleted);
            self.outgoing.close(id, CloseReason::Deleted);
            self.disconnect(id);
        }
    }

    /// Puts a connection in a room, and sends the state: to everybody, if a player came online.
    fn enter_room(
        &mut self,
        id: ConnectionId,
        code: RoomCode,
        seat: Option<Mark>,
        asker: Option<ConnectionId>,
    ) {
        let Some(live) = self.rooms.get_mut(code) else { return };
        if live.awaits_first_move(seat) {
            self.outgoing.probe(id, Probe::Always);
        }
        let online_before = live.online();
        let superseded = add_attendee(self.connections, live, id, seat);
        if live.online() != online_before {
            self.announce_presence(code, asker);
        } else {
            self.send_state(code, asker.map_or(Recipients::AlreadyAnswered(id), Recipients::Asker));
        }
        self.close_superseded(superseded);
    }

    /// Puts a connection in a tournament, and answers it. An entrant enters their latest game too.
    fn enter_tournament(&mut self, id: ConnectionId, code: RoomCode, role: Role) {
        self.exit_tournament(id);
        let Some(live) = self.tournaments.get_mut(code) else { return };
        let superseded = live.audience.enter(id, role);
        let mut latest_seat = None;
        if let Role::Entrant(entrant) = role {
            let latest_game = live.tournament().latest_game(entrant);
            latest_seat = latest_game.map(|game| (game.room, game.seat_of(entrant)));
            self.outgoing.probe(id, Probe::Always);
        }
        self.connections.update(id, |connection| connection.tournament = Some((code, role)));
        self.tournament_messages().answer(code, id, role);
        self.close_superseded(superseded);
        if let Some((room, seat)) = latest_seat
            && self.rooms.load(self.store, room).is_ok()
        {
            self.enter_room(id, room, Some(seat), None);
        }
    }

    fn exit_tournament(&mut self, id: ConnectionId) {
        if let Some((code, role)) =
            self.connections.get(id).and_then(|connection| connection.tournament)
            && let Some(live) = self.tournaments.get_mut(code)
        {
            live.audience.exit(id, role);
        }
    }

    fn close_superseded(&mut self, superseded: Option<ConnectionId>) {
        if let Some(id) = superseded {
            self.outgoing.close(id, CloseReason::Superseded);
            self.disconnect(id);
        }
    }

    /// Tells the lobby, and everybody in a room, that a player has come or gone.
    fn announce_presence(&mut self, code: RoomCode, asker: Option<ConnectionId>) {
        if let Some(live) = self.rooms.get(code) {
            self.lobby.update_availability(live);
        }
        self.send_state(code, Recipients::Everyone { asker });
    }

    fn send_state(&mut self, code: RoomCode, to: Recipients) {
        self.outgoing.send_state(self.rooms, code, to, self.now);
    }

    /// Removes a waiter's room, and tells any watcher. Returns the waiter's own connections.
    pub fn vacate_waiters_room(&mut self, code: RoomCode) -> Vec<ConnectionId> {
        let Some(live) = self.rooms.remove(code) else { return Vec::new() };
        for token in live.tokens() {
            self.lobby.remove(token);
        }
        let mut own = Vec::new();
        for &Attendee { id, seat, .. } in live.attendees() {
            self.connections.update(id, |connection| connection.room = None);
            match seat {
                Some(_) => own.push(id),
                None => self.outgoing.send_gone(id, Reason::RoomUnknown),
            }
        }
        own
    }
}

/// Adds a connection to a room. Returns the seat's oldest connection if it now has too many.
fn add_attendee(
    connections: &mut Connections,
    live: &mut LiveRoom,
    id: ConnectionId,
    seat: Option<Mark>,
) -> Option<ConnectionId> {
    connections.update(id, |connection| connection.room = Some(live.room().code()));
    let Connection { is_stalled, is_hidden, .. } = connections.get(id)?;
    live.enter(Attendee { id, seat, is_stalled, is_hidden })
}
