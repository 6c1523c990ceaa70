//! `tictactoe league`: every bot plays every other on this computer, and gets a place in a table.
//!
//! `schedule` numbers the games, `game` plays one, and `run` plays many at once. Each becomes a
//! `record` in the `folder`, and is added to the `tally`. The rest are ways to show the tally.

mod board_picture;
mod command;
mod conclusions;
mod entrant;
mod folder;
mod game;
mod games_page;
mod openings;
mod options;
mod page;
mod played_game;
mod rating;
mod run;
mod schedule;
mod table;
mod tally;

pub use command::play;
pub use options::LeagueOptions;
