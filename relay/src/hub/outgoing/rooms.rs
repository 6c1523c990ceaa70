//! The messages about a room.

use axum::extract::ws::Utf8Bytes;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Reaction, Reply, State};
use tictactoe_core::{Mark, Reason, RoomCode};

use super::queue::Outgoing;
use crate::hub::messages::{ConnectionId, Kind, OutgoingMessage};
use crate::hub::parts::{Attendee, Rooms};

/// Who in a room is sent its state. For an asker, it is the answer to their request.
#[derive(Clone, Copy)]
pub enum Recipients {
    Everyone {
        asker: Option<ConnectionId>,
    },
    Asker(ConnectionId),
    /// A connection that has already had its answer.
    Only(ConnectionId),
}

impl Outgoing {
    /// Sends the state that `rooms` holds for a room.
    pub fn send_state(&mut self, rooms: &Rooms, code: RoomCode, to: Recipients, now: Millis) {
        let Some(live) = rooms.get(code) else { return };
        let (asker, only) = match to {
            Recipients::Everyone { asker } => (asker, None),
            Recipients::Asker(id) => (Some(id), Some(id)),
            Recipients::Only(id) => (None, Some(id)),
        };
        let mut state = State::new(code, live.room().series().clone(), live.online());
        state.ms_left = rooms.clocks.ms_left(code, now);
        state.next = live.record().and_then(|record| record.next);
        state.invite = self.invite(code);
        for seat in [Some(Mark::X), Some(Mark::O), None] {
            let mut text: Option<Utf8Bytes> = None;
            for to in live.at(seat).map(|it| it.id).filter(|&id| only.is_none_or(|it| it == id)) {
                let text = text.get_or_insert_with(|| state.to_json_for(seat).into());
                let (text, is_answer) = (text.clone(), asker == Some(to));
                let can_wait = seat.is_none() && !is_answer;
                self.send(to, OutgoingMessage { text, kind: Kind::State, is_answer, can_wait });
            }
        }
    }

    /// Sends a reaction from the seat `by`. For `asker`, it is the answer to their request.
    pub fn send_reaction<'a>(
        &mut self,
        to: impl Iterator<Item = &'a Attendee>,
        (asker, by): (ConnectionId, Mark),
        reaction: Reaction,
    ) {
        let text =
            Utf8Bytes::from(Reply::Reaction { by: Some(by), reaction: Some(reaction) }.to_json());
        for &Attendee { id, seat, .. } in to {
            let (text, is_answer, can_wait) = (text.clone(), id == asker, seat.is_none());
            self.send(id, OutgoingMessage { text, kind: Kind::Other, is_answer, can_wait });
        }
    }

    /// Tells a watcher that their room no longer exists.
    pub fn send_room_gone(&mut self, to: ConnectionId) {
        let text = Reply::Error(Reason::RoomUnknown.into()).to_json().into();
        self.send(
            to,
            OutgoingMessage { text, kind: Kind::Other, is_answer: false, can_wait: true },
        );
    }
}
