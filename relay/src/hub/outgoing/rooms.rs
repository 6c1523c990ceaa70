//! The messages about a room.

use axum::extract::ws::Utf8Bytes;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Reaction, Reply, State};
use tictactoe_core::{Mark, Reason, RoomCode};

use super::queue::Outgoing;
use crate::hub::messages::{ConnectionId, OutgoingMessage};
use crate::hub::parts::{Attendee, Rooms};
use crate::store::RoomRecord;

/// Who in a room is sent its state. For an asker, it is the answer to their request.
#[derive(Clone, Copy)]
pub enum Recipients {
    /// Every connection, of which one may have asked.
    Everyone { asker: Option<ConnectionId> },
    /// One connection, which asked.
    Asker(ConnectionId),
    /// One connection, which has already had its answer.
    AlreadyAnswered(ConnectionId),
}

impl Outgoing {
    /// Sends the state that `rooms` holds for a room.
    pub fn send_state(&mut self, rooms: &Rooms, code: RoomCode, to: Recipients, now: Millis) {
        let Some(live) = rooms.get(code) else { return };
        let (asker, sole_recipient) = match to {
            Recipients::Everyone { asker } => (asker, None),
            Recipients::Asker(id) => (Some(id), Some(id)),
            Recipients::AlreadyAnswered(id) => (None, Some(id)),
        };
        let mut state = State::new(code, live.room().series().clone(), live.online());
        if let Some(record) = live.record() {
            state.is_clock_held = record.is_clock_held;
            state.next = record.next;
            add_times(&mut state, record, rooms.clocks.ms_left(code, now));
        }
        state.invite = self.invite(code);
        let json_for = state.to_json_for_each();
        for seat in [Some(Mark::X), Some(Mark::O), None] {
            let mut text: Option<Utf8Bytes> = None;
            let is_recipient =
                |attendee: &&Attendee| sole_recipient.is_none_or(|id| id == attendee.id);
            for attendee in live.attendees_at(seat).filter(is_recipient) {
                let text = text.get_or_insert_with(|| json_for(seat).into()).clone();
                let is_answer = asker == Some(attendee.id);
                self.send(attendee.id, OutgoingMessage { text, is_answer, is_state: true });
            }
        }
    }

    /// Sends a reaction from the seat `by`. For `asker`, it is the answer to their request.
    pub fn send_reaction<'a>(
        &mut self,
        to: impl Iterator<Item = &'a Attendee>,
        asker: ConnectionId,
        by: Mark,
        reaction: Reaction,
    ) {
        let reply = Reply::Reaction { by: Some(by), reaction: Some(reaction) };
        let text = Utf8Bytes::from(reply.to_json());
        for attendee in to {
            let is_answer = attendee.id == asker;
            self.send(
                attendee.id,
                OutgoingMessage { text: text.clone(), is_answer, is_state: false },
            );
        }
    }

    /// Tells a connection that its room or tournament no longer exists.
    pub fn send_gone(&mut self, to: ConnectionId, reason: Reason) {
        let text = Reply::Error(reason.into()).to_json().into();
        self.send(to, OutgoingMessage { text, is_answer: false, is_state: false });
    }
}

/// `running` is what is left on the room's clock, unless that is held or there is none.
fn add_times(state: &mut State, record: &RoomRecord, running: Option<u32>) {
    let mut ms_each = record.ms_left;
    if let Some(mover) = state.series.to_move()
        && state.series.has_clock_to_run()
    {
        ms_each[mover] = running.unwrap_or(ms_each[mover]);
        state.ms_left = Some(ms_each[mover]);
    }
    state.result_date = record.result_date;
    state.ms_each = record.has_game_clock().then_some(ms_each);
}
