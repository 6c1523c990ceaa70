//! Rooms and tournaments in SQLite.

mod backup;
mod columns;
mod database;
mod error;
mod expiry;
mod file;
mod flush;
mod games;
mod record;
mod rooms;
mod storage;
mod tournaments;
mod transaction;

pub use backup::back_up;
pub use error::{OpenError, StoreError};
pub use expiry::Expired;
pub use record::{Origin, RoomRecord, Saved, TournamentRecord, UnixMillis};
pub use storage::Store;
pub use transaction::{Failed, Step, Transaction};
