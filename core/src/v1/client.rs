//! The first release's client, which plays only classic with no clock. New programs should use
//! [`connection`](crate::connection).
//!
//! A [`Client`] owns no socket and no clock. Its driver reports each [`Event`] with the time,
//! carries out the [`Effect`]s that come back, and sends [`Event::Tick`] at
//! [`Client::deadline`]. In return the client keeps a heartbeat, reconnects for ever, and repeats
//! the player's one unconfirmed command until a state settles it.
//!
//! ```
//! use tictactoe_core::client::{Client, Effect, Event};
//! use tictactoe_core::wire::Opening;
//!
//! let (mut client, effects) = Client::start(Opening::Watch { room: "K7QM2XAB".into() }, 7, 0);
//! assert_eq!(effects, [Effect::Connect]);
//! let opening = r#"{"type":"watch","room":"K7QM2XAB"}"#;
//! assert_eq!(client.handle(Event::Opened, 20), [Effect::Send(opening.into())]);
//! ```

pub use crate::connection::{Effect, Event, Millis, Status};

use super::wire::{Opening, State};
use crate::Refusal;
use crate::connection::Connection;
use crate::protocol::Version;
use crate::series::Action as Command;

/// One player's or watcher's connection to one room, across any number of sockets.
#[derive(Clone, Debug)]
pub struct Client {
    connection: Connection,
    opening: Opening,
    state: Option<State>,
}

impl Client {
    /// A client that enters a room with `opening`, and its first effects. `seed` should be random:
    /// it spreads out the retries of clients that lost the same relay.
    pub fn start(opening: Opening, seed: u64, now: Millis) -> (Client, Vec<Effect>) {
        let connection = Connection::speaking(Version::One, opening.clone().widened(), seed, now);
        (Client { connection, opening, state: None }, vec![Effect::Connect])
    }

    /// Handles an event, and returns the effects that the driver must carry out.
    pub fn handle(&mut self, event: Event, now: Millis) -> Vec<Effect> {
        let effects = self.connection.handle(event, now);
        self.pass_on(effects)
    }

    /// Sends a command now, or as soon as a socket is open again. Only one can be unconfirmed at a
    /// time, though "Fun Times" replaces any other.
    ///
    /// # Errors
    /// The rules refuse it, another command is unconfirmed, or the client has stopped. Nothing is
    /// sent or kept.
    pub fn submit(&mut self, command: Command) -> Result<Vec<Effect>, Refusal> {
        let effects = self.connection.submit(command)?;
        Ok(self.pass_on(effects))
    }

    /// When the driver must next send [`Event::Tick`]; never, once stopped.
    pub fn deadline(&self) -> Option<Millis> {
        self.connection.deadline()
    }

    /// The latest state from the relay.
    pub fn state(&self) -> Option<&State> {
        self.state.as_ref()
    }

    /// The command that the relay has not yet confirmed.
    pub fn pending(&self) -> Option<Command> {
        self.connection.pending()
    }

    /// How the connection is doing.
    pub fn status(&self) -> Status {
        self.connection.status()
    }

    /// What the next socket will open with: `resume` where there is a stored room to return to,
    /// and otherwise the first opening again.
    pub fn reopening(&self) -> Opening {
        Opening::of(self.connection.reopening()).unwrap_or_else(|| self.opening.clone())
    }

    fn pass_on(&mut self, mut effects: Vec<Effect>) -> Vec<Effect> {
        if effects.contains(&Effect::Updated) {
            let state = self.connection.state().cloned().and_then(State::of);
            self.state = state.or(self.state.take());
        }
        // The first release had no other effects.
        effects.retain(|effect| {
            !matches!(effect, Effect::Lapsed(_) | Effect::Reacted(..) | Effect::Games(_))
        });
        effects
    }
}
