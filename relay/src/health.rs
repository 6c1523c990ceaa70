//! Tracks whether a move made now would be kept, which is what `/healthz` reports.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::config::Rate;
use crate::rate::Bucket;

/// A fault that comes and goes with every request must not fill the log.
const LOG_LINES: Rate = Rate { burst: 6, interval: Duration::from_secs(60) };

/// Something that puts moves at risk. Each is raised and cleared apart from the others.
#[derive(Clone, Copy)]
pub enum Fault {
    Gone,
    Damaged,
    Write,
    Read,
}

impl Fault {
    const ALL: [Fault; 4] = [Fault::Gone, Fault::Damaged, Fault::Write, Fault::Read];

    pub fn describe(self) -> &'static str {
        match self {
            Fault::Gone => "the database or its log has been deleted or replaced",
            Fault::Damaged => "the database is damaged; restore a backup",
            Fault::Write => "the database cannot be written",
            Fault::Read => "the database cannot be read",
        }
    }
}

pub struct Health {
    faults: [AtomicBool; Fault::ALL.len()],
    log_lines: Mutex<[Bucket; Fault::ALL.len()]>,
    started: Instant,
}

impl Default for Health {
    fn default() -> Health {
        Health { faults: Default::default(), log_lines: Mutex::default(), started: Instant::now() }
    }
}

impl Health {
    pub fn raise(&self, fault: Fault, cause: impl Display) {
        if !self.faults[fault as usize].swap(true, Ordering::Relaxed) && self.may_log(fault) {
            tracing::error!(%cause, "{}", fault.describe());
        }
    }

    pub fn clear(&self, fault: Fault) {
        if self.faults[fault as usize].swap(false, Ordering::Relaxed) && self.may_log(fault) {
            tracing::info!(from = fault.describe(), "recovered");
        }
    }

    pub fn has(&self, fault: Fault) -> bool {
        self.faults[fault as usize].load(Ordering::Relaxed)
    }

    pub fn worst_fault(&self) -> Option<Fault> {
        Fault::ALL.into_iter().find(|&fault| self.has(fault))
    }

    fn may_log(&self, fault: Fault) -> bool {
        let mut log_lines = self.log_lines.lock().unwrap_or_else(PoisonError::into_inner);
        log_lines[fault as usize].take(LOG_LINES, self.started.elapsed()).is_ok()
    }
}
