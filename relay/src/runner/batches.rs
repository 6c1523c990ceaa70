//! The relay's loop: take everything that is waiting, have the hub decide and flush it, and send.
//!
//! The flush is the wait in which the next batch gathers, so a busy relay shares flushes by itself.

use std::time::Duration;

use foldhash::HashMap;
use futures_channel::mpsc::Sender;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::{JoinError, spawn_blocking};
use tokio::time::{Instant, sleep_until, timeout};

use super::inbox::Event;
use super::uptime::{LONGEST_SLEEP, UptimeClock};
use crate::hub::{CloseReason, ConnectionId, Hub, Input, Output};

/// While requests come several at a time, batches begin at least this far apart. A flush costs as
/// much processor time as several moves, so on a fast disk it pays to let more of them gather.
const LEAST_INTERVAL: Duration = Duration::from_millis(12);

/// The hub's end of each socket's queue.
type Outboxes = HashMap<ConnectionId, Sender<Output>>;

/// Runs the hub until it is told to stop, and then closes its database.
///
/// # Errors
/// The hub panicked, which would be a bug.
pub async fn run(hub: Hub, mut inbox: UnboundedReceiver<Event>) -> Result<(), JoinError> {
    let mut hub = Box::new(hub);
    let mut clock = UptimeClock::start();
    let mut outboxes = Outboxes::default();
    let mut events = Vec::new();
    let mut is_stopping = false;
    while !is_stopping {
        let until_due = Duration::from_millis(hub.deadline().saturating_sub(clock.now().uptime));
        let _ =
            timeout(until_due.min(LONGEST_SLEEP), inbox.recv_many(&mut events, usize::MAX)).await;
        let began = Instant::now();
        is_stopping = events.iter().any(|event| matches!(event, Event::Stop));
        let inputs =
            Vec::from_iter(events.drain(..).filter_map(|it| into_input(it, &mut outboxes)));
        let is_busy = inputs.iter().filter(|(_, it)| matches!(it, Input::Request(_))).count() > 1;

        (hub, clock) = run_batch(hub, clock, inputs, &mut outboxes).await?;
        if is_busy {
            sleep_until(began + LEAST_INTERVAL).await;
        }
    }
    for outbox in outboxes.values_mut() {
        let _ = outbox.try_send(Output::Close(CloseReason::Stopping));
    }
    spawn_blocking(move || drop(hub)).await
}

/// The hub goes to a thread that may block, and comes back.
async fn run_batch(
    mut hub: Box<Hub>,
    mut clock: UptimeClock,
    inputs: Vec<(ConnectionId, Input)>,
    outboxes: &mut Outboxes,
) -> Result<(Box<Hub>, UptimeClock), JoinError> {
    (hub, clock) = spawn_blocking(move || {
        hub.handle_batch(inputs, || clock.now());
        (hub, clock)
    })
    .await?;
    for (id, output) in hub.outputs() {
        deliver(outboxes, id, output);
    }
    // After the sending, so that the batch does not wait for a second flush.
    if hub.is_sweep_due() {
        hub = spawn_blocking(move || {
            hub.sweep();
            hub
        })
        .await?;
    }
    Ok((hub, clock))
}

/// Keeps the outboxes up to date with an event, and returns it as the hub takes it.
fn into_input(event: Event, outboxes: &mut Outboxes) -> Option<(ConnectionId, Input)> {
    match event {
        Event::Connect(id, address, outbox) => {
            outboxes.insert(id, outbox);
            Some((id, Input::Connected(address)))
        }
        Event::Input(id, input) => {
            if matches!(input, Input::Disconnected) {
                outboxes.remove(&id);
            }
            Some((id, input))
        }
        Event::Stop => None,
    }
}

/// Queues an output. A full outbox is dropped, which closes its socket: otherwise that would get a
/// later state after missing this one.
fn deliver(outboxes: &mut Outboxes, id: ConnectionId, output: Output) {
    if outboxes.get_mut(&id).is_some_and(|outbox| outbox.try_send(output).is_err()) {
        outboxes.remove(&id);
    }
}
