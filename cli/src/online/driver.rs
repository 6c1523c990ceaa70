//! Drives a [`Connection`] with a real socket and a real clock.

use std::future::pending;
use std::time::Duration;

use anyhow::Result;
use tictactoe_core::connection::{Connection, Effect, Event, Millis};
use tictactoe_core::protocol::{Opening, Order, Reaction, State};
use tictactoe_core::series::Action;
use tictactoe_core::{Mark, Refusal};
use tokio::time::{Instant, sleep_until};

use super::socket::Socket;
use crate::computer::TimeLeft;
use crate::random;

/// A [`Connection`] with its socket. It carries out the connection's effects.
pub struct Driver {
    connection: Connection,
    opening: Opening,
    url: String,
    socket: Option<Socket>,
    started: Instant,
}

/// Something to tell the player that the latest state does not show.
pub enum DriverEvent {
    Refused(Refusal),
    Lapsed(Action),
    Reacted(Mark, Reaction),
}

impl Driver {
    /// Sends `opening` on a socket that is already open.
    pub fn start(socket: Socket, opening: Opening) -> Result<Driver> {
        // The first effect is to connect, and `socket` has done that.
        let (connection, _connect) = Connection::start(opening.clone(), random::seed()?, 0);
        let url = socket.url().to_owned();
        let mut driver =
            Driver { connection, opening, url, socket: Some(socket), started: Instant::now() };
        driver.handle(Event::Opened);
        Ok(driver)
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The opening that it started with.
    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// Whether the relay has let it into a room or a tournament.
    pub fn has_entered(&self) -> bool {
        self.connection.state().is_some() || self.connection.tournament().is_some()
    }

    /// The latest state, once both seats have been taken.
    pub fn match_begun(&self) -> Option<&State> {
        self.connection.state().filter(|state| state.series.game_number() > 0)
    }

    /// When the time for the current move runs out.
    pub fn move_ends(&self) -> Option<Instant> {
        self.connection.move_ends().map(|ends| self.instant(ends))
    }

    /// What remains of that time.
    pub fn time_left(&self) -> Option<TimeLeft> {
        let whole = self.move_ends()?.saturating_duration_since(Instant::now());
        let clock = self.connection.state()?.series.settings().clock?;
        let share = Duration::from_millis(clock.share_for_a_move(whole.as_millis() as u64));
        Some(TimeLeft { whole, share })
    }

    /// Handles one event, so that the caller sees every state. Cancelling it loses nothing.
    pub async fn step(&mut self) -> Option<DriverEvent> {
        let Some(deadline) = self.connection.deadline() else { return pending().await };
        let deadline = self.instant(deadline);
        let event = tokio::select! {
            // If the program was suspended, read what has arrived before a timer finds the socket
            // silent.
            biased;
            Some(event) = async { Some(self.socket.as_mut()?.next().await) } => event,
            () = sleep_until(deadline) => Event::Tick,
        };
        self.handle(event)
    }

    /// Reconnects at once if the socket is down, without waiting out the pause between attempts.
    pub fn reconnect_now(&mut self) {
        self.handle(Event::Wake);
    }

    pub fn submit(&mut self, action: Action) -> Result<(), Refusal> {
        let effects = self.connection.submit(action)?;
        self.carry_out(effects);
        Ok(())
    }

    pub fn order(&mut self, order: Order) {
        let effects = self.connection.order(order);
        self.carry_out(effects);
    }

    /// Sends "Fun Times". The connection stops once the relay has confirmed it.
    pub fn leave(&mut self) {
        let effects = self.connection.leave();
        self.carry_out(effects);
    }

    fn instant(&self, at: Millis) -> Instant {
        self.started + Duration::from_millis(at)
    }

    fn handle(&mut self, event: Event) -> Option<DriverEvent> {
        let now = self.started.elapsed().as_millis() as Millis;
        let effects = self.connection.handle(event, now);
        self.carry_out(effects)
    }

    /// Carries out the effects of one event, of which at most one is for the session.
    fn carry_out(&mut self, effects: Vec<Effect>) -> Option<DriverEvent> {
        let mut event = None;
        for effect in effects {
            match effect {
                Effect::Connect => self.socket = Some(Socket::redial(&self.url)),
                Effect::Disconnect => self.socket = None,
                Effect::Send(text) => {
                    if let Some(socket) = &self.socket {
                        socket.send(text);
                    }
                }
                Effect::Refused(refusal) => event = Some(DriverEvent::Refused(refusal)),
                Effect::Lapsed(action) => event = Some(DriverEvent::Lapsed(action)),
                Effect::Reacted(mark, reaction) => {
                    event = Some(DriverEvent::Reacted(mark, reaction))
                }
                _ => {}
            }
        }
        event
    }
}
