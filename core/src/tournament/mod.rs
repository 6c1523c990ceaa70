//! A tournament: its entrants, who plays whom, and the standings.
//!
//! A request is first turned into [`Update`]s, which change nothing. A relay stores those and then
//! applies them, so what it tells people is always what it has stored.

mod ledger;
mod note;
mod pairing;
mod roster;
mod schedule;
mod table;

pub use ledger::{EntrantId, Ledger, Pair, Score};
pub use note::{GameNote, Progress};
pub use pairing::{Candidate, REMATCH_AFTER, pair};
pub use roster::{Entrant, Intent, Roster};
pub use schedule::Schedule;
pub use table::{Tournament, Update};
