//! Tells connections how a room or the lobby stands.

use axum::extract::ws::Utf8Bytes;
use tictactoe_core::internal::protocol::{Reply, State, Version};
use tictactoe_core::{Mark, RoomCode};

use crate::hub::messages::{ConnectionId, Kind, OutgoingMessage};
use crate::hub::parts::Parts;

/// Sends a room's state to everybody in it. For `asker`, it is the answer to their request.
pub fn everyone(parts: &mut Parts, code: RoomCode, asker: Option<ConnectionId>) {
    send_state(parts, code, asker, |_| true);
}

/// Sends a room's state to one connection, as the answer to its request.
pub fn answer(parts: &mut Parts, code: RoomCode, asker: ConnectionId) {
    send_state(parts, code, Some(asker), |id| id == asker);
}

/// Sends a room's state to one connection, which has had its answer.
pub fn inform(parts: &mut Parts, code: RoomCode, to: ConnectionId) {
    send_state(parts, code, None, |id| id == to);
}

fn send_state(
    parts: &mut Parts,
    code: RoomCode,
    asker: Option<ConnectionId>,
    is_told: impl Fn(ConnectionId) -> bool,
) {
    let Some(live) = parts.rooms.get(code) else { return };
    let state = State {
        ms_left: parts.clocks.ms_left(code, parts.now),
        next: live.record().and_then(|record| record.next),
        invite: parts.invite(code),
        ..State::new(code, live.room().series().clone(), live.online())
    };
    for seat in [Some(Mark::X), Some(Mark::O), None] {
        let mut text: Option<Utf8Bytes> = None;
        for to in live.at(seat).map(|attendee| attendee.id).filter(|&id| is_told(id)) {
            let text = text.get_or_insert_with(|| state.to_json_for(seat, Version::Two).into());
            let (text, is_answer) = (text.clone(), asker == Some(to));
            let can_wait = seat.is_none() && !is_answer;
            parts.post.send(to, OutgoingMessage { text, kind: Kind::State, is_answer, can_wait });
        }
    }
}

/// Tells the lobby's followers of a change, if it is time to.
pub fn lobby_news(parts: &mut Parts) {
    let Some(audience) = parts.lobby.take_audience(parts.now) else { return };
    let text = Utf8Bytes::from(Reply::Lobby(parts.lobby.wanted_games()).to_json());
    for to in audience {
        let text = text.clone();
        parts.post.send(
            to,
            OutgoingMessage { text, kind: Kind::Summary, is_answer: false, can_wait: true },
        );
    }
}
