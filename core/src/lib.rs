//! Tic-tac-toe without I/O: the rules, the statistics, the protocol and a client's connection
//! logic. Time and randomness come in as arguments, so the same code runs in the relay, the page,
//! the console and a simulation.
//!
//! ```
//! use tictactoe_core::{Board, Mark, MoveError};
//!
//! let mut board = Board::new();
//! board.place(Mark::X, 2, 2)?;
//! assert!(matches!(board.place(Mark::O, 2, 2), Err(MoveError::CellTaken(_))));
//! assert_eq!(board.place(Mark::O, 4, 1), Err(MoveError::OffBoard));
//! board.place(Mark::O, 1, 3)?;
//!
//! println!("{board}");
//! assert_eq!(board.display_board(), "  1 2 3\n1 . . O\n2 . X .\n3 . . .");
//! # Ok::<(), MoveError>(())
//! ```
//!
//! Each layer is built on the one before: a [`Board`], a [`Game`] played on it, a [`Series`] of
//! games (a match; `match` is a keyword) and the [`Room`] that holds it.

mod analysis;
mod board;
mod cell;
pub mod client;
mod code;
mod computer;
mod connection;
mod error_code;
mod game;
#[doc(hidden)]
pub mod internal;
mod invite;
mod json;
mod mark;
mod name;
mod pasted;
mod protocol;
mod reason;
mod refusal;
mod room;
mod rules;
mod scoreboard;
mod series;
pub mod solver;
mod statistics;
mod token;
mod tournament;
mod typed;
pub mod wire;

pub use board::{Board, MoveError, ParseBoardError};
pub use cell::Cell;
pub use code::{RoomCode, RoomCodeError};
pub use computer::Level;
pub use error_code::ErrorCode;
pub use game::{Game, Outcome};
pub use invite::{Invite, InviteError};
pub use mark::{Mark, PerMark};
pub use name::{Name, NameError};
pub use refusal::Refusal;
pub use room::Room;
pub use scoreboard::Scoreboard;
pub use series::{Applied, Command, Phase, Series, Snapshot, SnapshotError};
pub use token::{Fingerprint, Token, TokenError};
