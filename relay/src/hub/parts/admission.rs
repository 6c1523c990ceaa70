//! The limits on what may be made, joined and guessed.

use std::cell::Cell;
use std::collections::HashMap;
use std::time::Duration;

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;
use tictactoe_core::{Reason, Refusal};

use crate::address::Address;
use crate::config::{Config, Limits, Rate};
use crate::hub::announcement::Transaction;
use crate::rate::{Bucket, try_later};
use crate::store::Store;

/// Something that each address may cause only so often.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Quota {
    Rooms,
    Tournaments,
    /// A tournament's games.
    Games,
    WrongCodes,
}

impl Quota {
    /// Returns the quota for the room or tournament that an opening asks to have made.
    pub fn for_opening(opening: &Opening) -> Option<Quota> {
        match opening {
            Opening::Create { .. } | Opening::Pair { .. } => Some(Quota::Rooms),
            Opening::Host { .. } => Some(Quota::Tournaments),
            _ => None,
        }
    }
}

pub struct Admission {
    pub limits: Limits,
    /// The game of the one match that the relay hosts, if it hosts no more.
    pub single_match: Option<Variant>,
    /// Only those that have been charged lately.
    buckets: HashMap<(Quota, Address), Bucket>,
    /// The charges for what the transaction under way makes.
    unsaved_charges: Vec<(Quota, Address)>,
    has_reported_full: Cell<bool>,
}

impl Admission {
    pub fn new(config: &Config) -> Admission {
        let limits = config.limits.clone();
        let single_match = config.single_match;
        Admission {
            limits,
            single_match,
            buckets: HashMap::new(),
            unsaved_charges: Vec::new(),
            has_reported_full: Cell::new(false),
        }
    }

    /// Refuses an address that has used up a quota. It charges nothing.
    pub fn check(&self, quota: Quota, address: Address, now: Millis) -> Result<(), Refusal> {
        let (rate, reason) = self.rate_and_reason(quota);
        let mut copy = self.buckets.get(&(quota, address)).copied().unwrap_or_default();
        copy.take(rate, Duration::from_millis(now)).map_err(|wait| try_later(reason, wait))
    }

    pub fn charge(&mut self, quota: Quota, address: Address, now: Millis) {
        let (rate, _) = self.rate_and_reason(quota);
        self.buckets.entry((quota, address)).or_default().spend(rate, Duration::from_millis(now));
    }

    /// Charges for something that has yet to be stored. The rest of its batch counts it too.
    pub fn charge_unsaved(&mut self, quota: Quota, address: Address, now: Millis) {
        self.charge(quota, address, now);
        self.unsaved_charges.push((quota, address));
    }

    pub fn confirm_unsaved(&mut self) {
        self.unsaved_charges.clear();
    }

    pub fn refund_unsaved(&mut self) {
        while let Some((quota, address)) = self.unsaved_charges.pop() {
            let (rate, _) = self.rate_and_reason(quota);
            self.buckets.entry((quota, address)).or_default().refund(rate);
        }
    }

    pub fn forget_idle(&mut self, now: Millis) {
        self.buckets.retain(|_, bucket| !bucket.is_full(Duration::from_millis(now)));
    }

    /// Refuses a new room if the database holds as many as it may, or is about to.
    pub fn check_space(&self, store: &Store, pending: &Transaction) -> Result<(), Refusal> {
        let rooms = store.count_rooms()? + pending.most_rooms_added();
        let most = self.limits.stored_rooms;
        if rooms < most {
            // Warn again only after 1% has been freed, or each room that expires from a full relay
            // would add a line to the log.
            if rooms <= most - most / 100 {
                self.has_reported_full.set(false);
            }
            return Ok(());
        }
        if !self.has_reported_full.replace(true) {
            tracing::warn!(rooms, "the relay is full, and makes no room until some have expired");
        }
        Err(Reason::TooManyRooms.into())
    }

    /// Refuses a private room or a tournament if the relay hosts a single quick match.
    pub fn check_private_rooms(&self, store: &Store) -> Result<(), Refusal> {
        if self.single_match.is_none() {
            return Ok(());
        }
        let has_begun = store.count_rooms()? > 0;
        Err(if has_begun { Reason::HostBusy } else { Reason::HostHasNoRooms }.into())
    }

    fn rate_and_reason(&self, quota: Quota) -> (Rate, Reason) {
        match quota {
            Quota::Rooms => (self.limits.new_rooms, Reason::RoomsFromAddress),
            Quota::Tournaments => (self.limits.new_tournaments, Reason::TournamentsFromAddress),
            Quota::Games => (self.limits.tournament_games, Reason::GamesFromAddress),
            Quota::WrongCodes => (self.limits.wrong_codes, Reason::WrongCodes),
        }
    }
}
