//! The queue of messages from the hub to one socket.
//!
//! A stock channel wakes its receiver as it sends. This one hands the waker to the sender, so that
//! the hub can pass a whole commit's wake-ups to the sockets' thread at once, players first.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use crate::hub::{CloseReason, Kind, OutgoingMessage, Priority, Probe};

/// How many messages may wait for a connection before it counts as not reading.
const MOST_MESSAGES: usize = 128;

#[derive(Default)]
struct Pending {
    messages: VecDeque<OutgoingMessage>,
    waker: Option<Waker>,
    close_reason: Option<CloseReason>,
    probe: Probe,
}

/// The hub's end. Dropping it closes the socket.
pub struct OutboxSender(Arc<Mutex<Pending>>);

/// The socket's end.
pub struct OutboxReceiver(Arc<Mutex<Pending>>);

pub fn channel() -> (OutboxSender, OutboxReceiver) {
    // Most connections never have two messages at once, and a queue would start with room for four.
    let messages = VecDeque::with_capacity(1);
    let queue = Arc::new(Mutex::new(Pending { messages, ..Pending::default() }));
    (OutboxSender(Arc::clone(&queue)), OutboxReceiver(queue))
}

fn lock(queue: &Mutex<Pending>) -> MutexGuard<'_, Pending> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl OutboxSender {
    /// Queues a message in place of any that it outdates. Returns the socket's waker if it sleeps.
    pub fn push(&self, message: OutgoingMessage) -> Result<Option<Waker>, CloseReason> {
        let mut queue = lock(&self.0);
        if message.kind == Kind::Summary {
            queue.messages.retain(|it| it.kind != Kind::Summary || it.priority == Priority::Answer);
        }
        if queue.messages.len() >= MOST_MESSAGES {
            return Err(CloseReason::NotReading);
        }
        queue.messages.push_back(message);
        Ok(queue.waker.take())
    }

    pub fn probe(&self, probe: Probe) {
        lock(&self.0).probe = probe;
    }

    /// Closes the socket after the messages that are queued.
    pub fn close(self, reason: CloseReason) {
        lock(&self.0).close_reason = Some(reason);
    }
}

impl Drop for OutboxSender {
    fn drop(&mut self) {
        let mut queue = lock(&self.0);
        queue.close_reason.get_or_insert(CloseReason::Stopping);
        if let Some(waker) = queue.waker.take() {
            waker.wake();
        }
    }
}

impl OutboxReceiver {
    /// Waits for the next message. After the last one, fails with why the socket must close.
    pub fn next(&self) -> impl Future<Output = Result<OutgoingMessage, CloseReason>> {
        poll_fn(|context| {
            let mut queue = lock(&self.0);
            if let Some(next) = queue.messages.pop_front().map(Ok).or(queue.close_reason.map(Err)) {
                return Poll::Ready(next);
            }
            queue.waker = Some(context.waker().clone());
            Poll::Pending
        })
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.0).messages.is_empty()
    }

    /// Whether the hub wants to hear of every stall.
    pub fn is_probed(&self) -> bool {
        lock(&self.0).probe == Probe::Always
    }

    /// Whether the hub wants to hear of a stall from now. A single probe is reported only once.
    pub fn take_probe(&self) -> bool {
        let mut queue = lock(&self.0);
        let probe = queue.probe;
        if probe == Probe::Once {
            queue.probe = Probe::Off;
        }
        probe != Probe::Off
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use crate::hub::{Kind, OutgoingMessage, Priority};

    #[test]
    fn a_slow_reader_gets_every_state_and_answer_but_only_the_latest_summary() {
        let (sender, receiver) = super::channel();
        let push = |text: String, kind, priority| {
            let message = OutgoingMessage { text: text.into(), kind, priority };
            assert!(sender.push(message).is_ok());
        };
        push("answer".into(), Kind::Summary, Priority::Answer);
        push("state".into(), Kind::State, Priority::Deferred);
        (1..=1_000).for_each(|number| push(number.to_string(), Kind::Summary, Priority::Deferred));
        let mut read = Vec::new();
        while let Some(Ok(message)) = receiver.next().now_or_never() {
            read.push(message.text);
        }
        assert_eq!(read, ["answer", "state", "1000"]);
    }
}
