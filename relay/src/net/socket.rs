//! One WebSocket, from its first message to its goodbye.
//!
//! A socket reads its next message only once the last one is answered. So answers keep their
//! order, the hub's inbox holds at most one request for each connection, and a flood backs up in
//! the sender's own TCP window.

use std::convert::Infallible;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use futures_util::{SinkExt, StreamExt};
use tictactoe_core::Refusal;
use tictactoe_core::internal::Reason;
use tictactoe_core::internal::protocol::{MAX_MESSAGE_BYTES, Reply, Request};
use tokio::time::{Instant, Sleep, sleep, timeout};

use super::gate::Pass;
use super::goodbye::Goodbye;
use super::pace::{Pace, Verdict};
use super::pulse::{Due, Pulse};
use super::shared::{Peer, Shared};
use crate::address::Address;
use crate::hub::{Kind, Letter};
use crate::rate::try_later;
use crate::runner::Visit;

/// Fits any usual request. The default is 128 KiB, and resident even when idle.
const READ_BUFFER_BYTES: usize = 192;
/// A watcher who is behind gets several states in one write, up to about this much.
const WRITE_BUFFER_BYTES: usize = 4096;
/// How long the closing handshake may take.
const LINGER: Duration = Duration::from_millis(750);

struct Socket {
    ws: WebSocket,
    shared: Arc<Shared>,
    pulse: Pulse,
    pace: Pace,
    awaiting_hub: bool,
}

/// What a socket does after an event.
enum Next {
    Listen,
    /// Send this, and what is buffered before it.
    Send(Message),
    /// Buffer this, because more is coming.
    Buffer(Message),
    /// Send the pong that the library has buffered.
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

/// Tells a socket why it is not welcome.
pub async fn turn_away(ws: WebSocket, shared: Arc<Shared>, refusal: Refusal, _peer: Peer) {
    Socket::new(ws, shared).close(Goodbye::unwelcome(refusal)).await;
}

/// Serves a socket to its end, and only then gives back its `passes`.
pub fn serve(
    ws: WebSocket,
    shared: Arc<Shared>,
    address: Address,
    passes: (Peer, Pass),
) -> impl Future<Output = ()> {
    // Built outside the future, which would otherwise keep room for the socket twice.
    let mut socket = Socket::new(ws, shared);
    async move {
        let Err(goodbye) = socket.converse(address).await;
        socket.close(goodbye).await;
        drop(passes);
    }
}

impl Socket {
    fn new(ws: WebSocket, shared: Arc<Shared>) -> Socket {
        let (pulse, pace) = (Pulse::new(Instant::now()), Pace::default());
        Socket { ws, shared, pulse, pace, awaiting_hub: false }
    }

    async fn converse(&mut self, address: Address) -> Result<Infallible, Goodbye> {
        let visit = self.shared.hub.visit(address);
        // Looked at when it fires and not reset on each message, which would cost far more.
        let mut heartbeat = pin!(sleep(self.shared.config.limits.ping_after));
        loop {
            let next = tokio::select! {
                biased;
                letter = visit.next_letter() => self.on_letter(letter?, &visit, heartbeat.as_mut()),
                frame = self.ws.next(), if !self.awaiting_hub => self.on_frame(frame, &visit)?,
                () = &mut heartbeat => self.on_heartbeat(&visit, heartbeat.as_mut())?,
            };
            // Boxed, so that idle connections do not each carry room for its timer.
            Box::pin(self.carry_out(next)).await?;
        }
    }

    async fn carry_out(&mut self, next: Next) -> Result<(), Goodbye> {
        let patience = self.shared.config.limits.drop_after;
        let written = match next {
            Next::Listen => return Ok(()),
            Next::Pause(pause) => {
                sleep(pause).await;
                return Ok(());
            }
            Next::Send(message) => timeout(patience, self.ws.send(message)).await,
            Next::Buffer(message) => timeout(patience, self.ws.feed(message)).await,
            Next::Flush => timeout(patience, self.ws.flush()).await,
        };
        written.ok().and_then(Result::ok).ok_or_else(Goodbye::not_reading)
    }

    fn on_letter(&mut self, letter: Letter, visit: &Visit, heartbeat: Pin<&mut Sleep>) -> Next {
        self.awaiting_hub &= !letter.is_answer;
        if letter.kind != Kind::Other {
            self.pace.note_state_sent();
        }
        if visit.is_probed() && self.pulse.start_probing() {
            heartbeat.reset(Instant::now());
        }
        let message = Message::Text(letter.text);
        if visit.has_letters() { Next::Buffer(message) } else { Next::Send(message) }
    }

    fn on_frame(
        &mut self,
        frame: Option<Result<Message, axum::Error>>,
        visit: &Visit,
    ) -> Result<Next, Goodbye> {
        let frame = frame.ok_or_else(Goodbye::normal)?.map_err(Goodbye::unreadable)?;
        let now = Instant::now();
        if self.pulse.hear(now, visit.is_probed()) {
            visit.report_stalled(false);
        }
        let request = match &frame {
            Message::Close(_) => return Err(Goodbye::normal()),
            Message::Ping(_) | Message::Pong(_) => None,
            Message::Binary(_) => Some(Err(Reason::NotText.into())),
            Message::Text(text) => Some(Request::parse(text)),
        };
        let answers = matches!(request, Some(Ok(Request::Act { .. } | Request::Order(_))));
        let rate = self.shared.config.limits.messages;
        Ok(match (self.pace.judge(answers, rate, self.shared.uptime_at(now)), request) {
            (Verdict::Close(wait), _) => return Err(Goodbye::flooding(too_fast(wait))),
            (_, None) => Next::Flush,
            (Verdict::Refuse(wait), _) => Next::Send(self.refuse(too_fast(wait))),
            (_, Some(Err(refusal))) => Next::Send(self.refuse(refusal)),
            (_, Some(Ok(Request::Ping))) => Next::Send(Message::text(Reply::Pong.to_json())),
            (verdict, Some(Ok(request))) => {
                self.awaiting_hub = true;
                visit.ask(request);
                if let Verdict::Hold(pause) = verdict { Next::Pause(pause) } else { Next::Listen }
            }
        })
    }

    fn on_heartbeat(&mut self, visit: &Visit, heartbeat: Pin<&mut Sleep>) -> Result<Next, Goodbye> {
        let (due, next_check) = self.pulse.check(&self.shared.config.limits, Instant::now());
        heartbeat.reset(next_check);
        match due {
            Due::Nothing => Ok(Next::Listen),
            Due::Ping => Ok(Next::Send(Message::Ping(Default::default()))),
            Due::Stall => {
                visit.report_stalled(true);
                Ok(Next::Listen)
            }
            Due::Drop => Err(Goodbye::silent()),
        }
    }

    fn refuse(&self, refusal: Refusal) -> Message {
        self.shared.metrics.refused(refusal.code);
        Message::text(Reply::Error(refusal).to_json())
    }

    async fn close(&mut self, Goodbye { refusal, code, reason }: Goodbye) {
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
