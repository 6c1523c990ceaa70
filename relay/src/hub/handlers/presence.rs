//! Connections entering and leaving rooms and tournaments.

use tictactoe_core::internal::Reason;
use tictactoe_core::internal::protocol::Reply;
use tictactoe_core::internal::tournament::GameNote;
use tictactoe_core::{Mark, PerMark, RoomCode};

use super::{chores, standings, telling};
use crate::hub::messages::{CloseReason, ConnectionId, Kind, OutgoingMessage};
use crate::hub::parts::{Attendee, Parts, Role};

/// Puts a connection in a room, and answers it. Everyone is told if a player came online.
pub fn enter_room(parts: &mut Parts, id: ConnectionId, code: RoomCode, seat: Option<Mark>) {
    let is_waiters = parts.rooms.get(code).is_some_and(|live| live.record().is_none());
    if is_waiters && seat.is_some() {
        parts.post.probe(id, true);
    }
    let before = online(parts, code);
    let oldest = attend(parts, id, code, seat);
    if !tell_if_changed(parts, code, before, Some(id)) {
        telling::answer(parts, code, id);
    }
    chores::renew_if_due(parts, code);
    dismiss(parts, oldest);
}

/// Puts a connection in a tournament, and answers it. An entrant gets their latest game too.
pub fn enter_tournament(parts: &mut Parts, id: ConnectionId, code: RoomCode, role: Role) {
    exit_tournament(parts, id);
    let Some(live) = parts.tournaments.get_mut(code) else { return };
    let oldest = live.audience.enter(id, role);
    let mut latest = None;
    if let Role::Entrant(entrant) = role {
        latest = live.tournament().latest_game(entrant).map(|it| (it.room, it.seat_of(entrant)));
        parts.post.probe(id, true);
    }
    parts.connections.update(id, |connection| connection.tournament = Some((code, role)));
    standings::answer(parts, code, id, role);
    chores::renew_if_due(parts, code);
    dismiss(parts, oldest);
    if let Some((room, seat)) = latest
        && parts.rooms.load(&parts.store, room).is_ok()
    {
        let before = online(parts, room);
        let oldest = attend(parts, id, room, Some(seat));
        if !tell_if_changed(parts, room, before, None) {
            telling::inform(parts, room, id);
        }
        dismiss(parts, oldest);
    }
}

/// Moves two entrants' connections to their new game, and tells them of it.
pub fn begin_game(parts: &mut Parts, tournament: RoomCode, game: GameNote) {
    for seat in Mark::BOTH {
        let Some(live) = parts.tournaments.get(tournament) else { return };
        let connections = live.audience.connections_of(Role::Entrant(game.pair[seat])).to_vec();
        for id in connections {
            // Nobody is told, since that game is over and its player has not gone away.
            let earlier = parts.connections.get(id).and_then(|connection| connection.room);
            if let Some(live) = earlier.and_then(|code| parts.rooms.get_mut(code)) {
                live.exit(id);
            }
            attend(parts, id, game.room, Some(seat));
        }
    }
    telling::everyone(parts, game.room, None);
}

pub fn stall(parts: &mut Parts, id: ConnectionId, is_stalled: bool) {
    parts.connections.update(id, |connection| connection.is_stalled = is_stalled);
    let Some(connection) = parts.connections.get(id) else { return };
    if let Some((code, role)) = connection.tournament
        && let Some(live) = parts.tournaments.get_mut(code)
    {
        live.audience.note_presence(role);
    }
    let Some(code) = connection.room else { return };
    let before = online(parts, code);
    if let Some(live) = parts.rooms.get_mut(code) {
        live.stall(id, is_stalled);
    }
    tell_if_changed(parts, code, before, None);
}

/// Forgets a connection.
pub fn leave(parts: &mut Parts, id: ConnectionId) {
    parts.lobby.unfollow(id);
    exit_tournament(parts, id);
    let Some(code) = parts.connections.remove(id).and_then(|it| it.room) else { return };
    let before = online(parts, code);
    let Some(live) = parts.rooms.get_mut(code) else { return };
    live.exit(id);
    let has_player = live.attendees().iter().any(|attendee| attendee.seat.is_some());
    if live.record().is_none() && !has_player {
        dissolve(parts, code);
    } else {
        tell_if_changed(parts, code, before, None);
    }
}

/// Offers a waiter to others for just as long as they are online and still want a match.
pub fn update_offer(parts: &mut Parts, code: RoomCode) {
    let Some(live) = parts.rooms.get(code).filter(|live| live.record().is_none()) else { return };
    let wants_match = live.room().series().free_seat().is_some();
    for mark in Mark::BOTH {
        if let Some(token) = live.room().seats()[mark] {
            parts.lobby.offer(token, wants_match && live.online()[mark]);
        }
    }
}

fn exit_tournament(parts: &mut Parts, id: ConnectionId) {
    if let Some((code, role)) = parts.connections.get(id).and_then(|it| it.tournament)
        && let Some(live) = parts.tournaments.get_mut(code)
    {
        live.audience.exit(id, role);
    }
}

/// Gives the connection that is now one too many for the seat.
fn attend(
    parts: &mut Parts,
    id: ConnectionId,
    code: RoomCode,
    seat: Option<Mark>,
) -> Option<ConnectionId> {
    let live = parts.rooms.get_mut(code)?;
    parts.connections.update(id, |connection| connection.room = Some(code));
    live.enter(Attendee { id, seat, is_stalled: !parts.connections.is_alive(id) })
}

fn dismiss(parts: &mut Parts, oldest: Option<ConnectionId>) {
    if let Some(id) = oldest {
        parts.post.close(id, CloseReason::Superseded);
        leave(parts, id);
    }
}

fn online(parts: &Parts, code: RoomCode) -> PerMark<bool> {
    parts.rooms.get(code).map(|live| live.online()).unwrap_or_default()
}

/// Tells everyone if a player has come or gone, and says whether one has.
fn tell_if_changed(
    parts: &mut Parts,
    code: RoomCode,
    before: PerMark<bool>,
    asker: Option<ConnectionId>,
) -> bool {
    let has_changed = online(parts, code) != before;
    if has_changed {
        update_offer(parts, code);
        telling::everyone(parts, code, asker);
    }
    has_changed
}

/// Ends the room of a waiter who has gone, and tells any watcher.
fn dissolve(parts: &mut Parts, code: RoomCode) {
    let Some(live) = parts.rooms.remove(code) else { return };
    for token in Mark::BOTH.into_iter().filter_map(|mark| live.room().seats()[mark]) {
        parts.lobby.remove(token);
    }
    for &Attendee { id, .. } in live.attendees() {
        parts.connections.update(id, |connection| connection.room = None);
        let text = Reply::Error(Reason::RoomUnknown.into()).to_json().into();
        parts.post.send(
            id,
            OutgoingMessage { text, kind: Kind::Other, is_answer: false, can_wait: true },
        );
    }
}
