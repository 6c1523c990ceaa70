//! Wakes the sockets that have letters: players at once, and watchers a few at a time, so that a
//! crowd around one match cannot hold up the others.

use std::collections::VecDeque;
use std::task::Waker;
use std::time::Instant;

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::yield_now;

use crate::lull::Lull;

/// How many watchers are served before the other sockets get a turn.
const WATCHERS_IN_A_TURN: usize = 8;

/// The sockets that one commit has letters for. A socket gives up its waker once for each sleep,
/// so it is never queued twice.
#[derive(Default)]
pub struct Wakeups {
    pub urgent: Vec<Waker>,
    pub patient: Vec<Waker>,
    /// When the sockets must be reading again, if moves are gathering.
    pub lull_ends: Option<Instant>,
}

/// Runs until the hub has stopped and everybody is awake.
pub async fn run(mut rounds: UnboundedReceiver<Wakeups>, lull: Lull) {
    let mut patient = VecDeque::new();
    while let Some(first) = rounds.recv().await {
        let mut next = Some(first);
        while next.is_some() || !patient.is_empty() {
            if let Some(round) = next {
                lull.replace(round.lull_ends);
                round.urgent.into_iter().for_each(Waker::wake);
                patient.extend(round.patient);
            }
            if !patient.is_empty() {
                patient.drain(..patient.len().min(WATCHERS_IN_A_TURN)).for_each(Waker::wake);
                yield_now().await;
            }
            next = rounds.try_recv().ok();
        }
    }
}
