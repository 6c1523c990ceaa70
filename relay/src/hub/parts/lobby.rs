//! The players waiting for a quick match, and the connections that follow who is waiting.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tictactoe_core::connection::Millis;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::Credentials;
use tictactoe_core::{Fingerprint, Mark, RoomCode};

use super::live_room::LiveRoom;
use crate::hub::messages::ConnectionId;

/// The least time between two updates, since every idle Home screen gets each.
const UPDATE_EVERY: Millis = 500;
const SEATS: [Option<Mark>; 3] = [None, Some(Mark::X), Some(Mark::O)];

/// What a waiter asks for. Those who ask for the same share a queue.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Queue {
    pub variant: Variant,
    pub bots: bool,
    /// The only seat that will do.
    pub seat: Option<Mark>,
}

#[derive(Clone)]
pub struct Waiter {
    pub player: Credentials,
    pub room: RoomCode,
    pub queue: Queue,
    pub alternate: bool,
}

#[derive(Default)]
pub struct Lobby {
    /// Each waiter, with their number in the order of arrival.
    waiters: HashMap<Fingerprint, (u64, Waiter)>,
    /// Those who can be paired now.
    queues: HashMap<Queue, BTreeMap<u64, Fingerprint>>,
    arrivals: u64,
    followers: BTreeSet<ConnectionId>,
    has_changed: bool,
    next_update: Millis,
}

impl Lobby {
    pub fn add(&mut self, waiter: Waiter) {
        let token = waiter.player.token;
        self.arrivals += 1;
        self.waiters.insert(token, (self.arrivals, waiter));
        self.set_available(token, true);
    }

    pub fn remove(&mut self, token: Fingerprint) {
        self.set_available(token, false);
        self.waiters.remove(&token);
    }

    /// Makes a room's waiter available for just as long as they are online and want a match.
    pub fn update_availability(&mut self, live: &LiveRoom) {
        let (wants_match, online) = (live.room().series().free_seat().is_some(), live.online());
        for token in live.tokens().filter(|_| live.is_waiting()) {
            self.set_available(token, wants_match && (online.x || online.o));
        }
    }

    /// Lets a waiter be paired, or passed over. They keep their place in the queue either way.
    fn set_available(&mut self, token: Fingerprint, is_available: bool) {
        let Some((arrival, waiter)) = self.waiters.get(&token) else { return };
        let before = self.wanted_games();
        let queue = self.queues.entry(waiter.queue).or_default();
        if is_available {
            queue.insert(*arrival, token);
        } else {
            queue.remove(arrival);
        }
        self.has_changed |= !self.followers.is_empty() && self.wanted_games() != before;
    }

    pub fn room_of(&self, token: Fingerprint) -> Option<RoomCode> {
        self.waiters.get(&token).map(|(_, waiter)| waiter.room)
    }

    /// Returns the longest waiter of the same kind who does not insist on the same seat.
    pub fn partner_for(&self, wanted: Queue) -> Option<&Waiter> {
        let seats = SEATS.into_iter().filter(|&seat| seat.is_none() || seat != wanted.seat);
        let heads =
            seats.filter_map(|seat| self.queues.get(&Queue { seat, ..wanted })?.first_key_value());
        let (_, token) = heads.min_by_key(|(arrival, _)| **arrival)?;
        self.waiters.get(token).map(|(_, waiter)| waiter)
    }

    /// Returns the games that a person is waiting to play.
    pub fn wanted_games(&self) -> Vec<Variant> {
        let is_wanted = |&variant: &Variant| {
            self.partner_for(Queue { variant, bots: false, seat: None }).is_some()
        };
        Variant::ALL.iter().copied().filter(is_wanted).collect()
    }

    pub fn count(&self) -> usize {
        self.queues.values().map(BTreeMap::len).sum()
    }

    pub fn follow(&mut self, id: ConnectionId) {
        self.followers.insert(id);
    }

    pub fn unfollow(&mut self, id: ConnectionId) {
        self.followers.remove(&id);
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.has_changed.then_some(self.next_update)
    }

    /// Returns the followers, if it is time to tell them of a change.
    pub fn take_due(&mut self, now: Millis) -> Option<Vec<ConnectionId>> {
        self.deadline().filter(|&due| due <= now)?;
        (self.has_changed, self.next_update) = (false, now + UPDATE_EVERY);
        Some(self.followers.iter().copied().collect())
    }
}
