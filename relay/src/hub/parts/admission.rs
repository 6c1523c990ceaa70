//! The limits on what one address may make and guess.

use std::time::Duration;

use tictactoe_core::Refusal;
use tictactoe_core::internal::Reason;

use crate::address::Address;
use crate::config::Limits;
use crate::rate::{Allowance, try_later};

/// Something that an address has an allowance of.
#[derive(Clone, Copy)]
pub enum Cost {
    Room,
    Tournament,
    WrongCode,
}

pub struct Admission {
    rooms: Allowance,
    tournaments: Allowance,
    wrong_codes: Allowance,
}

impl Admission {
    pub fn new(limits: &Limits) -> Admission {
        Admission {
            rooms: Allowance::new(limits.new_rooms),
            tournaments: Allowance::new(limits.new_tournaments),
            wrong_codes: Allowance::new(limits.wrong_codes),
        }
    }

    /// Whether an address could afford something. It is not charged.
    pub fn check(&self, cost: Cost, address: Address, now: Duration) -> Result<(), Refusal> {
        let (allowance, reason) = match cost {
            Cost::Room => (&self.rooms, Reason::RoomsFromAddress),
            Cost::Tournament => (&self.tournaments, Reason::TournamentsFromAddress),
            Cost::WrongCode => (&self.wrong_codes, Reason::WrongCodes),
        };
        allowance.check(address, now).map_err(|wait| try_later(reason, wait))
    }

    pub fn charge(&mut self, cost: Cost, address: Address, now: Duration) {
        match cost {
            Cost::Room => self.rooms.spend(address, now),
            Cost::Tournament => self.tournaments.spend(address, now),
            Cost::WrongCode => self.wrong_codes.spend(address, now),
        }
    }

    pub fn forget_idle(&mut self, now: Duration) {
        for allowance in [&mut self.rooms, &mut self.tournaments, &mut self.wrong_codes] {
            allowance.forget_idle(now);
        }
    }
}
