//! `tictactoe league`: bots play each other on this computer, and get a place in a table.
//!
//! The `roster` says who plays, the `schedule` in which games, `game` plays one, and `run` many at
//! once. Each is kept in the `folder`, and added to the `tally`. `recall` takes up a folder's earlier
//! games, and `show` presents the results.

mod command;
mod entrant;
mod folder;
mod game;
mod named_files;
mod openings;
mod options;
mod played_game;
mod rating;
mod recall;
mod roster;
mod run;
mod schedule;
mod sequential;
mod show;
mod standings;
mod tally;
mod terms;

pub use command::play;
pub use options::LeagueOptions;
