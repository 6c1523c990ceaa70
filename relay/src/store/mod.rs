//! Rooms and tournaments in SQLite.

mod backup;
mod columns;
mod database;
mod error;
mod expiry;
mod file;
mod games;
mod record;
mod restore;
mod rooms;
mod storage;
mod tournaments;
mod transaction;

pub use backup::{back_up, snapshot};
pub use error::{OpenError, StoreError};
pub use expiry::Expired;
pub use record::{Expiries, Origin, RoomRecord, Saved, Ticking, TournamentRecord, UnixMillis};
pub use restore::{Restored, restore, restore_stream};
pub use storage::Store;
pub use transaction::{Failed, Step, Transaction};
