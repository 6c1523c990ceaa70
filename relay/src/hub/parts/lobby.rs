//! The players waiting for a quick match, and the connections that follow who is waiting.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tictactoe_core::internal::connection::Millis;
use tictactoe_core::internal::{Player, Variant};
use tictactoe_core::{Fingerprint, Mark, RoomCode};

use crate::hub::messages::ConnectionId;

/// The least time between two rounds of news, since every idle Home screen gets each.
const NEWS_EVERY: Millis = 500;
const SEATS: [Option<Mark>; 3] = [None, Some(Mark::X), Some(Mark::O)];

/// Waiters who are alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Queue {
    pub variant: Variant,
    pub bots: bool,
    /// The only seat that will do.
    pub seat: Option<Mark>,
}

#[derive(Clone)]
pub struct Waiter {
    pub player: Player,
    pub room: RoomCode,
    pub queue: Queue,
    pub alternate: bool,
}

#[derive(Default)]
pub struct Lobby {
    /// Each waiter, after their place in the order of arrival.
    waiters: HashMap<Fingerprint, (u64, Waiter)>,
    /// Those who can be paired now.
    queues: HashMap<Queue, BTreeMap<u64, Fingerprint>>,
    arrivals: u64,
    followers: BTreeSet<ConnectionId>,
    has_news: bool,
    next_news: Millis,
}

impl Lobby {
    pub fn add(&mut self, waiter: Waiter) {
        let token = waiter.player.token;
        self.arrivals += 1;
        self.waiters.insert(token, (self.arrivals, waiter));
        self.offer(token, true);
    }

    pub fn remove(&mut self, token: Fingerprint) {
        self.offer(token, false);
        self.waiters.remove(&token);
    }

    /// Offers a waiter to others, or stops doing so. They keep their place either way.
    pub fn offer(&mut self, token: Fingerprint, is_offered: bool) {
        let Some((arrival, waiter)) = self.waiters.get(&token) else { return };
        let before = self.wanted_games();
        let queue = self.queues.entry(waiter.queue).or_default();
        if is_offered {
            queue.insert(*arrival, token);
        } else {
            queue.remove(arrival);
        }
        self.has_news |= !self.followers.is_empty() && self.wanted_games() != before;
    }

    pub fn room_of(&self, token: Fingerprint) -> Option<RoomCode> {
        self.waiters.get(&token).map(|(_, waiter)| waiter.room)
    }

    /// The longest waiter of the same kind who does not insist on the same seat.
    pub fn partner_for(&self, wish: Queue) -> Option<&Waiter> {
        let seats = SEATS.into_iter().filter(|&seat| seat.is_none() || seat != wish.seat);
        let heads =
            seats.filter_map(|seat| self.queues.get(&Queue { seat, ..wish })?.first_key_value());
        let (_, token) = heads.min_by_key(|(arrival, _)| **arrival)?;
        self.waiters.get(token).map(|(_, waiter)| waiter)
    }

    /// The games that a person is waiting to play.
    pub fn wanted_games(&self) -> Vec<Variant> {
        let is_wanted = |&variant: &Variant| {
            self.partner_for(Queue { variant, bots: false, seat: None }).is_some()
        };
        Variant::ALL.into_iter().filter(is_wanted).collect()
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
        self.has_news.then_some(self.next_news)
    }

    /// The followers, if it is time to tell them of a change.
    pub fn take_audience(&mut self, now: Millis) -> Option<Vec<ConnectionId>> {
        self.deadline().filter(|&due| due <= now)?;
        (self.has_news, self.next_news) = (false, now + NEWS_EVERY);
        Some(self.followers.iter().copied().collect())
    }
}
