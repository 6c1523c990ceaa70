//! The waiters who have been asked for a sign of life, because somebody has come to play them.

use std::collections::{HashSet, VecDeque};

use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Opening;

use crate::hub::messages::ConnectionId;

/// A waiter who answers later than this is passed over until they do.
const ANSWER_WITHIN: Millis = 1_000;

pub struct Call {
    /// The room of the waiter who is called.
    pub waiter: RoomCode,
    pub caller: Caller,
    until: Millis,
}

/// On whose behalf a waiter is called.
pub enum Caller {
    /// Their opening is answered once the call is over.
    Newcomer(ConnectionId, Opening),
    /// Another who waits, in this room.
    Waiter(RoomCode),
}

#[derive(Default)]
pub struct Calls {
    /// The oldest first.
    calls: VecDeque<Call>,
    /// The rooms of the waiters at either end of them.
    engaged: HashSet<RoomCode>,
}

impl Calls {
    pub fn add(&mut self, waiter: RoomCode, caller: Caller, now: Millis) {
        let call = Call { waiter, caller, until: now + ANSWER_WITHIN };
        self.engaged.extend(call.rooms());
        self.calls.push_back(call);
    }

    pub fn is_engaged(&self, waiter: RoomCode) -> bool {
        self.engaged.contains(&waiter)
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.calls.front().map(|call| call.until)
    }

    pub fn take_answered(&mut self, waiter: RoomCode) -> Option<Call> {
        self.take(self.calls.iter().position(|call| call.waiter == waiter)?)
    }

    pub fn take_unanswered(&mut self, now: Millis) -> Option<Call> {
        if self.deadline()? <= now { self.take(0) } else { None }
    }

    fn take(&mut self, index: usize) -> Option<Call> {
        let call = self.calls.remove(index)?;
        for room in call.rooms() {
            self.engaged.remove(&room);
        }
        Some(call)
    }
}

impl Call {
    fn rooms(&self) -> impl Iterator<Item = RoomCode> + use<> {
        let caller = if let Caller::Waiter(room) = self.caller { Some(room) } else { None };
        caller.into_iter().chain([self.waiter])
    }
}
