//! The players waiting for a quick match, and the connections that follow who is waiting.

use std::collections::{BTreeMap, HashMap};

use tictactoe_core::connection::Millis;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::Credentials;
use tictactoe_core::{Fingerprint, Mark, RoomCode};

use super::calls::Calls;
use super::live_room::LiveRoom;
use crate::hub::announcement::Transaction;
use crate::hub::messages::ConnectionId;

/// The least time between two updates. Each goes to every idle Home screen, so they are costly.
const UPDATE_EVERY: Millis = 500;
const SEATS: [Option<Mark>; 3] = [None, Some(Mark::X), Some(Mark::O)];

/// What a waiter asks for. Those who ask for the same share a queue.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Queue {
    pub variant: Variant,
    /// Bots are paired only with bots.
    pub is_for_bots: bool,
    /// The only seat that will do.
    pub seat: Option<Mark>,
}

#[derive(Clone)]
pub struct Waiter {
    pub player: Credentials,
    pub room: RoomCode,
    pub queue: Queue,
    pub alternate: bool,
    /// Whether their player has called the wait off from another connection.
    pub is_cancelled: bool,
}

/// A connection that follows who is waiting.
struct Follower {
    /// Its player's own waits, which it is not told of.
    except: Vec<Fingerprint>,
    /// The variants that it was last told are wanted.
    told: Vec<Variant>,
}

#[derive(Default)]
pub struct Lobby {
    pub calls: Calls,
    /// The token of the waiter in each room.
    tokens: HashMap<RoomCode, Fingerprint>,
    /// Each waiter, with their number in the order of arrival.
    waiters: HashMap<Fingerprint, (u64, Waiter)>,
    /// Those who can be paired now.
    queues: HashMap<Queue, BTreeMap<u64, Fingerprint>>,
    arrivals: u64,
    followers: BTreeMap<ConnectionId, Follower>,
    /// Whether the followers may be due an update.
    has_changed: bool,
    next_update: Millis,
}

impl Lobby {
    pub fn add(&mut self, waiter: Waiter) {
        let token = waiter.player.token;
        self.arrivals += 1;
        self.tokens.insert(waiter.room, token);
        self.waiters.insert(token, (self.arrivals, waiter));
        self.set_available(token, true);
    }

    pub fn remove(&mut self, token: Fingerprint) {
        self.set_available(token, false);
        if let Some((_, waiter)) = self.waiters.remove(&token) {
            self.tokens.remove(&waiter.room);
        }
    }

    /// Keeps a waiter from ever being paired. Their room lasts until their own connection leaves it.
    pub fn cancel(&mut self, token: Fingerprint) {
        if let Some((_, waiter)) = self.waiters.get_mut(&token) {
            waiter.is_cancelled = true;
        }
        self.set_available(token, false);
    }

    /// Makes a room's waiter available for just as long as they are online and want a match.
    pub fn update_availability(&mut self, live: &LiveRoom) {
        if !live.is_waiting() {
            return;
        }
        let wants_match = live.room().series().free_seat().is_some();
        let online = live.online();
        for token in live.tokens() {
            self.set_available(token, wants_match && (online.x || online.o));
        }
    }

    /// Lets a waiter be paired, or passed over. They keep their place in the queue either way.
    fn set_available(&mut self, token: Fingerprint, is_available: bool) {
        let Some((arrival, waiter)) = self.waiters.get(&token) else { return };
        let queue = self.queues.entry(waiter.queue).or_default();
        if is_available && !waiter.is_cancelled {
            queue.insert(*arrival, token);
        } else {
            queue.remove(arrival);
        }
        if !self.followers.is_empty() {
            self.has_changed = true;
        }
    }

    pub fn room_of(&self, token: Fingerprint) -> Option<RoomCode> {
        self.waiters.get(&token).map(|(_, waiter)| waiter.room)
    }

    /// Returns a room's waiter, if they are available, in no call, and not paired by `pending`.
    pub fn free_waiter_in(&self, room: RoomCode, pending: &Transaction) -> Option<&Waiter> {
        let token = *self.tokens.get(&room)?;
        let (arrival, waiter) = self.waiters.get(&token)?;
        let is_available = self.queues.get(&waiter.queue)?.contains_key(arrival);
        (is_available && !self.calls.is_engaged(room) && !pending.saves_place_of(token))
            .then_some(waiter)
    }

    /// Returns whoever has waited longest for what is `wanted`, and does not insist on its seat.
    /// `own` is the room of the player who asks, if they wait too.
    pub fn partner_for(
        &self,
        wanted: Queue,
        own: Option<RoomCode>,
        pending: &Transaction,
    ) -> Option<&Waiter> {
        let seats = SEATS.into_iter().filter(|&seat| seat.is_none() || seat != wanted.seat);
        let first_of_each_queue = seats.filter_map(|seat| {
            let queue = self.queues.get(&Queue { seat, ..wanted })?;
            queue.iter().find(|&(_, &token)| {
                self.room_of(token).is_some_and(|room| {
                    Some(room) != own && self.free_waiter_in(room, pending).is_some()
                })
            })
        });
        let (_, token) = first_of_each_queue.min_by_key(|(arrival, _)| **arrival)?;
        self.waiters.get(token).map(|(_, waiter)| waiter)
    }

    /// Returns the variants that somebody is waiting to play, leaving out bots and the tokens in
    /// `except`.
    pub fn wanted_variants(&self, except: &[Fingerprint]) -> Vec<Variant> {
        let is_wanted = |&variant: &Variant| {
            let queues = SEATS
                .iter()
                .filter_map(|&seat| self.queues.get(&Queue { variant, is_for_bots: false, seat }));
            queues.flat_map(BTreeMap::values).any(|token| !except.contains(token))
        };
        Variant::ALL.iter().copied().filter(is_wanted).collect()
    }

    pub fn count_available(&self) -> usize {
        self.queues.values().map(BTreeMap::len).sum()
    }

    pub fn follow(&mut self, id: ConnectionId, except: Vec<Fingerprint>) {
        self.followers.insert(id, Follower { told: self.wanted_variants(&except), except });
    }

    pub fn variants_told_to(&self, id: ConnectionId) -> Vec<Variant> {
        self.followers.get(&id).map(|follower| follower.told.clone()).unwrap_or_default()
    }

    pub fn unfollow(&mut self, id: ConnectionId) {
        self.followers.remove(&id);
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.has_changed.then_some(self.next_update).into_iter().chain(self.calls.deadline()).min()
    }

    /// Returns each follower for whom something has changed, and what, if it is time to tell them.
    pub fn take_due(&mut self, now: Millis) -> Vec<(ConnectionId, Vec<Variant>)> {
        if !self.has_changed || self.next_update > now {
            return Vec::new();
        }
        self.has_changed = false;
        self.next_update = now + UPDATE_EVERY;
        let mut followers = std::mem::take(&mut self.followers);
        let mut due = Vec::new();
        for (&id, follower) in &mut followers {
            let wanted = self.wanted_variants(&follower.except);
            if wanted != follower.told {
                follower.told.clone_from(&wanted);
                due.push((id, wanted));
            }
        }
        self.followers = followers;
        due
    }
}
