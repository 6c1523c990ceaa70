//! A tournament as a relay runs it: its entrants, who plays whom, and the standings. A client needs
//! none of this, and reads [`protocol::Tournament`](crate::protocol::Tournament) instead.
//!
//! In an arena, whoever is free is paired until the time is up. A Swiss is played in *heats*, each
//! of which is one game for everybody.
//!
//! A request is first turned into [`Update`]s, which change nothing. A relay stores those and then
//! applies them, so what it tells people is always what it has stored.

mod archive;
mod arena;
mod game;
mod matching;
mod pace;
mod report;
mod results;
mod roster;
mod round;
mod schedule;
mod state;
mod swiss;
mod waiting;

pub use archive::KeptRound;
pub use game::{GameNote, Progress};
pub use results::{EntrantId, Pair};
pub use roster::{Entrant, Intent, Roster, name_of_removed};
pub use schedule::Schedule;
pub use state::{Due, Tournament, Update};
pub use swiss::Heat;
pub use waiting::Waiting;
