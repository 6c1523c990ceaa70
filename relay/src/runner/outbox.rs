//! The queue of letters from the hub to one socket.
//!
//! A stock channel wakes its receiver as it sends. This one hands the waker to the sender, so that
//! the hub can pass a whole commit's wake-ups to the sockets' thread at once, players first.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use crate::hub::{Dismissal, Kind, Letter};

/// How many letters may wait for a connection before it counts as not reading.
const MOST_LETTERS: usize = 128;

#[derive(Default)]
struct Queue {
    letters: VecDeque<Letter>,
    waker: Option<Waker>,
    dismissal: Option<Dismissal>,
    is_probed: bool,
}

/// The hub's end. Dropping it closes the socket.
pub struct Outbox(Arc<Mutex<Queue>>);

/// The socket's end.
pub struct Letterbox(Arc<Mutex<Queue>>);

pub fn pair() -> (Outbox, Letterbox) {
    // Most connections never have two letters at once, and a queue would start with room for four.
    let letters = VecDeque::with_capacity(1);
    let queue = Arc::new(Mutex::new(Queue { letters, ..Queue::default() }));
    (Outbox(Arc::clone(&queue)), Letterbox(queue))
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Outbox {
    /// Queues a letter in place of any that it outdates, and gives the socket's waker if it is asleep.
    pub fn push(&self, letter: Letter) -> Result<Option<Waker>, Dismissal> {
        let mut queue = lock(&self.0);
        if letter.kind == Kind::Summary {
            queue.letters.retain(|older| older.kind != Kind::Summary || older.is_answer);
        }
        if queue.letters.len() >= MOST_LETTERS {
            return Err(Dismissal::NotReading);
        }
        queue.letters.push_back(letter);
        Ok(queue.waker.take())
    }

    pub fn probe(&self, is_probed: bool) {
        lock(&self.0).is_probed = is_probed;
    }

    /// Closes the socket after the letters that are queued.
    pub fn close(self, dismissal: Dismissal) {
        lock(&self.0).dismissal = Some(dismissal);
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        let mut queue = lock(&self.0);
        queue.dismissal.get_or_insert(Dismissal::Stopping);
        if let Some(waker) = queue.waker.take() {
            waker.wake();
        }
    }
}

impl Letterbox {
    pub fn poll(&self, context: &Context) -> Poll<Result<Letter, Dismissal>> {
        let mut queue = lock(&self.0);
        match (queue.letters.pop_front(), queue.dismissal) {
            (Some(letter), _) => Poll::Ready(Ok(letter)),
            (None, Some(dismissal)) => Poll::Ready(Err(dismissal)),
            (None, None) => {
                queue.waker = Some(context.waker().clone());
                Poll::Pending
            }
        }
    }

    pub fn has_letters(&self) -> bool {
        !lock(&self.0).letters.is_empty()
    }

    pub fn is_probed(&self) -> bool {
        lock(&self.0).is_probed
    }
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Poll, Waker};

    use crate::hub::{Kind, Letter};

    #[test]
    fn a_slow_reader_gets_every_state_and_answer_but_only_the_latest_summary() {
        let (outbox, letterbox) = super::pair();
        let push = |text: String, kind, is_answer| {
            assert!(
                outbox.push(Letter { text: text.into(), kind, is_answer, can_wait: true }).is_ok()
            );
        };
        push("answer".into(), Kind::Summary, true);
        push("state".into(), Kind::State, false);
        (1..=1_000).for_each(|number| push(number.to_string(), Kind::Summary, false));
        let mut read = Vec::new();
        while let Poll::Ready(Ok(letter)) = letterbox.poll(&Context::from_waker(Waker::noop())) {
            read.push(letter.text);
        }
        assert_eq!(read, ["answer", "state", "1000"]);
    }
}
