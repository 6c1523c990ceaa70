//! Wakes the sockets that have messages: players at once, and watchers a few at a time, so that a
//! crowd around one match cannot hold up the others.

use std::collections::VecDeque;
use std::task::Waker;
use std::time::Instant;

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::yield_now;

use crate::batch_window::BatchWindow;

/// How many watchers are served before the other sockets get a turn.
const WATCHERS_IN_A_TURN: usize = 8;

/// The sockets that one commit has messages for. A socket hands over its waker once each time that
/// it sleeps, so it is never here twice.
#[derive(Default)]
pub struct Wakeups {
    pub urgent: Vec<Waker>,
    pub deferred: Vec<Waker>,
    /// When the sockets must be reading again, if moves are gathering.
    pub window_ends: Option<Instant>,
}

/// Wakes sockets until the hub has stopped and all are awake.
pub async fn run(mut from_hub: UnboundedReceiver<Wakeups>, window: BatchWindow) {
    let mut deferred = VecDeque::new();
    while let Some(first) = from_hub.recv().await {
        let mut next = Some(first);
        while next.is_some() || !deferred.is_empty() {
            if let Some(wakeups) = next {
                window.replace(wakeups.window_ends);
                wakeups.urgent.into_iter().for_each(Waker::wake);
                deferred.extend(wakeups.deferred);
            }
            if !deferred.is_empty() {
                deferred.drain(..deferred.len().min(WATCHERS_IN_A_TURN)).for_each(Waker::wake);
                yield_now().await;
            }
            next = from_hub.try_recv().ok();
        }
    }
}
