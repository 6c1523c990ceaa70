//! One connection to the relay, as a browser has to make it.
//!
//! Browsers hold back a WebSocket for longer after each one that failed, Firefox for up to a minute.
//! So once a socket has failed to open, a line retries with plain HTTP, and dials again only when
//! that is answered. This also tells a network that blocks sockets from a relay that is down.

use tictactoe_core::connection::{self, Connection, Millis, Status};
use tictactoe_core::protocol::Opening;
use tictactoe_core::{ErrorCode, Reason, Refusal, RoomCode};

use super::context::Context;
use super::effect::Effect;
use super::event::{Event, LineEvent, LineId, Probed};
use crate::text::{self, Text};

/// After this many sockets that failed while HTTP worked, it is not bad luck.
const BLOCKED_AFTER: u8 = 2;

/// How far the latest attempt to connect has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    Probing,
    /// Its socket is opening, after this answer to a probe if there was one.
    Dialing(Option<Probed>),
    Opened,
    Failed,
}

pub struct Line {
    pub id: LineId,
    pub connection: Connection,
    attempt: Attempt,
    sockets_blocked: u8,
    is_busy: bool,
}

impl Line {
    pub fn open(opening: Opening, cx: &mut Context) -> Line {
        let id = cx.next_line();
        let (connection, effects) = Connection::start(opening, cx.random().into(), cx.now());
        let mut line =
            Line { id, connection, attempt: Attempt::Opened, sockets_blocked: 0, is_busy: false };
        line.carry_out(effects, cx);
        line
    }

    /// Takes in an event if it concerns this line, and gives the effects that are for its owner.
    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Vec<connection::Effect> {
        let event = match event {
            Event::Alarm => connection::Event::Tick,
            Event::Wake => connection::Event::Wake,
            Event::Line(id, LineEvent::Socket(event)) if *id == self.id => event.clone(),
            Event::Line(id, LineEvent::Probed(probed))
                if *id == self.id && self.attempt == Attempt::Probing =>
            {
                self.is_busy = *probed == Probed::Busy;
                if *probed != Probed::Nothing {
                    self.dial(Some(*probed), cx);
                    return Vec::new();
                }
                connection::Event::Closed
            }
            _ => return Vec::new(),
        };
        if event == connection::Event::Opened {
            (self.attempt, self.sockets_blocked, self.is_busy) = (Attempt::Opened, 0, false);
        }
        let effects = self.connection.handle(event, cx.now());
        self.carry_out(effects, cx)
    }

    /// Carries out what concerns the socket, and gives the rest.
    pub fn carry_out(
        &mut self,
        mut effects: Vec<connection::Effect>,
        cx: &mut Context,
    ) -> Vec<connection::Effect> {
        effects.retain_mut(|effect| {
            match effect {
                connection::Effect::Connect if self.attempt == Attempt::Opened => {
                    self.dial(None, cx)
                }
                connection::Effect::Connect => {
                    self.attempt = Attempt::Probing;
                    cx.effects.push(Effect::Probe(self.id));
                }
                connection::Effect::Send(text) => {
                    cx.effects.push(Effect::Send(self.id, std::mem::take(text)))
                }
                connection::Effect::Disconnect => self.hang_up(cx),
                _ => return true,
            }
            false
        });
        effects
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.connection.deadline()
    }

    pub fn is(&self, status: Status) -> bool {
        self.connection.status() == status
    }

    /// The code of the room or the tournament, once there is one worth a link.
    pub fn code(&self) -> Option<RoomCode> {
        self.connection.reopening().room()?.parse().ok()
    }

    pub fn token(&self) -> Option<String> {
        self.connection.reopening().token().map(str::to_owned)
    }

    /// Brings the records up to date with what the relay has said. A waiter has no seat to keep.
    pub fn note_answer(&self, cx: &mut Context) {
        let (token, date) = (self.code().and(self.token()), cx.moment.date);
        match (self.connection.tournament(), self.connection.state()) {
            (Some(tournament), _) => cx.records.note_tournament(token.as_deref(), tournament, date),
            (None, Some(state)) if !state.series.is_one_game() => {
                cx.records.note_state(token.as_deref(), state, date);
            }
            (None, _) => {}
        }
    }

    /// Records that this line's seat is no more, or for a watcher, its room.
    pub fn note_gone(&self, cx: &mut Context) {
        if let Some(room) = self.code() {
            cx.records.note_gone(room, self.token().as_deref());
        }
    }

    /// What is wrong with the link, if anything is.
    pub fn trouble(&self) -> Option<Text> {
        if !self.is(Status::Unreachable) && !self.is(Status::Reconnecting) {
            return None;
        }
        Some(match self.connection.retried_refusal() {
            Some(refusal) => text::refusal(refusal),
            None if self.is_busy => text::refusal(&Reason::TooManyConnections.into()),
            None if self.sockets_blocked >= BLOCKED_AFTER => text::sockets_blocked(),
            None if self.is(Status::Unreachable) => text::unreachable(),
            None => text::reconnecting(),
        })
    }

    fn dial(&mut self, after: Option<Probed>, cx: &mut Context) {
        self.attempt = Attempt::Dialing(after);
        cx.effects.push(Effect::Dial(self.id));
    }

    fn hang_up(&mut self, cx: &mut Context) {
        match self.attempt {
            Attempt::Dialing(Some(Probed::Relay)) => {
                self.sockets_blocked = self.sockets_blocked.saturating_add(1)
            }
            Attempt::Probing => (self.sockets_blocked, self.is_busy) = (0, false),
            Attempt::Dialing(_) | Attempt::Opened | Attempt::Failed => {}
        }
        if self.attempt != Attempt::Opened {
            self.attempt = Attempt::Failed;
        }
        cx.effects.push(Effect::HangUp(self.id));
    }
}

/// Such a refusal says nothing of the seat, which is still there for another page or version.
pub fn is_about_the_page(refusal: &Refusal) -> bool {
    matches!(refusal.code, ErrorCode::ForbiddenOrigin | ErrorCode::NeedsNewerClient)
}
