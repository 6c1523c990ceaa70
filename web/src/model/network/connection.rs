//! One connection to the relay, as a browser has to make it.
//!
//! Browsers hold back a WebSocket for longer after each one that failed, Firefox for up to a minute.
//! So once a socket has failed to open, this retries with plain HTTP, and dials again only when that
//! is answered. That also tells a network that blocks sockets from a relay that is down.

use std::ops::Deref;

use tictactoe_core::connection::{self, Connection, Effect, Millis, Status};
use tictactoe_core::protocol::{Opening, Order, Reaction};
use tictactoe_core::series::Action;
use tictactoe_core::{ErrorCode, Reason, Refusal, RoomCode};

use crate::model::effect::NetworkEffect;
use crate::model::event::{ConnectionId, Event, Moment, Probed};
use crate::model::storage::Seats;
use crate::text::{self, Text};

/// After this many sockets that failed while HTTP worked, it is not bad luck.
const BLOCKED_AFTER: u8 = 2;

/// How far the latest attempt to connect has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ConnectAttempt {
    Probing,
    /// Its socket is opening, after this answer to a probe if there was one.
    Dialing(Option<Probed>),
    Opened,
    Failed,
}

pub struct PageConnection {
    /// Given when its first effects are collected.
    pub id: Option<ConnectionId>,
    /// What the browser has yet to be asked to do.
    pub effects: Vec<NetworkEffect>,
    machine: Connection,
    attempt: ConnectAttempt,
    sockets_blocked: u8,
    is_relay_busy: bool,
}

impl Deref for PageConnection {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.machine
    }
}

impl PageConnection {
    pub fn open(opening: Opening, moment: Moment) -> PageConnection {
        let (machine, effects) =
            Connection::start(opening, moment.random_number().into(), moment.now);
        let mut connection = PageConnection {
            id: None,
            effects: Vec::new(),
            machine,
            attempt: ConnectAttempt::Opened,
            sockets_blocked: 0,
            is_relay_busy: false,
        };
        connection.carry_out(effects);
        connection
    }

    /// Carries on from a connection of an earlier visit, with the action that it had left unconfirmed.
    pub fn take_over(opening: Opening, pending: Option<Action>, moment: Moment) -> PageConnection {
        let mut connection = PageConnection::open(opening, moment);
        connection.machine.take_over(pending);
        connection
    }

    /// Takes in an event if it concerns this connection. Returns the effects that are for its owner.
    pub fn handle(&mut self, event: &Event, now: Millis) -> Vec<Effect> {
        let event = match event {
            Event::Alarm => connection::Event::Tick,
            Event::Wake => connection::Event::Wake,
            Event::Socket(id, event) if Some(*id) == self.id => event.clone(),
            Event::Probed(id, probed)
                if Some(*id) == self.id && self.attempt == ConnectAttempt::Probing =>
            {
                self.is_relay_busy = *probed == Probed::Busy;
                if *probed != Probed::Nothing {
                    self.dial(Some(*probed));
                    return Vec::new();
                }
                connection::Event::Closed
            }
            _ => return Vec::new(),
        };
        if event == connection::Event::Opened {
            self.attempt = ConnectAttempt::Opened;
            self.sockets_blocked = 0;
            self.is_relay_busy = false;
        }
        let effects = self.machine.handle(event, now);
        self.carry_out(effects)
    }

    pub fn submit(&mut self, action: Action) -> Result<(), Refusal> {
        let effects = self.machine.submit(action)?;
        self.carry_out(effects);
        Ok(())
    }

    pub fn order(&mut self, order: Order) {
        let effects = self.machine.order(order);
        self.carry_out(effects);
    }

    pub fn react(&mut self, reaction: Reaction) {
        self.carry_out(self.machine.react(reaction));
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        let effects = self.machine.set_hidden(is_hidden);
        self.carry_out(effects);
    }

    pub fn leave(&mut self) {
        let effects = self.machine.leave();
        self.carry_out(effects);
    }

    pub fn is(&self, status: Status) -> bool {
        self.status() == status
    }

    /// Whether "Fun Times", which ends the match, is on its way to the relay.
    pub fn is_leaving(&self) -> bool {
        self.pending() == Some(Action::FunTimes)
    }

    /// The code of the room or the tournament, once there is one.
    pub fn code(&self) -> Option<RoomCode> {
        self.reopening().room()?.parse().ok()
    }

    pub fn token(&self) -> Option<String> {
        self.reopening().token().map(str::to_owned)
    }

    /// Records that this connection's seat is gone, or for a watcher, its room.
    pub fn note_gone(&self, seats: &mut Seats) {
        if let Some(room) = self.code() {
            seats.note_gone(room, self.token().as_deref());
        }
    }

    /// What to say of an action that has not reached the relay.
    pub fn unsent(&self) -> Option<Text> {
        self.pending().map(|_| {
            if self.is_leaving() { text::ending_pending() } else { text::action_pending() }
        })
    }

    /// Why the relay cannot be reached, if it cannot.
    pub fn trouble(&self) -> Option<Text> {
        if !self.is(Status::Unreachable) && !self.is(Status::Reconnecting) {
            return None;
        }
        Some(match self.retried_refusal() {
            Some(refusal) => text::refusal(refusal),
            None if self.is_relay_busy => text::refusal(&Reason::TooManyConnections.into()),
            None if self.sockets_blocked >= BLOCKED_AFTER => text::sockets_blocked(),
            None if self.is(Status::Unreachable) => text::unreachable(),
            None => text::reconnecting(),
        })
    }

    /// Carries out the effects that concern the socket, and returns the rest.
    fn carry_out(&mut self, effects: Vec<Effect>) -> Vec<Effect> {
        let mut rest = Vec::new();
        for effect in effects {
            match effect {
                Effect::Connect if self.attempt == ConnectAttempt::Opened => self.dial(None),
                Effect::Connect => {
                    self.attempt = ConnectAttempt::Probing;
                    self.effects.push(NetworkEffect::Probe);
                }
                Effect::Send(text) => self.effects.push(NetworkEffect::Send(text)),
                Effect::Disconnect => self.hang_up(),
                other => rest.push(other),
            }
        }
        rest
    }

    fn dial(&mut self, after: Option<Probed>) {
        self.attempt = ConnectAttempt::Dialing(after);
        self.effects.push(NetworkEffect::Dial);
    }

    fn hang_up(&mut self) {
        match self.attempt {
            ConnectAttempt::Dialing(Some(Probed::Relay)) => {
                self.sockets_blocked = self.sockets_blocked.saturating_add(1)
            }
            ConnectAttempt::Probing => {
                self.sockets_blocked = 0;
                self.is_relay_busy = false;
            }
            ConnectAttempt::Dialing(_) | ConnectAttempt::Opened | ConnectAttempt::Failed => {}
        }
        if self.attempt != ConnectAttempt::Opened {
            self.attempt = ConnectAttempt::Failed;
        }
        self.effects.push(NetworkEffect::HangUp);
    }
}

/// Whether the relay refuses this page's address or version. Another page could still use the seat.
pub fn is_about_the_page(refusal: &Refusal) -> bool {
    refusal.code == ErrorCode::ForbiddenOrigin || refusal.reason == Some(Reason::Unreadable)
}
