//! Hears from a waiter before pairing them, since their link may have stalled unnoticed.

use tictactoe_core::RoomCode;

use super::Hub;
use crate::hub::announcement::Announcement;
use crate::hub::handlers::Seating;
use crate::hub::messages::ConnectionId;
use crate::hub::parts::{Call, Caller};

impl Hub {
    pub(super) fn call(&mut self, waiter: RoomCode, caller: Caller) {
        self.lobby.calls.add(waiter, caller, self.now);
        self.connections_of_waiter(waiter).into_iter().for_each(|id| self.outgoing.call(id));
    }

    /// Takes in that a connection has answered a call, in time or not.
    pub(super) fn take_answer(&mut self, id: ConnectionId) {
        self.set_stalled(id, false);
        let Some(room) = self.connections.get(id).and_then(|it| it.room) else { return };
        if let Some(call) = self.lobby.calls.take_answered(room) {
            self.end_call(call, Some(room));
        }
    }

    pub(super) fn end_unanswered_calls(&mut self) {
        while let Some(call) = self.lobby.calls.take_unanswered(self.now) {
            self.connections_of_waiter(call.waiter)
                .into_iter()
                .for_each(|id| self.set_stalled(id, true));
            self.end_call(call, None);
        }
    }

    /// Calls somebody for a waiter who was passed over while others came.
    pub(super) fn seek_partner(&mut self, room: RoomCode) {
        if let Some(waiter) = self.lobby.free_waiter_in(room, &self.transaction)
            && let Some(partner) =
                self.lobby.partner_for(waiter.queue, Some(room), &self.transaction)
        {
            self.call(partner.room, Caller::Waiter(room));
        }
    }

    fn end_call(&mut self, call: Call, answered: Option<RoomCode>) {
        match call.caller {
            Caller::Newcomer(id, opening) => {
                if let Some(sender) = self.connections.get(id)
                    && let Err(refusal) = self.open(sender, &opening, answered)
                {
                    self.transaction.announce(Announcement::Refused { asker: id, refusal });
                }
            }
            Caller::Waiter(room) => {
                answered.into_iter().for_each(|partner| self.move_waiter(room, partner));
                self.seek_partner(room);
            }
        }
    }

    /// Seats one waiter in the room of another.
    fn move_waiter(&mut self, from: RoomCode, to: RoomCode) {
        let [Some(mover), Some(host)] =
            [from, to].map(|room| self.lobby.free_waiter_in(room, &self.transaction).cloned())
        else {
            return;
        };
        let Hub { store, admission, rooms, lobby, transaction, .. } = self;
        let seating = Seating { store, admission, rooms, lobby, transaction };
        let Ok(location) =
            seating.seat_opposite(&host, &mover.player, mover.queue.seat, mover.alternate)
        else {
            return;
        };
        for asker in self.presence().vacate_waiters_room(from) {
            self.transaction.announce(Announcement::Entered { asker, location });
        }
    }

    fn connections_of_waiter(&self, room: RoomCode) -> Vec<ConnectionId> {
        let live = self.rooms.get(room).filter(|live| live.is_waiting());
        let attendees = live.into_iter().flat_map(|live| live.attendees());
        attendees.filter(|it| it.seat.is_some()).map(|it| it.id).collect()
    }
}
