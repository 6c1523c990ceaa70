//! Only Linux tells whether a program is waiting for a core. Elsewhere it is never seen to.

use std::time::Duration;

pub struct Family;

impl Family {
    pub fn of(_leader: u32) -> Family {
        Family
    }

    pub fn leader_alone(_leader: u32) -> Family {
        Family
    }

    pub fn processor_time(&self) -> Duration {
        Duration::ZERO
    }

    pub fn wants_a_core(&self) -> bool {
        false
    }
}
