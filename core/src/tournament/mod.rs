//! A tournament as a relay runs it: its entrants, who plays whom, and the standings. A client needs
//! none of this, and reads [`protocol::Tournament`](crate::protocol::Tournament) instead.
//!
//! A request is first turned into [`Update`]s, which change nothing. A relay stores those and then
//! applies them, so what it tells people is always what it has stored.

mod game;
mod pairing;
mod results;
mod roster;
mod schedule;
mod state;

pub use game::{GameNote, Progress};
pub use pairing::{Candidate, REMATCH_AFTER, pair};
pub use results::{EntrantId, Pair, Results, Score};
pub use roster::{Entrant, Intent, Roster};
pub use schedule::Schedule;
pub use state::{Tournament, Update};
