//! One WebSocket, from its first message to its close frame.
//!
//! A socket reads its next message only once the last one is answered. So answers keep their
//! order, the hub's inbox holds at most one request for each connection, and a flood backs up in
//! the sender's own TCP window.

use std::convert::Infallible;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use futures_util::{SinkExt, Stream, StreamExt};
use tictactoe_core::protocol::{MAX_MESSAGE_BYTES, Reply, Request};
use tictactoe_core::{Reason, Refusal};
use tokio::time::{Instant, Sleep, sleep, timeout};

use super::closing::Closing;
use super::connection_limit::Permit;
use super::heartbeat::{Heartbeat, Pulse};
use super::message_limit::{Allowance, MessageLimit};
use super::shared::{Peer, Shared};
use crate::address::Address;
use crate::hub::{CloseReason, Input, OutgoingMessage, Output, Probe};
use crate::rate::try_later;
use crate::runner::HubConnection;

/// Fits any usual request. The default is 128 KiB, and resident even when idle.
const READ_BUFFER_BYTES: usize = 192;
/// A watcher who is behind gets several states in one write, up to about this much.
const WRITE_BUFFER_BYTES: usize = 4096;
/// What a ping carries when the hub waits for its pong.
const CALL: &[u8] = b"call";
/// How long the closing handshake may take.
const LINGER: Duration = Duration::from_millis(750);

struct Socket {
    ws: WebSocket,
    shared: Arc<Shared>,
    heartbeat: Heartbeat,
    message_limit: MessageLimit,
    awaiting_hub: bool,
    /// Whether the hub wants to hear of every stall.
    is_always_probed: bool,
}

/// What a socket does after an event.
enum Next {
    Listen,
    /// Send this, and what is buffered before it.
    Send(Message),
    /// Buffer this, because more is coming.
    Buffer(Message),
    /// Send what is buffered, such as the library's pong.
    Flush,
    /// Read nothing for this long.
    Pause(Duration),
}

pub fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
}

/// Tells a socket why it is refused, and closes it.
pub async fn reject(ws: WebSocket, shared: Arc<Shared>, refusal: Refusal, _peer: Peer) {
    Socket::new(ws, shared).close(Closing::rejected(refusal)).await;
}

/// Serves a socket to its end, and only then gives back its `permits`.
pub fn serve(
    ws: WebSocket,
    shared: Arc<Shared>,
    address: Address,
    permits: (Peer, Permit),
) -> impl Future<Output = ()> {
    // Built outside the future, which would otherwise keep room for the socket twice.
    let mut socket = Socket::new(ws, shared);
    async move {
        let Err(closing) = socket.run(address).await;
        socket.close(closing).await;
        drop(permits);
    }
}

impl Socket {
    fn new(ws: WebSocket, shared: Arc<Shared>) -> Socket {
        let heartbeat = Heartbeat::new(Instant::now());
        let message_limit = MessageLimit::default();
        Socket {
            ws,
            shared,
            heartbeat,
            message_limit,
            awaiting_hub: false,
            is_always_probed: false,
        }
    }

    async fn run(&mut self, address: Address) -> Result<Infallible, Closing> {
        let mut hub = self.shared.inbox.connect(address);
        // Checked when it fires, and not reset on each message, which would cost far more.
        let mut timer = pin!(sleep(self.shared.config.limits.ping_after));
        loop {
            let next = tokio::select! {
                biased;
                output = hub.outbox.next() => self.on_output(output, &hub, timer.as_mut())?,
                frame = self.ws.next(), if !self.awaiting_hub => self.on_frame(frame, &hub)?,
                () = &mut timer => self.on_heartbeat(&hub, timer.as_mut())?,
            };
            // Boxed, so that idle connections do not each carry room for its timer.
            Box::pin(self.carry_out(next)).await?;
        }
    }

    async fn carry_out(&mut self, next: Next) -> Result<(), Closing> {
        let limit = self.shared.config.limits.drop_after;
        let written = match next {
            Next::Listen => return Ok(()),
            Next::Pause(pause) => {
                sleep(pause).await;
                return Ok(());
            }
            Next::Send(message) => timeout(limit, self.ws.send(message)).await,
            Next::Buffer(message) => timeout(limit, self.ws.feed(message)).await,
            Next::Flush => timeout(limit, self.ws.flush()).await,
        };
        written.ok().and_then(Result::ok).ok_or(CloseReason::NotReading.into())
    }

    fn on_output(
        &mut self,
        output: Option<Output>,
        hub: &HubConnection,
        timer: Pin<&mut Sleep>,
    ) -> Result<Next, Closing> {
        // The hub drops an outbox that is full.
        match output.ok_or(CloseReason::NotReading)? {
            Output::Send(message) => Ok(self.on_message(message, hub)),
            Output::Probe(probe) => {
                self.is_always_probed = probe == Probe::Always;
                if probe != Probe::Off && self.heartbeat.start_probing(Instant::now()) {
                    timer.reset(Instant::now());
                }
                Ok(Next::Flush)
            }
            Output::Call => Ok(Next::Send(Message::Ping(CALL.into()))),
            Output::Close(reason) => Err(reason.into()),
        }
    }

    fn on_message(&mut self, message: OutgoingMessage, hub: &HubConnection) -> Next {
        self.awaiting_hub &= !message.is_answer;
        if message.is_state {
            self.message_limit.note_state_sent();
        }
        let (messages_waiting, _) = hub.outbox.size_hint();
        let frame = Message::Text(message.text);
        if messages_waiting == 0 { Next::Send(frame) } else { Next::Buffer(frame) }
    }

    fn on_frame(
        &mut self,
        frame: Option<Result<Message, axum::Error>>,
        hub: &HubConnection,
    ) -> Result<Next, Closing> {
        let frame = frame.ok_or(Closing::NORMAL)?.map_err(Closing::unreadable)?;
        let now = Instant::now();
        if self.heartbeat.hear(now, self.is_always_probed) {
            hub.send(Input::Stalled(false));
        }
        let request = match &frame {
            Message::Close(_) => return Err(Closing::NORMAL),
            Message::Pong(payload) if payload == CALL => {
                hub.send(Input::Answered);
                None
            }
            Message::Ping(_) | Message::Pong(_) => None,
            Message::Binary(_) => Some(Err(Reason::NotText.into())),
            Message::Text(text) => Some(Request::parse(text)),
        };
        let is_reply = matches!(request, Some(Ok(Request::Act { .. } | Request::Order(_))));
        let rate = self.shared.config.limits.messages;
        Ok(match (self.message_limit.charge(is_reply, rate, self.shared.uptime_at(now)), request) {
            (Allowance::Close(wait), _) => return Err(Closing::flooding(too_fast(wait))),
            (_, None) => Next::Flush,
            (Allowance::Refuse(wait), _) => Next::Send(self.refuse(too_fast(wait))),
            (_, Some(Err(refusal))) => Next::Send(self.refuse(refusal)),
            (_, Some(Ok(Request::Ping))) => Next::Send(Message::text(Reply::Pong.to_json())),
            (allowance, Some(Ok(request))) => {
                self.awaiting_hub = true;
                hub.send(Input::Request(request));
                if let Allowance::Hold(pause) = allowance {
                    Next::Pause(pause)
                } else {
                    Next::Listen
                }
            }
        })
    }

    fn on_heartbeat(
        &mut self,
        hub: &HubConnection,
        timer: Pin<&mut Sleep>,
    ) -> Result<Next, Closing> {
        let (due, next_check) = self.heartbeat.check(&self.shared.config.limits, Instant::now());
        timer.reset(next_check);
        match due {
            Pulse::Nothing => Ok(Next::Listen),
            Pulse::Ping => Ok(Next::Send(Message::Ping(Default::default()))),
            Pulse::Stall => {
                hub.send(Input::Stalled(true));
                Ok(Next::Listen)
            }
            Pulse::Drop => Err(Closing::SILENT),
        }
    }

    fn refuse(&self, refusal: Refusal) -> Message {
        self.shared.metrics.refused(refusal.code);
        Message::text(Reply::Error(refusal).to_json())
    }

    async fn close(&mut self, Closing { refusal, code, reason }: Closing) {
        tracing::debug!(code, reason, "closing a socket");
        let handshake = async {
            if let Some(refusal) = refusal {
                let _ = self.ws.send(self.refuse(*refusal)).await;
            }
            let frame = CloseFrame { code, reason: reason.into() };
            let _ = self.ws.send(Message::Close(Some(frame))).await;
            let _ = self.ws.flush().await;
            while let Some(Ok(_)) = self.ws.next().await {}
        };
        // Boxed, so that open connections do not each carry room for it.
        let _ = Box::pin(timeout(LINGER, handshake)).await;
    }
}

fn too_fast(wait: Duration) -> Refusal {
    try_later(Reason::TooManyMessages, wait)
}
