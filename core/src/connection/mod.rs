//! A client's connection to a room or a tournament. The page, the console and the load generator
//! all use it, and `examples/bot.rs` is a whole program that does.
//!
//! A [`Connection`] owns no socket and no clock. Its driver reports each [`Event`] with the time,
//! carries out the [`Effect`]s that come back, and sends [`Event::Tick`] at
//! [`Connection::deadline`]. In return it keeps a heartbeat, reconnects for ever, and repeats what
//! the player asked for until the relay has confirmed it.
//!
//! ```
//! use tictactoe_core::connection::{Connection, Effect, Event};
//! use tictactoe_core::protocol::Opening;
//! use tictactoe_core::rules::Rules;
//!
//! let opening = Opening::join("K7QM2XAB".parse()?, "Ada", "kDq0v3Yb7nXw1RfT9sLm2A");
//! let (mut connection, effects) = Connection::start(opening, 7, 0);
//! assert_eq!(effects, [Effect::Connect]);
//! assert!(matches!(connection.handle(Event::Opened, 20)[..], [Effect::Send(_)]));
//!
//! # let text = r#"{"type":"state","room":"K7QM2XAB","you":"X","phase":"playing","game":1,
//! #     "first":"X","moves":[],"ties":0,"alternate":true,"rematch_wish":false,"variant":"ultimate",
//! #     "players":{"X":{"name":"Ada","online":true,"wins":0},
//! #                "O":{"name":"Bo","online":true,"wins":0}}}"#.to_owned();
//! // The relay answers with the room's state.
//! assert_eq!(connection.handle(Event::Received(text), 40), [Effect::Updated]);
//! let state = connection.state().unwrap();
//! assert!(state.is_your_turn());
//!
//! let point = state.series.game().legal().next().unwrap();
//! let effects = connection.submit(state.series.move_to(point))?;
//! let json = r#"{"type":"move","game":1,"turn":0,"row":1,"col":1,"room":"K7QM2XAB"}"#;
//! assert_eq!(effects, [Effect::Send(json.into())]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clocks;
mod effect;
mod event;
mod latest;
mod machine;
mod timer;

pub use effect::Effect;
pub use event::{Event, Millis, Status};
pub use machine::Connection;
