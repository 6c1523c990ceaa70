//! The messages about a room.

use axum::extract::ws::Utf8Bytes;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Reaction, Reply, State};
use tictactoe_core::{Mark, Reason, RoomCode};

use super::queue::Outgoing;
use crate::hub::messages::{ConnectionId, Kind, Priority};
use crate::hub::parts::{Attendee, Rooms};

/// Who in a room is sent its state. For an asker, it is the answer to their request.
#[derive(Clone, Copy)]
pub enum Recipients {
    /// Every connection, of which one may have asked.
    Everyone { asker: Option<ConnectionId> },
    /// One connection, which asked.
    Asker(ConnectionId),
    /// One connection, which has already had its answer.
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
        state.is_clock_held = live.record().is_some_and(|record| record.is_clock_held);
        let whole_allowance = state.series.settings().move_ms().filter(|_| state.is_clock_held);
        state.ms_left = rooms.clocks.ms_left(code, now).or(whole_allowance.map(|ms| ms as u32));
        state.next = live.record().and_then(|record| record.next);
        state.invite = self.invite(code);
        let json_for = state.to_json_for_each();
        for seat in [Some(Mark::X), Some(Mark::O), None] {
            let mut text: Option<Utf8Bytes> = None;
            for to in live.at(seat).filter(|to| only.is_none_or(|id| id == to.id)) {
                let text = text.get_or_insert_with(|| json_for(seat).into());
                self.send(to.id, text.clone(), Kind::State, priority(to, asker));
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
        let reply = Reply::Reaction { by: Some(by), reaction: Some(reaction) };
        let text = Utf8Bytes::from(reply.to_json());
        to.for_each(|to| self.send(to.id, text.clone(), Kind::Other, priority(to, Some(asker))));
    }

    /// Tells a watcher that their room no longer exists.
    pub fn send_room_gone(&mut self, to: ConnectionId) {
        let text = Reply::Error(Reason::RoomUnknown.into()).to_json().into();
        self.send(to, text, Kind::Other, Priority::Deferred);
    }
}

fn priority(to: &Attendee, asker: Option<ConnectionId>) -> Priority {
    match to.seat {
        _ if asker == Some(to.id) => Priority::Answer,
        Some(_) => Priority::Urgent,
        None => Priority::Deferred,
    }
}
