//! A match: a series of games between two seats.

mod action;
mod change;
mod choices;
mod referee;
mod settings;
mod snapshot;

pub use action::{Action, Applied, Command};
pub use change::{Change, changes};
pub use choices::{Choices, Rematch, awaited};
pub use referee::{AnySeries, Phase, Series};
pub use settings::Settings;
pub use snapshot::{Ending, Extras, Forfeit, Played, Snapshot, SnapshotError};
