//! A match: a series of games between two seats. It is a [`Series`] because `match` is a keyword.
//!
//! ```
//! use tictactoe_core::rules::Variant;
//! use tictactoe_core::series::{Action, Series, Settings};
//! use tictactoe_core::{Mark, Phase};
//!
//! let mut series = Series::new(Settings::usual(Variant::Vanishing)).seating("Ada", "Bo");
//! series.act(Mark::X, Action::Move { game: 1, turn: 0, row: 2, col: 2 })?;
//! series.act(Mark::O, Action::Resign { game: 1 })?;
//! assert_eq!((series.phase(), series.statistics(Mark::X).wins), (Phase::Finished, 1));
//! assert_eq!(series.awaited(), Some(Mark::X), "X decides whether to play again");
//! # Ok::<(), tictactoe_core::Refusal>(())
//! ```

mod action;
mod change;
mod choices;
mod clock;
mod referee;
mod room;
mod settings;
mod snapshot;
mod state;
mod statistics;

pub use action::{Action, Applied};
pub use change::Change;
pub use choices::{Choices, Rematch};
pub use clock::{Clock, ClockError, GameClock, minutes_and_seconds};
pub use room::{Credentials, Room};
pub use settings::Settings;
pub use snapshot::{Ending, Forfeit, Played, Snapshot, SnapshotError};
pub use state::{Phase, Series};
pub use statistics::Statistics;
